from fractions import Fraction as F

import pytest
import sympy
from latex2mathml.converter import convert

from zodiak import Dist, ZodiakError, odds
from zodiak.dice import formulas
from zodiak.dice.formulas import n, p, s, z


@pytest.mark.parametrize("roll", ["2d4", "d6!", "max(d2!,d3!)", "d4!>=3"])
def test_generating_functions_expand_to_the_chances(roll):
    expansion = sympy.series(formulas.generating_function(roll), z, 0, 9).removeO()
    assert [expansion.coeff(z, k) for k in range(9)] == [odds(roll).p(k) for k in range(9)]


def test_closed_forms():
    assert formulas.at_least_one("d6 = 6") == 1 - sympy.Rational(5, 6) ** n
    assert sympy.simplify(formulas.exploding().mean - s * (s + 1) / (2 * (s - 1))) == 0
    assert formulas.exploding().variance.subs(s, 8) == odds("d8!").variance
    assert formulas.die().times(n).variance.subs({s: 6, n: 3}) == odds("3d6").variance
    assert (2 @ formulas.exploding(4)).p(9) == odds("2d4!").p(9)


def test_a_weighted_die():
    pair, loaded = 2 @ formulas.weighted(6, 6, p), 2 @ Dist([1, 2, 3, 4, 5, 6, 6, 6])
    assert [part.subs(p, sympy.Rational(3, 8)) for part in (pair.p(8), pair.mean, pair.variance)] == [
        loaded.p(8),
        loaded.mean,
        loaded.variance,
    ]


def test_derivations():
    counted = formulas.by_counting("2d6", 7)
    assert counted.chance == F(1, 6) and "(3, 4)" in counted.latex and r"\frac{6}{36}" in counted.latex
    assert formulas.by_counting("3d6", at_most=12).chance == F(20, 27)
    steps = formulas.by_convolution("3d6", 10)
    assert steps.chance == F(1, 8) and "3 + 4 + 5 + 6 + 5 + 4 = 27" in steps.latex
    assert "<mtable>" in convert(steps.latex)
    assert formulas.by_convolution("2d6", 1).chance == formulas.by_counting("d6", 9).chance == 0


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: formulas.weighted(6, 6, "__import__('os')"),
        lambda: formulas.weighted(6, 7),
        lambda: formulas.generating_function("d6!*d6!"),
        lambda: formulas.die().p(3),
        lambda: formulas.by_counting("4d6kh3", 9),
    ],
)
def test_refusals(mistake):
    with pytest.raises(ZodiakError):
        mistake()
