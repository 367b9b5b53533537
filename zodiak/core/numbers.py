"""Numbers as readers expect them, in the language in use."""

from __future__ import annotations

import math
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, ROUND_UP, Context, Decimal
from fractions import Fraction
from typing import Literal, Self

from zodiak.core.errors import ZodiakError
from zodiak.core.language import N_, _, language, say

Number = Fraction | float
Method = Literal["exact", "numeric", "simulated"]
STYLES = {"percent": N_("percentage"), "fraction": N_("fraction"), "one_in": N_("1 in n")}
METHODS = {"exact": N_("exact"), "numeric": N_("numeric"), "simulated": N_("simulated")}
_MOST_DECIMALS = 6


class Estimate(float):
    """A mean or variance that is not exact. The true one lies between `low` and `high`."""

    low: Number
    high: Number
    method: Method

    def __new__(cls, value: Number, margin: Number = math.inf, method: Method = "numeric") -> Self:
        self = super().__new__(cls, value)
        width = margin if math.isinf(margin) else Fraction(margin)
        self.low, self.high, self.method = value - width, value + width, method
        return self

    @property
    def error(self) -> float:
        return float(self.high - self.low) / 2

    def __repr__(self) -> str:
        return f"{float(self)!r} ({provenance(self.method, self.error)})"

    def __str__(self) -> str:
        return repr(float(self))


def digits(integer: int) -> str:
    # Through Decimal, because str() refuses integers of more than 4300 digits.
    return format(Decimal(integer), "f")


def _localised(text: str) -> str:
    if language() == "fr":
        return text.replace(",", "\u202f").replace(".", ",")
    return text


def _scientific(value: Number, figures: int = 2, rounding: str = ROUND_HALF_UP) -> str:
    exact = Fraction(value)
    context = Context(prec=figures, rounding=rounding, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return _localised(f"{context.divide(Decimal(exact.numerator), Decimal(exact.denominator)):e}")


def _units(value: Fraction, decimals: int) -> int:
    units: int = math.floor(abs(value) * 10**decimals + Fraction(1, 2))
    return units


def _fixed(value: Fraction, decimals: int) -> str:
    units = _units(value, decimals)
    whole, part = divmod(units, 10**decimals)
    sign = "−" if value < 0 and units else ""
    return _localised(f"{sign}{Decimal(whole):,f}" + (f".{part:0{decimals}}" if decimals else ""))


def decimal(value: Number, decimals: int = 2) -> str:
    """12.24, or 12,24 in French. A whole number has no decimals."""
    if isinstance(value, float) and math.isinf(value):
        return "∞" if value > 0 else "−∞"
    exact = Fraction(value)
    if exact and not _units(exact, decimals):
        return _scientific(exact)
    return _fixed(exact, 0 if exact.denominator == 1 else decimals)


def roughly(count: int) -> str:
    """A count that is itself an estimate: 160,000,000, or 1.6e+23."""
    return decimal(round(count, min(0, 2 - len(digits(count))))) if count < 10**12 else _scientific(count)


def percent(chance: Number, decimals: int = 1) -> str:
    """16.7%. Decimals are added where rounding would turn "almost" into 0% or 100%."""
    value = Fraction(chance) * 100
    sign = "\u202f%" if language() == "fr" else "%"
    if value in (0, 100):
        return _fixed(value, 0) + sign
    for places in range(decimals, max(decimals, _MOST_DECIMALS) + 1):
        if _units(value, places) not in (0, 100 * 10**places):
            return _fixed(value, places) + sign
    if abs(value) < 1:
        return _scientific(value) + sign
    return ">" + _fixed(100 - Fraction(1, 10**_MOST_DECIMALS), _MOST_DECIMALS) + sign


def fraction(value: Number) -> str:
    """1/6, however long. A value that is not exact is written as a decimal, after ≈."""
    if isinstance(value, float):
        return "≈" + decimal(value, 6)
    if value.denominator == 1:
        return digits(value.numerator)
    return f"{digits(value.numerator)}/{digits(value.denominator)}"


def one_in(chance: Number) -> str:
    """ "1 in 6", "about 1 in 7", or above one half "about 6 in 7"."""
    value = Fraction(chance)
    if value <= 0 or value >= 1:
        return _("never") if value <= 0 else _("always")
    rare = min(value, 1 - value)
    if rare > Fraction(1, 5) and rare.numerator > 1:
        # "1 in 2" would be too coarse for 0.41.
        near = value.limit_denominator(10)
        top, bottom = near.numerator, near.denominator
    else:
        bottom = round(1 / rare)
        top = 1 if value == rare else bottom - 1
    if bottom > 10**15:
        if value != rare:
            return _("almost always")
        return _("about {top} in {bottom}").format(top=1, bottom=_scientific(Fraction(bottom)))
    exact = not isinstance(chance, float) and Fraction(top, bottom) == value
    template = _("{top} in {bottom}") if exact else _("about {top} in {bottom}")
    return template.format(top=decimal(top), bottom=decimal(bottom))


def chance(value: Number, style: str = "percent", decimals: int = 2) -> str:
    """A probability in one of the `STYLES`."""
    if style not in STYLES:
        raise ZodiakError(
            _("Unknown style {style}: choose percent, fraction or one_in.").format(style=repr(style))
        )
    if style == "percent":
        return percent(value, decimals)
    return fraction(value) if style == "fraction" else one_in(value)


def provenance(method: Method, error: float = 0.0, seed: int | None = None) -> str:
    """How a number was obtained: "exact", "numeric, ± 1e-12" or "simulated, ± 1.0% at 95%, seed 1"."""
    name = say(METHODS[method])
    if method == "exact":
        return name
    if math.isinf(error):
        return _("{method}, with no proven bound").format(method=name)
    if method == "numeric":
        return f"{name}, ± {_scientific(error, 1, ROUND_UP)}" if error else name
    text = _("{method}, ± {error} at 95% confidence").format(method=name, error=decimal(error, 3))
    return text if seed is None else _("{text}, seed {seed}").format(text=text, seed=seed)


def spell(value: object) -> str:
    """Any outcome as text: a number, yes or no, a word, or a tuple of those."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, str):
        return say(value)
    if isinstance(value, int | Fraction):
        return fraction(value)
    if isinstance(value, float):
        return decimal(value, 4)
    if isinstance(value, tuple):
        return "(" + ", ".join(map(spell, value)) + ")"
    return str(value)


def whole(value: object, name: str, low: int | None = None, high: int | None = None) -> int:
    """`value` as an integer within bounds, or a refusal whose field is `name`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        problem = _("{name} must be a whole number, not {value}.")
        raise ZodiakError(problem.format(name=say(name), value=repr(value)[:40]), field=name)
    number: int = value.__index__()
    if low is not None and number < low:
        problem, limit = _("{name} must be at least {limit}, not {value}."), low
    elif high is not None and number > high:
        problem, limit = _("{name} must be at most {limit}, not {value}."), high
    else:
        return number
    shown = digits(number)[:40]
    raise ZodiakError(problem.format(name=say(name), limit=decimal(limit), value=shown), field=name)
