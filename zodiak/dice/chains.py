"""Processes that repeat until they end, solved as absorbing Markov chains."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any

from zodiak.core.errors import TooLarge, ZodiakError
from zodiak.core.language import N_, _
from zodiak.core.numbers import Number, decimal
from zodiak.core.work import Progress, Work, finish
from zodiak.dice import limits
from zodiak.dice.dist import Dist, law_of, numeric, wrap
from zodiak.dice.laws import Finite, Lazy
from zodiak.dice.linear import Elimination, Row, components

NEVER = N_("never ends")
STATES = 200_000
_UNSEEN = 1e-15
_LABEL = N_("Following every path")
Successors = Callable[[Any], Iterable[tuple[Hashable, Number]]]


class Chain:
    """A solved process: `endings` is the Dist of its last state, and `duration` that of its rounds.

    Play that can never end has the ending `NEVER` and an infinite duration.
    """

    def __init__(self, exact: bool, error: float) -> None:
        self._exact, self._error = exact, error
        self._states: list[Any] = []
        self._rows: list[Row] = []
        self._counted: list[bool] = []
        self._repeats = False
        self._system = Elimination()

    @staticmethod
    def exploring(
        start: Hashable,
        successors: Successors,
        counts: Callable[[Any], bool],
        *,
        exact: bool,
        error: float = 0.0,
        most: int = STATES,
    ) -> Work[Chain]:
        """A state with no successor is an ending. The duration is the number of states that `counts`."""
        self = Chain(exact, error)
        states, numbers = [start], {start: 0}
        rows: dict[int, Row] = {}

        def expand(node: int) -> list[int]:
            row = rows[node] = []
            for state, chance in successors(states[node]):
                number = numbers.setdefault(state, len(states))
                if number == len(states):
                    states.append(state)
                row.append((number, chance))
            if len(states) > most:
                problem = _("This process has more than {limit} states. Cap what grows, or simulate it.")
                raise TooLarge(problem.format(limit=decimal(most)))
            return [number for number, _chance in row]

        places: dict[int, int] = {}
        for component in components([0], expand):
            if component is None:
                yield Progress(_LABEL, len(states))
            else:
                self._add(component, states, rows, places, counts)
        self._system = yield from Elimination.of(self._rows, Progress(_LABEL, len(states)))
        return self

    def _add(
        self,
        component: list[int],
        states: list[Any],
        rows: dict[int, Row],
        places: dict[int, int],
        counts: Callable[[Any], bool],
    ) -> None:
        first = len(self._states)
        places.update((node, place) for place, node in enumerate(component, first))
        placed = [[(places[other], chance) for other, chance in rows.pop(node)] for node in component]
        if placed[0] and all(
            other >= first or self._states[other] is NEVER for row in placed for other, _c in row
        ):
            places.update(dict.fromkeys(component, first))
            self._states.append(NEVER)
            self._rows.append(())
            self._counted.append(False)
            return
        self._states += [states[node] for node in component]
        self._rows += placed
        self._counted += [
            bool(row) and counts(states[node]) for node, row in zip(component, placed, strict=True)
        ]
        if any(self._counted[first:]) and any(other >= first for other, _chance in placed[0]):
            self._repeats = True

    def _entry(self) -> list[Any]:
        return [0] * (len(self._states) - 1) + [Fraction(1) if self._exact else 1.0]

    @cached_property
    def _visits(self) -> list[Any]:
        return self._system.visits(self._entry())

    def _dist(self, chances: dict[Any, Number], unseen: float = 0.0) -> Dist:
        if self._exact and not unseen:
            return wrap(Finite.of_chances(chances))
        rounding = (
            0 if self._exact else 4 * sys.float_info.epsilon * max(map(len, self._rows)) * sum(self._visits)
        )
        return numeric({outcome: float(c) for outcome, c in chances.items()}, self._error + rounding + unseen)

    @cached_property
    def endings(self) -> Dist:
        chances: dict[Any, Number] = {}
        for state, row, visits in zip(self._states, self._rows, self._visits, strict=True):
            if not row:
                chances[state] = chances.get(state, 0) + visits
        return self._dist(chances)

    @cached_property
    def duration(self) -> Dist:
        rounds = _Rounds(self._rows, self._counted, self._states, self._entry())
        if self._exact and self._repeats and not any(state is NEVER for state in self._states):
            while not any(rounds.ended):
                rounds.advance()
            remaining = cache(lambda: self._system.values([int(counted) for counted in self._counted]))

            def moments() -> tuple[Number, Number]:
                left = remaining()
                square = sum(
                    v * (2 * m - 1) for v, m, c in zip(self._visits, left, self._counted, strict=True) if c
                )
                return Fraction(left[-1]), square - left[-1] ** 2

            # Kac's moment formula gives E[Tᵖ] ≤ p! · (the longest mean)ᵖ.
            return wrap(
                Lazy(len(rounds.ended) - 1, rounds.capped, lambda p: p * float(max(remaining())), moments)
            )
        while rounds.going > (_UNSEEN if self._repeats else 0):
            rounds.advance()
        return self._dist({**dict(enumerate(rounds.ended)), math.inf: rounds.endless}, float(rounds.going))

    def __repr__(self) -> str:
        return f"<Chain of {len(self._states)} states, {self.endings.provenance}>"


class _Rounds:
    """The chance of ending after each number of rounds, found one round at a time."""

    def __init__(self, rows: list[Row], counted: list[bool], states: list[Any], entry: list[Any]) -> None:
        within = [() if counts else row for row, counts in zip(rows, counted, strict=True)]
        self._system = finish(Elimination.of(within, Progress(_LABEL, 0)))
        self._openers = [(node, row) for node, row in enumerate(rows) if counted[node]]
        self._ends = [node for node, row in enumerate(rows) if not row and states[node] is not NEVER]
        self._traps = [node for node, state in enumerate(states) if state is NEVER]
        self._entry, self._edges = entry, sum(map(len, rows)) + len(rows)
        self.ended: list[Number] = []
        self.endless: Number = 0
        self.going: Number = 1

    def advance(self) -> None:
        limits.afford(len(self.ended) * (self._edges + 100) / 3)
        visits = self._system.visits(self._entry)
        entry: list[Any] = [0] * len(visits)
        for node, row in self._openers:
            if mass := visits[node]:
                for other, chance in row:
                    entry[other] += mass * chance
        self.ended.append(sum(visits[node] for node in self._ends))
        self.endless += sum(visits[node] for node in self._traps)
        self.going, self._entry = sum(visits[node] for node, _row in self._openers), entry

    def capped(self, limit: int) -> Finite:
        while len(self.ended) < limit:
            self.advance()
        return Finite.of_chances({**dict(enumerate(self.ended)), len(self.ended): self.going})


def chain(
    start: Any, step: Callable[[Any], Any], *, until: Callable[[Any], object], exact: bool = True
) -> Chain:
    """Repeat `step` from `start` until `until(state)`. `step(state)` gives the Dist of the next state.

    States are numbers, texts or tuples. `exact=False` computes in floats, for large processes.
    """
    share = lru_cache(maxsize=4096)(Fraction if exact else lambda weight, total: weight / total)

    def successors(state: Any) -> list[tuple[Hashable, Number]]:
        if until(state):
            return []
        law = law_of(step(state))
        if not isinstance(law, Finite) or law.accuracy.method != "exact":
            raise ZodiakError(
                _("A step needs exact, bounded results. Cap an exploding roll: lowest(roll, 30).")
            )
        return [(following, share(weight, law.total)) for following, weight in law.weights.items()]

    if isinstance(start, Dist):
        raise ZodiakError(_("A process starts from one state. Roll for it in the first step."))
    return finish(
        Chain.exploring(law_of(start).lowest, successors, lambda _state: True, exact=exact), progress=True
    )
