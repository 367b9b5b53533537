"""One run of a house rule. A roll stays undecided until the rule looks at it, which keeps paths few."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any

from zodiak.core.errors import ZodiakError
from zodiak.core.language import _
from zodiak.dice import algebra
from zodiak.dice.dist import Dist, law_of
from zodiak.dice.laws import Finite, Law, Lazy, constant
from zodiak.dice.notation import odds
from zodiak.dice.pools import Pool

ROLLS_ON_A_PATH = 5_000
# Each way that a roll can go: its chance, and what is then known of the roll.
Branches = list[tuple[Fraction, Law]]


class Abandon(BaseException):
    """This path is too long to follow. Not an Exception, so that the rule cannot catch it."""


class Entangled(BaseException):
    """A roll was used after it had been merged into a sum: the rule must be run without such merging."""


class Memo:
    """What all the runs of one rule share. It keeps each law alive, so that its id stays its own."""

    def __init__(self, *, lazy_sums: bool) -> None:
        self.lazy_sums = lazy_sums
        self._known: dict[Hashable, tuple[Any, object]] = {}

    def get(self, key: Hashable, compute: Callable[[], Any], *kept: object) -> Any:
        if key not in self._known:
            self._known[key] = (compute(), kept)
        return self._known[key][0]


class Path:
    """Follows `choices` at the first forks, then the likeliest way, noting the others in `forks`."""

    def __init__(self, choices: tuple[int, ...], chance: Fraction, memo: Memo) -> None:
        self.chance, self.memo = chance, memo
        self._choices, self._depth, self._rolls = list(choices), 0, 0
        self.forks: list[tuple[Fraction, tuple[int, ...]]] = []
        # The chance that a roll which is not exact leaves unaccounted for.
        self.lost = Fraction(0)
        self.effort = 0

    def roll(self, what: str | Dist | Pool | int) -> Any:
        self._rolls, self.effort = self._rolls + 1, self.effort + 1
        if self._rolls > ROLLS_ON_A_PATH:
            raise Abandon
        if isinstance(what, Pool):
            law = self.memo.get((Pool, what._signature()), lambda: law_of(what.map(tuple)))
        elif isinstance(what, str):
            law = self.memo.get(what, lambda: law_of(odds(what)))
        else:
            law = law_of(odds(_whole(what)))
        if not law.accuracy.only_cut:
            raise ZodiakError(
                _("A rule under @exact cannot roll a simulated or floating-point distribution.")
            )
        if isinstance(law, Finite) and (
            law.accuracy.method != "exact" or type(law.lowest) is not int or not law.is_whole
        ):
            return self.decide(law)
        return Pending(_Unknown(self, law), 0)

    def fork(self, branches: Branches) -> Law:
        if len(branches) == 1 and branches[0][0] == 1:
            return branches[0][1]
        self.effort += 1
        if self._depth == len(self._choices):
            if self.chance < Fraction(1, 10**400):
                raise Abandon
            likeliest = max(range(len(branches)), key=lambda index: branches[index][0])
            for index, (share, _law) in enumerate(branches):
                if index != likeliest:
                    self.forks.append((self.chance * share, (*self._choices, index)))
            self.effort += len(branches)
            self.lost += self.chance * (1 - sum(share for share, _law in branches))
            self.chance *= branches[likeliest][0]
            self._choices.append(likeliest)
        self._depth += 1
        if self._choices[self._depth - 1] >= len(branches):
            raise ZodiakError(_("This rule does not do the same each time it is run with the same rolls."))
        return branches[self._choices[self._depth - 1]][1]

    def decide(self, law: Law) -> Any:
        def each_result() -> Branches:
            listed = law.cut()
            return [(listed.p(outcome), constant(outcome)) for outcome in listed.weights]

        return self.fork(self.memo.get(("each", id(law)), each_result, law)).lowest


def _whole(what: Any) -> Any:
    return int(what) if type(what) is Pending else what


class _Unknown:
    """A roll, with what this path has learnt of it."""

    def __init__(self, path: Path, law: Law) -> None:
        self.path, self._law, self.merged = path, law, False

    @property
    def law(self) -> Law:
        if self.merged:
            raise Entangled
        return self._law

    @property
    def is_known(self) -> bool:
        return bool(self.law.lowest == self.law.highest)

    def value(self) -> int:
        if not self.is_known:
            self._law = constant(self.path.decide(self.law))
        return int(self._law.lowest)

    def holds(self, relation: str, bound: int) -> bool:
        test, law = algebra.RELATIONS[relation], self.law
        if isinstance(law, Lazy) or self.is_known:
            return bool(test(self.value(), bound))
        branches, truths = self.path.memo.get(
            (id(law), relation, bound), lambda: _split(law, test, bound), law
        )
        self._law = self.path.fork(branches)
        return bool(truths[id(self._law)])


def _split(law: Law, test: Callable[[int, int], bool], bound: int) -> tuple[Branches, dict[int, bool]]:
    under, over = 1 - law.at_least(bound), 1 - law.at_most(bound)
    zones = [(under, None, bound - 1, -1), (1 - under - over, bound, bound, 0), (over, bound + 1, None, 1)]
    branches, truths = [], {}
    for truth in (True, False):
        parts = [
            (c, algebra.between(law, low, high))
            for c, low, high, sign in zones
            if c and test(sign, 0) == truth
        ]
        if share := sum((chance for chance, _part in parts), Fraction(0)):
            part = parts[0][1] if len(parts) == 1 else algebra.mixture([(c / share, p) for c, p in parts])
            branches.append((share, part))
            truths[id(part)] = truth
    return branches, truths


class Pending:
    """A whole number that behaves as an int. Sums and comparisons decide only what they must."""

    __slots__ = ("_shift", "_unknown")

    def __init__(self, unknown: _Unknown, shift: int) -> None:
        self._unknown, self._shift = unknown, shift

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int

    def law(self) -> Law:
        return algebra.add(self._unknown.law, constant(self._shift))

    def __index__(self) -> int:
        return self._unknown.value() + self._shift

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__index__(), name)

    def _plus(self, other: Any, sign: int) -> Any:
        if type(other) in (int, bool):
            return Pending(self._unknown, self._shift + sign * other)
        if type(other) is Pending:
            mine, theirs = self._unknown, other._unknown
            if mine is not theirs and mine.path.memo.lazy_sums and not (mine.is_known or theirs.is_known):
                a, b, combine = mine.law, theirs.law, algebra.add if sign > 0 else algebra.subtract
                law = mine.path.memo.get((id(a), sign, id(b)), lambda: combine(a, b), a, b)
                if algebra.is_exact_whole(law):
                    mine.merged = theirs.merged = True
                    return Pending(_Unknown(mine.path, law), self._shift + sign * other._shift)
            if mine.is_known and sign > 0:
                return other._plus(int(self), 1)
            return self._plus(int(other), sign)
        return int(self) + other if sign > 0 else int(self) - other

    def __add__(self, other: Any) -> Any:
        return self._plus(other, 1)

    def __radd__(self, other: Any) -> Any:
        return self._plus(other, 1) if type(other) in (int, bool) else other + int(self)

    def __sub__(self, other: Any) -> Any:
        return self._plus(other, -1)

    def _compare(self, relation: str, other: Any) -> Any:
        if type(other := _whole(other)) in (int, bool):
            return self._unknown.holds(relation, other - self._shift)
        return algebra.RELATIONS[relation](int(self), other)

    def __bool__(self) -> bool:
        return bool(self._compare("!=", 0))


def _deciding(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: function(self.__index__(), *map(_whole, others))


def _reflected(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, other: function(other, self.__index__())


def _comparing(relation: str) -> Callable[..., Any]:
    return lambda self, other: self._compare(relation, other)


for _name, _relation in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    setattr(Pending, f"__{_name}__", _comparing(_relation))
for _name in (
    "sub",
    "mul",
    "truediv",
    "floordiv",
    "mod",
    "pow",
    "and",
    "or",
    "xor",
    "lshift",
    "rshift",
    "matmul",
    "divmod",
):
    _function = divmod if _name == "divmod" else getattr(operator, f"__{_name}__")
    setattr(Pending, f"__r{_name}__", _reflected(_function))
    if _name != "sub":
        setattr(Pending, f"__{_name}__", _deciding(_function))
for _name in (
    "neg",
    "pos",
    "abs",
    "invert",
    "int",
    "float",
    "round",
    "floor",
    "ceil",
    "trunc",
    "hash",
    "repr",
    "format",
):
    setattr(Pending, f"__{_name}__", _deciding(getattr(int, f"__{_name}__")))
