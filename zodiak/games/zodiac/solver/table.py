"""The compiled table of one round: where its positions lie, and filling it on every core."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zodiak.games.zodiac.solver import kernels
from zodiak.games.zodiac.solver.hands import END, FIRST, HELD, RESERVE, Hands, Integers
from zodiak.games.zodiac.solver.problem import VECTOR, Switches

Floats = NDArray[np.float64]
# A list of groups for each side.
Groups = Sequence[Integers]
# About 20 ms of work, in unmerged pairs of hands.
_CHUNK = {False: 2_000_000, True: 200_000}
_PAUSE = 0.03


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def empty_table(rows: int, switches: Switches) -> Floats:
    """Aligned on cache lines, so that a vector is read from one of them."""
    shape = (rows, 3, *{1: (), VECTOR: (VECTOR,), 2 * VECTOR: (2, VECTOR)}[switches.lanes])
    block = np.empty(math.prod(shape) + 8)
    skipped = -block.ctypes.data % 64 // 8
    return block[skipped : skipped + math.prod(shape)].reshape(shape)


def in_parallel(pool: ThreadPoolExecutor, jobs: Sequence[Callable[[], Any]]) -> Iterator[None]:
    """Yields while the jobs run."""
    futures = [pool.submit(job) for job in jobs]
    try:
        while wait(futures, _PAUSE).not_done:
            yield
    finally:
        # Work that is stopped must not go on writing to a table that may be put to another use.
        wait([future for future in futures if not future.cancel()])
    for future in futures:
        future.result()


class Layout:
    """The row of each position among some groups. Arranging other groups takes its place."""

    def __init__(self, hands: Hands) -> None:
        self.hands, self.switches = hands, hands.problem.switches
        self.everything: Groups = [np.array([*side.values()], np.int32) for side in hands.group_numbers]
        reserves = max(map(len, hands.reserves))
        self.places = np.empty((reserves, len(hands.rows), 2), np.int32)
        self._widths = np.empty((2, reserves, reserves), np.int32)
        firsts = hands.rows[hands.groups[:, FIRST]]
        self._reserve, self._held = firsts[:, RESERVE], firsts[:, HELD]
        self._sizes = hands.groups[:, END] - hands.groups[:, FIRST]
        self._rules = kernels.rule_bits(self.switches)

    def arrange(self, groups: Groups) -> int:
        """Each list must be in rising order, and hold all that its groups can lead to. Returns the rows."""
        hands, rows = self.hands, 0
        faced = [np.unique(self._reserve[groups[1 - side]]) for side in (0, 1)]
        for side in (0, 1):
            tables = hands.rows, hands.groups, hands.grown, hands.lowest[side], self.places
            kernels.rank(*tables, groups[side], faced[side], self._widths[side])
        for side in (0, 1):
            rows = kernels.lay_out(
                hands.rows, hands.groups, self.places, groups[side], faced[side], self._widths[1 - side], rows
            )
        return rows

    def filling(
        self, values: Floats, ends: Floats, groups: Groups, pool: ThreadPoolExecutor
    ) -> Iterator[None]:
        """Value the positions between these groups. Any others that they lead to must be done."""
        hands, sizes = self.hands, [self._sizes[side] for side in groups]
        tables = (
            hands.rows,
            hands.groups,
            hands.grown,
            self.places,
            values,
            ends,
            len(hands.armies),
            self._rules,
        )
        a, b = (np.bincount(self._held[side], size) for side, size in zip(groups, sizes, strict=True))

        def job(side: int, movers: Integers, held: int) -> Callable[[], None]:
            return lambda: kernels.fill(*tables, movers, groups[1 - side], held)

        # Every action takes a die out of a reserve, so positions with as many in reserve are independent.
        for held, pairs in enumerate(np.convolve(a, b).tolist()):
            chunks = pairs / _CHUNK[self.switches.line]
            if chunks < 0.1:
                for side in (0, 1):
                    job(side, groups[side], held)()
                continue
            step = math.ceil(chunks)
            jobs = [job(s, groups[s][n::step].copy(), held) for n in range(step) for s in (0, 1)]
            yield from in_parallel(pool, jobs)
        yield

    def opening(self, values: Floats, starter: int, other: int) -> Floats:
        """The starter's worth before two armies are rolled, this round not counted."""
        result = empty_table(1, self.switches)
        rolls = self.hands.rolls
        kernels.average(self.hands.rows, self.places, values, *rolls[starter], *rolls[other], result)
        return result.reshape(3, -1)

    def ends(self, worths: Floats) -> Floats:
        """A's worth by pair of armies once the round is over, as the kernels take it: for either side."""
        count_a, count_b = worths.shape[:2]
        table = empty_table((count_a + count_b) ** 2, self.switches)
        square = table.reshape(count_a + count_b, count_a + count_b, 3, -1)
        square[:count_a, count_a:] = worths
        square[count_a:, :count_a] = turned(worths.swapaxes(0, 1))
        return table


def turned(worths: Floats) -> Floats:
    """As the other side sees them. The last two axes are the parts of a worth and the distances."""
    signs: Floats = np.array([[-1.0], [1.0], [1.0]])
    return worths * signs
