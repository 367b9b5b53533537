"""`Dist`: the chances of every result of a roll."""

from __future__ import annotations

import math
import operator
import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from zodiak.core.errors import ZodiakError
from zodiak.core.language import _, say
from zodiak.core.numbers import Method, Number, provenance, whole
from zodiak.dice import algebra, limits, modifiers
from zodiak.dice.laws import Accuracy, Finite, Law, constant
from zodiak.dice.names import known_as
from zodiak.dice.reduction import fractions_over

if TYPE_CHECKING:
    from zodiak.core.table import Table


@contextmanager
def comparable() -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, OverflowError) as error:
        raise ZodiakError(
            _("These results cannot be combined or compared: {cause}.").format(cause=error)
        ) from error


class Dist:
    """An immutable distribution. Chances are Fractions when `method` is "exact", and floats otherwise.

    Build one from faces, `Dist([1, 2, 2, 5])`, or from weights, `Dist({"hit": 2, "miss": 1})`.
    `order` ranks results that have no order of their own. Each use of a Dist is a separate roll.
    """

    _law: Law
    _label: str = ""
    _reading: Callable[[], str] | None = None

    def __init__(self, weights: Mapping[Any, Number] | Iterable[Any], *, order: Sequence[Any] = ()) -> None:
        with comparable():
            listed = weights if isinstance(weights, Mapping) else Counter(weights)
            # A float stands for the decimal that was typed: 0.1 is 1/10.
            chances = {
                o: Fraction(str(w)) if isinstance(w, float) else Fraction(w) for o, w in listed.items()
            }
        if not any(chances.values()) or min(chances.values()) < 0:
            raise ZodiakError(_("A distribution needs a positive weight, and no negative one."))
        if order and not set(order) >= set(chances):
            raise ZodiakError(_("The order must list every result."))
        law = Finite.of_chances(chances, order=tuple(order))
        self.__dict__["_law"] = Finite(law.weights, sum(law.weights.values()), order=law.order)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a Dist is immutable: cannot set {name}")

    def named(self, label: str) -> Dist:
        """The same distribution, under that name in tables and charts."""
        return wrap(self._law, label, self._reading)

    @property
    def label(self) -> str:
        return say(self._label)

    @property
    def reading(self) -> str:
        """How the notation was read, in plain words."""
        return self._reading() if self._reading else ""

    @property
    def method(self) -> Method:
        return self._law.accuracy.method

    @property
    def error(self) -> float:
        """How far the chance of any event can be from the truth. For a simulation, at 95% confidence."""
        return self._law.accuracy.error

    @property
    def provenance(self) -> str:
        """The method and the error, in words."""
        return provenance(self.method, self.error, self._law.accuracy.seed)

    def _chance(self, value: Fraction) -> Number:
        return value if self._law.accuracy.method == "exact" else float(value)

    def p(self, value: Any) -> Number:
        """The chance of exactly that result."""
        law = self._law
        if type(value) is not int or (isinstance(law, Finite) and law.order):
            value = known_as(law, value)
            with comparable():
                if isinstance(law, Finite):
                    law.rank(value)
                return self._chance(law.p(operator.index(value) if hasattr(value, "__index__") else value))
        return self._chance(law.p(value))

    def at_least(self, value: Any) -> Number:
        with comparable():
            return self._chance(self._law.at_least(known_as(self._law, value)))

    def at_most(self, value: Any) -> Number:
        with comparable():
            return self._chance(self._law.at_most(known_as(self._law, value)))

    @property
    def lowest(self) -> Any:
        return self._law.lowest

    @property
    def highest(self) -> Any:
        """The highest result: infinity for an exploding die."""
        return self._law.highest

    def items(self) -> list[tuple[Any, Number]]:
        """Every result with its chance, in order."""
        law = self._law
        if not isinstance(law, Finite):
            raise ZodiakError(
                _("This roll has endless results. Use .table(), or cap it with lowest(roll, 30).")
            )
        if self.method != "exact":
            return [(outcome, weight / law.total) for outcome, weight in law.weights.items()]
        return list(zip(law.weights, fractions_over(law.total, law.weights.values()), strict=True))

    @cached_property
    def _moments(self) -> tuple[Number, Number]:
        return self._law.moments()

    @property
    def mean(self) -> Number:
        """A Fraction when exact; otherwise a float with its own `error`, `low` and `high`."""
        return self._moments[0]

    @property
    def variance(self) -> Number:
        return self._moments[1]

    @property
    def deviation(self) -> float:
        """The standard deviation."""
        return math.sqrt(max(self.variance, 0))

    @property
    def median(self) -> Any:
        return self.quantile(Fraction(1, 2))

    def quantile(self, share: Number) -> Any:
        """The lowest result whose chance of "at most" reaches `share`."""
        if not isinstance(share, int | float | Fraction) or not 0 <= share <= 1:
            raise ZodiakError(_("A quantile takes a share between 0 and 1."))
        law, wanted = self._law, Fraction(str(share)) if isinstance(share, float) else share
        if wanted in (0, 1):
            return law.highest if wanted else law.lowest
        if isinstance(law, Finite):
            return law.outcomes[bisect_right(law.running, math.ceil(wanted * law.running[-1]) - 1) - 1]
        low = high = law.lowest if law.lowest != -math.inf else min(law.highest, 0)
        stride = 1
        while law.at_most(low) >= wanted:
            low, stride = low - stride, stride * 2
        while law.at_most(high) < wanted:
            low, high, stride = high, high + stride, stride + 1 + stride // 4
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if law.at_most(middle) >= wanted else (middle, high)
        return high

    def sample(self, count: int = 1, *, seed: int | None = None) -> list[Any]:
        """`count` random results. The same seed gives the same ones."""
        generator, law = random.Random(seed), self._law
        draws = range(whole(count, "count", 0, 10 * limits.OUTCOMES))
        if not isinstance(law, Finite):
            law = law.cut()
        return [
            law.outcomes[bisect_right(law.running, generator.randrange(law.running[-1])) - 1]
            for _draw in draws
        ]

    def map(self, function: Callable[[Any], Any], *, order: Sequence[Any] = ()) -> Dist:
        """Turn each result into another, or into a further roll if `function` returns a Dist."""
        source = self._law.cut()
        results = list(map(function, source.weights))
        if {Dist, float, list, dict, set}.isdisjoint(map(type, results)):
            weights: dict[Any, int] = {}
            for result, weight in zip(results, source.weights.values(), strict=True):
                weights[result] = weights.get(result, 0) + weight
            law: Law = Finite.of(weights, source.total, source.accuracy.without_norm())
        else:
            law = algebra.over(
                source, dict(zip(source.weights, map(law_of, results), strict=True)).__getitem__
            )
        if order:
            law = law.cut()
            if not set(order) >= set(law.weights):
                raise ZodiakError(_("The order must list every result."))
            law = Finite.of(law.weights, law.total, law.accuracy, tuple(order))
        return wrap(law)

    def given(
        self, condition: Callable[[Any], object] | None = None, *, at_least: Any = None, at_most: Any = None
    ) -> Dist:
        """The distribution once the result is known to meet a condition. Ranges stay exact without limit."""
        law = self._law
        if at_least is not None or at_most is not None:
            with comparable():
                law = algebra.between(law, at_least, at_most)
        return wrap(algebra.given(law, condition) if condition else law)

    def explode(
        self, on: Iterable[int] | None = None, *, once: bool = False, penetrating: bool = False
    ) -> Dist:
        """Roll again and add on these faces (by default the top one), without limit unless `once`."""
        trigger = None if on is None else set(on).__contains__
        return wrap(modifiers.explode(self._law, trigger, once=once, penetrating=penetrating))

    def reroll(self, on: Iterable[Any], *, once: bool = False) -> Dist:
        """Roll again on these faces, until another shows unless `once`."""
        return wrap(modifiers.reroll(self._law, set(on).__contains__, once=once))

    def _combine(self, function: Callable[[Law, Law], Law], sign: str, left: object, right: object) -> Dist:
        with comparable():
            law = function(law_of(left), law_of(right))
        names = [_operand(left), _operand(right)]
        return wrap(law, sign.join(names) if all(names) and len("".join(names)) < 80 else "")

    def __add__(self, other: object) -> Dist:
        return self._combine(algebra.add, " + ", self, other)

    def __radd__(self, other: object) -> Dist:
        return self._combine(algebra.add, " + ", other, self)

    def __sub__(self, other: object) -> Dist:
        return self._combine(algebra.subtract, " - ", self, other)

    def __rsub__(self, other: object) -> Dist:
        return self._combine(algebra.subtract, " - ", other, self)

    def __mul__(self, other: object) -> Dist:
        return self._combine(algebra.multiply, " * ", self, other)

    def __rmul__(self, other: object) -> Dist:
        return self._combine(algebra.multiply, " * ", other, self)

    def __floordiv__(self, other: object) -> Dist:
        return self._combine(algebra.divide, " // ", self, other)

    def __rfloordiv__(self, other: object) -> Dist:
        return self._combine(algebra.divide, " // ", other, self)

    def __truediv__(self, other: object) -> Dist:
        """Exact fractions. Use `//` to round down, as `/` does in notation."""
        return self._combine(algebra.ratio, " / ", self, other)

    def __rtruediv__(self, other: object) -> Dist:
        return self._combine(algebra.ratio, " / ", other, self)

    def __mod__(self, other: object) -> Dist:
        return self._combine(algebra.modulo, " % ", self, other)

    def __neg__(self) -> Dist:
        with comparable():
            return wrap(algebra.negate(self._law))

    def __abs__(self) -> Dist:
        with comparable():
            return wrap(algebra.absolute(self._law))

    def __matmul__(self, die: object) -> Dist:
        with comparable():
            return wrap(algebra.repeat_rolled(law_of(die), self._law))

    def __rmatmul__(self, count: int) -> Dist:
        """`3 @ d(6)` is the sum of three dice."""
        number = whole(count, _("The number of dice"), 0, limits.DICE)
        plain = self._label[:1] == "d" and self._label[1:].isdigit()
        with comparable():
            return wrap(algebra.repeat(self._law, number), f"{number}{self._label}" if plain else "")

    def _compare(self, relation: str, other: object) -> Dist:
        return self._combine(lambda a, b: algebra.compare(relation, a, b), f" {relation} ", self, other)

    def __lt__(self, other: object) -> Dist:
        return self._compare("<", other)

    def __le__(self, other: object) -> Dist:
        return self._compare("<=", other)

    def __gt__(self, other: object) -> Dist:
        return self._compare(">", other)

    def __ge__(self, other: object) -> Dist:
        return self._compare(">=", other)

    def equals(self, other: object) -> Dist:
        """Whether the two rolls show the same result. `==` compares whole distributions instead."""
        return self._compare("==", other)

    def __eq__(self, other: object) -> bool:
        return algebra.same(self._law, other._law) if isinstance(other, Dist) else NotImplemented

    def __hash__(self) -> int:
        law = self._law
        return hash(frozenset(law.weights) if isinstance(law, Finite) else (law.lowest, law.highest))

    def __bool__(self) -> NoReturn:
        raise ZodiakError(_("A roll is neither true nor false. Use .p(True), highest(), lowest() or @exact."))

    def table(self, style: str = "percent", *, rows: int = 60) -> Table:
        """Exactly, at least and at most, as "percent", "fraction" or "one_in"."""
        from zodiak.dice.display import table

        return table(self, style, whole(rows, "rows", 4))

    def to_sympy(self, name: str = "X") -> Any:
        """A sympy.stats random variable."""
        from zodiak.dice.formulas import random_variable

        return random_variable(self, name)

    def to_scipy(self) -> Any:
        """A scipy.stats discrete distribution. An endless tail is cut where floats cannot see it."""
        from scipy import stats

        law = self._law.cut()
        if not law.is_numeric:
            raise ZodiakError(_("These results are not numbers, so they have no mean. Use .map() first."))
        values = [int(o) if law.is_whole else float(o) for o in law.weights]
        return stats.rv_discrete(values=(values, [w / law.running[-1] for w in law.weights.values()]))

    def _repr_html_(self) -> str:
        from zodiak.dice.display import html

        return html(self)

    def _repr_markdown_(self) -> str:
        return self.table().to("markdown")

    def __str__(self) -> str:
        from zodiak.dice.display import text

        return text(self)

    def __repr__(self) -> str:
        return f"<Dist {self.label or '…'}, {self.provenance}>"


