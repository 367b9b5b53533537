import sys
from fractions import Fraction

import pytest

from zodiak import ZodiakError, d, draw, exact, odds, plot, pool, quote
from zodiak.games import marvel, system_d10, zodiac


def test_a_house_rule_rolls_pools_and_hands():
    @exact
    def risk(roll):
        attack, defence = roll(pool("3d6")), roll(pool("2d6"))
        return sum(a > b for a, b in zip(attack[::-1], defence[::-1], strict=False))

    # The published odds of three attackers against two defenders.
    assert [chance * 7776 for _losses, chance in risk().items()] == [2275, 2611, 2890]
    assert exact(lambda roll: roll(draw([1, 2, 3], 2)))().p((1, 3)) == Fraction(1, 3)


def test_a_result_is_found_in_french_and_a_quoted_number_is_no_silent_zero():
    assert marvel.color_odds("Incroyable").at_least("Jaune") == Fraction(2, 5)
    with pytest.raises(ZodiakError, match="without quotes"):
        d(6).p("6")


def test_lists_and_tests_are_taken_where_rolls_are():
    assert len(plot([d(6), d(8)]).data) == 2
    assert quote(system_d10.opposed(6, 6)) == "40.0%"


def test_a_huge_sum_without_scipy_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    with pytest.raises(ZodiakError, match="needs scipy"):
        odds("54321d100")


def test_a_misspelt_option_gets_a_suggestion():
    with pytest.raises(ZodiakError, match="Did you mean combinations"):
        zodiac.duel("3d6", "3d6", combination=False)
