from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zodiak import Prose, ZodiakError, odds, quote, set_language
from zodiak.core.numbers import percent


@pytest.mark.parametrize(
    ("value", "style", "english", "french"),
    [
        (Fraction(1, 6), "percent", "16.7%", "16,7\u202f%"),
        (Fraction(1, 6), "fraction", "1/6", "1/6"),
        (Fraction(1, 6), "one_in", "1 in 6", "1 sur 6"),
        (Fraction(5, 36), "one_in", "about 1 in 7", "environ 1 sur 7"),
        (Fraction(24691, 20), "decimal", "1,234.55", "1\u202f234,55"),
        (Fraction(9999, 10000), "percent", "99.99%", "99,99\u202f%"),
        (0.5, "one_in", "about 1 in 2", "environ 1 sur 2"),
    ],
)
def test_quoting_in_both_languages(value, style, english, french):
    assert quote(value, style) == english
    set_language("fr")
    assert quote(value, style) == french


@given(st.integers(1, 400), st.integers(0, 3))
def test_almost_is_never_all_or_nothing(exponent, decimals):
    tiny = Fraction(1, 10**exponent)
    for chance in (tiny, 1 - tiny):
        shown = percent(chance, decimals)
        assert shown.startswith(">") or "e" in shown or float(shown[:-1]) not in (0, 100)


def test_prose_fills_its_numbers_and_leaves_latex_and_names_alone():
    text = Prose(r"{who}: {p}, {p:one_in}, $\frac{a}{b}$", who="<b>*x*", p=odds("2d6 = 7")).markdown
    assert text == r"&lt;b>\*x\*: 16.7%, 1 in 6, $\frac{a}{b}$"


@pytest.mark.parametrize("make", [lambda: quote(3.5), lambda: quote("x"), lambda: Prose("{p:one_in}")])
def test_what_cannot_be_quoted_is_refused(make):
    with pytest.raises(ZodiakError):
        make()
