"""Dice rolled together, and cards drawn together."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import reduce
from math import comb, prod
from typing import Any, TypeVar

from zodiak.core.errors import ZodiakError
from zodiak.core.language import _
from zodiak.core.numbers import whole
from zodiak.dice import algebra, keeping, limits, modifiers
from zodiak.dice.dist import Dist, law_of, wrap
from zodiak.dice.laws import Finite, Law

State = TypeVar("State", bound=Hashable)


class Pool:
    """Dice whose faces are seen one by one. Build it with `pool()`."""

    def __init__(self, groups: Iterable[tuple[Law, int]]) -> None:
        self._groups = [(die, count) for die, count in groups if count]
        self.size = sum(count for _die, count in self._groups)

    def fold(self, step: Callable[[State, Any, int], State], start: State) -> Dist:
        """Call `step(state, face, how many show it)` for each face from the highest down; the last state."""
        return wrap(keeping.scan([(die.cut(), count) for die, count in self._groups], step, start))

    def _ranks(self, start: int, stop: int) -> Dist:
        return wrap(keeping.keep(self._groups, start, stop))

    def _checked(self, count: int) -> int:
        if whole(count, _("The number of dice"), 0) > self.size:
            raise ZodiakError(
                _("Cannot keep or drop {count} out of {size}.").format(count=count, size=self.size)
            )
        return count

    def sum(self) -> Dist:
        return self._ranks(0, self.size)

    def highest(self, count: int = 1) -> Dist:
        """The sum of the `count` highest."""
        return self._ranks(0, self._checked(count))

    def lowest(self, count: int = 1) -> Dist:
        return self._ranks(self.size - self._checked(count), self.size)

    def middle(self, count: int = 1) -> Dist:
        """The sum of the `count` in the middle. As many must lie above them as below."""
        spare, odd = divmod(self.size - self._checked(count), 2)
        if odd:
            problem = _(
                "The middle {count} out of {size} is ambiguous: one end would lose one more than the other."
            )
            raise ZodiakError(problem.format(count=count, size=self.size))
        return self._ranks(spare, spare + count)

    def drop(self, *, lowest: int = 0, highest: int = 0) -> Dist:
        """The sum of what is left."""
        self._checked(self._checked(lowest) + self._checked(highest))
        return self._ranks(highest, self.size - lowest)

    def count(self, *, at_least: int) -> Dist:
        """How many show `at_least` or more."""
        counts = (algebra.repeat(modifiers.scored(die, (">=", at_least), None), n) for die, n in self._groups)
        return wrap(reduce(algebra.add, counts, law_of(0)))

    def sets(self) -> Dist:
        """The sizes of the matching sets, largest first: a full house is (3, 2)."""

        def step(sizes: tuple[int, ...], _face: Any, count: int) -> tuple[int, ...]:
            return tuple(sorted((*sizes, count), reverse=True)) if count > 1 else sizes

        none: tuple[int, ...] = ()
        return self.fold(step, none)

    def largest_set(self) -> Dist:
        return self.fold(lambda best, _face, count: max(best, count), 0)

    def longest_straight(self) -> Dist:
        def step(state: tuple[int, int, Any], face: int, count: int) -> tuple[int, int, Any]:
            best, run, last = state
            if not count:
                return best, 0, None
            run = run + 1 if last == face + 1 else 1
            return max(best, run), run, face

        return self.fold(step, (0, 0, None)).map(lambda state: state[0])

    def can_sum_to(self, target: int, *, using: int = 1) -> Dist:
        """Whether some `using` dice or more add up to `target`. A Zodiac chain has using=2."""
        goal, least = whole(target, "target", 1, 10_000), whole(using, "using", 1, 100)
        mask, found = (2 << goal) - 1, (0,) * least + (1 << goal,)

        def step(sums: tuple[int, ...], face: int, count: int) -> tuple[int, ...]:
            # Bit s of sums[n] says that n dice add up to s; the last entry stands for n or more.
            if face < 0:
                raise ZodiakError(_("Sums of some dice need faces that are not negative."))
            for _die in range(count if face <= goal else 0):
                grown = [0, *(reached << face & mask for reached in sums)]
                grown[least] |= grown.pop()
                sums = tuple(old | new for old, new in zip(sums, grown, strict=True))
            return found if sums[-1] >> goal else sums

        return self.fold(step, (1,) + (0,) * least).map(lambda sums: sums == found)

    def map(self, function: Callable[[tuple[Any, ...]], Any]) -> Dist:
        """Any result of the faces, given in rising order. Return a tuple for several results of one roll."""
        limits.afford(0, self._hands())

        def step(faces: tuple[Any, ...], face: Any, count: int) -> tuple[Any, ...]:
            return (face,) * count + faces

        return self.fold(step, ()).map(function)

    def _signature(self) -> Hashable:
        """Equal for pools of the same dice."""
        return tuple((tuple(die.cut().weights.items()), count) for die, count in self._groups)

    def _hands(self) -> int:
        faces = [die.cut().weights for die, _count in self._groups]
        apart = prod(comb(len(f) + n - 1, n) for f, (_die, n) in zip(faces, self._groups, strict=True))
        return min(apart, comb(len(set().union(*faces)) + self.size - 1, self.size)) if faces else 1

    def __repr__(self) -> str:
        return f"<Pool of {self.size}>"


class _Hand(Pool):
    """Cards drawn without replacement."""

    def __init__(self, deck: Mapping[Any, int], size: int) -> None:
        self._deck, self.size = dict(reversed(Finite.of(deck).weights.items())), size

    def fold(self, step: Callable[[State, Any, int], State], start: State) -> Dist:
        layer: dict[tuple[int, State], int] = {(self.size, start): 1}
        unseen, steps = sum(self._deck.values()), 0
        for card, copies in self._deck.items():
            unseen -= copies
            steps += 10 * len(layer) * (min(copies, self.size) + 1)
            limits.afford(steps, len(layer))
            following: defaultdict[tuple[int, State], int] = defaultdict(int)
            for (left, state), ways in layer.items():
                for drawn in range(max(0, left - unseen), min(left, copies) + 1):
                    following[left - drawn, step(state, card, drawn)] += ways * comb(copies, drawn)
            layer = following
        return wrap(Finite.of({state: ways for (_left, state), ways in layer.items()}))

    def _ranks(self, start: int, stop: int) -> Dist:
        return self.fold(keeping.rank_adder(start, stop), (0, 0)).map(lambda state: state[1])

    def count(self, *, at_least: int) -> Dist:
        return self.fold(lambda found, card, drawn: found + drawn * (card >= at_least), 0)

    def _signature(self) -> Hashable:
        return self.size, tuple(self._deck.items())

    def _hands(self) -> int:
        return min(comb(sum(self._deck.values()), self.size), comb(len(self._deck) + self.size, self.size))


def draw(deck: Mapping[Any, int] | Iterable[Any], count: int) -> Pool:
    """`count` cards drawn without replacement, from a list of cards or from cards with their copies."""
    copies = {card: whole(n, _("The number of copies"), 0, limits.SIDES) for card, n in Counter(deck).items()}
    return _Hand(copies, whole(count, _("The number of cards"), 0, sum(copies.values())))
