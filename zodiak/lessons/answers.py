"""A pupil's answer: read as it was typed, and judged with a hint."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from zodiak.core.errors import ZodiakError
from zodiak.core.language import _, fold
from zodiak.core.numbers import fraction
from zodiak.lessons.exercises import Exercise

_FRACTION = re.compile(r"(-?\d{1,30}) ?(?:[/÷⁄]|(?:chances? )?(?:sur|in|out of)) ?(\d{1,30})", re.ASCII)
_DECIMAL = re.compile(r"(-?)(\d{0,30})(?:[.,](\d{1,30}))? ?(%?)", re.ASCII)


class Typed(NamedTuple):
    """`step` is the worth of the last digit of a decimal, and 0 for a fraction."""

    value: Fraction
    step: Fraction
    reducible: bool = False


class Verdict(NamedTuple):
    right: bool
    message: str


def read_answer(text: str) -> Typed:
    """1/6, 1 in 6, 0.17, 0,17 or 16,7 %."""
    plain = fold(text[:100]).replace("−", "-").lstrip("=≈~ ")
    if found := _FRACTION.fullmatch(plain):
        if not (bottom := int(found[2])):
            raise ZodiakError(_("A fraction cannot have 0 under the line."))
        value = Fraction(int(found[1]), bottom)
        return Typed(value, Fraction(0), value.denominator != bottom)
    found = _DECIMAL.fullmatch(plain)
    if not found or not (found[2] or found[3]):
        raise ZodiakError(_("Type a number, such as 4, 1/6, 0.17 or 16.7%."))
    sign, units, decimals, per_cent = found.groups("")
    step = Fraction(1, 10 ** len(decimals) * (100 if per_cent else 1))
    return Typed(int(sign + units + decimals) * step, step)


def _rounds_to(typed: Typed, value: Fraction | int) -> bool:
    return abs(typed.value - value) <= typed.step / 2


def _stands_for(typed: Typed, value: Fraction | int, kind: str) -> bool:
    if typed.value == value or kind == "whole" or not typed.step:
        return typed.value == value
    digits = 2 if kind == "chance" or -1 < value < 1 else 3
    precise = abs(typed.value) / typed.step >= 10 ** (digits - 1)
    return precise and _rounds_to(typed, value) and not (kind == "chance" and typed.value == 1)


def _praise(typed: Typed, exercise: Exercise) -> str:
    if typed.value != exercise.answer:
        return _("Right, once rounded. The exact value is {value}.").format(
            value=fraction(Fraction(exercise.answer))
        )
    if typed.reducible:
        return _("Right! In lowest terms, that is {value}.").format(value=fraction(typed.value))
    return _("Right!")


def _slip(typed: Typed, exercise: Exercise) -> str:
    """A slip of form, or one of reasoning that the answer gives away."""
    answer, kind = exercise.answer, exercise.kind
    for value, remark in exercise.traps.items():
        if _stands_for(typed, value, kind):
            return remark
    if kind == "whole":
        return "" if typed.value.denominator == 1 else _("The answer is a whole number.")
    if typed.step and _rounds_to(typed, answer) and (kind == "number" or typed.step < 1):
        return _("Close, but too rounded. Give one more digit, or a fraction.")
    if typed.step < 1 and abs(typed.value - answer) < typed.step and abs(typed.value) >= 10 * typed.step:
        return _("Very close. Check how you rounded the last digit.")
    if kind == "number":
        return ""
    if _stands_for(Typed(typed.value / 100, typed.step / 100), answer, kind):
        return _("Did you mean a percentage? Add the % sign.")
    if typed.value * answer == 1:
        return _("Your fraction is upside down: the favourable cases go on top.")
    if not 0 <= typed.value <= 1:
        return _("A chance lies between 0 and 1, which is 100%.")
    return _("That is the chance of the opposite event.") if _stands_for(typed, 1 - answer, kind) else ""


def judge(exercise: Exercise, text: str) -> Verdict:
    """A fraction must be equal. A decimal may be rounded: to two significant digits, or three above 1."""
    try:
        typed = read_answer(text)
    except ZodiakError as error:
        return Verdict(False, _("Type a number.") if exercise.kind == "whole" else str(error))
    if _stands_for(typed, exercise.answer, exercise.kind):
        return Verdict(True, _praise(typed, exercise))
    side = _("That is too much.") if typed.value > exercise.answer else _("That is too little.")
    return Verdict(False, _slip(typed, exercise) or f"{side} {exercise.hint}".strip())