def _operand(value: object) -> str:
    name = value.label if isinstance(value, Dist) else str(value)
    return name if name.isalnum() or not name else f"({name})"


def wrap(law: Law, label: str = "", reading: Callable[[], str] | None = None) -> Dist:
    dist = Dist.__new__(Dist)
    dist.__dict__.update(_law=law, _label=label, _reading=reading)
    return dist


def law_of(value: object) -> Law:
    if isinstance(value, Dist):
        return value._law
    if isinstance(value, float) and math.isfinite(value):
        exact = Fraction(str(value))
        return constant(exact.numerator if exact.denominator == 1 else exact)
    if not isinstance(value, int) and hasattr(value, "__index__"):
        return constant(operator.index(value))
    try:
        return constant(value)
    except TypeError as error:
        problem = _("A result must be a number, a text or a tuple, not {kind}.")
        raise ZodiakError(problem.format(kind=type(value).__name__)) from error


def numeric(chances: Mapping[Any, float], error: float, *, order: Sequence[Any] = ()) -> Dist:
    """Chances computed in floating point, any event's within `error`."""
    positive = {outcome: chance for outcome, chance in chances.items() if chance > 0}
    law = Finite.of_chances(positive, order=tuple(order))
    return wrap(Finite(law.weights, law.running[-1], Accuracy("numeric", error, only_cut=False), law.order))


def observed(results: Iterable[Any], seed: int | None, *, order: Sequence[Any] = ()) -> Dist:
    """The frequencies of simulated results."""
    counts = Counter(results)
    accuracy = Accuracy("simulated", min(1.0, 0.98 / math.sqrt(counts.total())), seed, only_cut=False)
    return wrap(Finite.of(counts, accuracy=accuracy, order=tuple(order)))
