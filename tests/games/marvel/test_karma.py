from fractions import Fraction
from functools import cache

import icepool
import pytest

from zodiak import ZodiakError
from zodiak.games import marvel

RUN = [("Incredible", "green"), ("Remarkable", "yellow"), ("Incredible", "red")]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("Incredible", 40),
        ("INCROYABLE", 40),
        ("In", 40),
        ("rm", 30),
        (75, 75),
        (" 75,0 ", 75),
        ("Monstrueuse", 75),
        ("supérieur", 10),
        ("Superieure", 10),
        ("Fantastique", 50),
        ("Médiocre", 4),
        ("Facteur X", 150),
        ("shift-0", 0),
        ("Classe 1000", 1000),
        ("1.000", 1000),
        ("Amazing (50)", 50),
    ],
)
def test_a_rank_is_read_however_it_is_written(typed, number):
    assert marvel.rank(typed) == number


@pytest.mark.parametrize("typed", [35, -2, "-2", True, None, "", "Shift Y", "Amazing (40)", 40.5, "2.000"])
def test_what_is_not_a_rank_is_refused(typed):
    with pytest.raises(ZodiakError, match="is not a rank"):
        marvel.rank(typed)


def test_a_shift_stops_at_the_edges_and_leaves_class_1000_alone():
    assert marvel.rank("Incredible", 3).name == "Unearthly"
    assert marvel.rank("Unearthly", 5).name == "Shift X"
    assert marvel.rank("Poor", -6).name == "Shift 0"
    assert marvel.rank("Class 1000", -2).name == "Class 1000"
    assert marvel.color_odds("Good", shift=-1) == marvel.color_odds("Typical")


def test_the_colors_of_incredible():
    colors = marvel.color_odds("Incroyable")
    assert marvel.UNIVERSAL_TABLE.color("Incredible", 44) == "green"
    assert [10 * colors.p(color) for color in marvel.COLORS] == [3, 3, 3, 1]
    assert colors.at_least("green") == Fraction(7, 10)


def test_the_scale_agrees_with_the_table():
    scale = marvel.UNIVERSAL_TABLE.scale("Incredible", roll=44)
    assert (scale.columns[scale.lit][0], scale.marker) == ("Incredible", 44)
    for name, bands in scale.columns:
        drawn = [band.label for band in bands for _roll in range(band.low, band.high + 1)]
        assert drawn == [marvel.UNIVERSAL_TABLE.color(name, roll) for roll in range(1, 101)]


@pytest.mark.parametrize(
    ("rank", "color", "karma", "options", "success", "cost"),
    [
        ("Incredible", "yellow", 70, {}, "1", "91/4"),
        ("Incredible", "red", 50, {}, "3/5", "91/5"),
        ("Typical", "green", 100, {"game_master": True}, "7/10", "211/20"),
        ("Typical", "green", 100, {"game_master": True, "to_save_life": True}, "1", "91/5"),
        ("Typical", "green", 9, {}, "1/2", "0"),
        ("Typical", "green", 100, {"surprised": True}, "1/2", "0"),
    ],
)
def test_declaring_karma(rank, color, karma, options, success, cost):
    odds = marvel.karma_odds(rank, color, karma, **options)
    assert (odds.success, odds.cost.mean) == (Fraction(success), Fraction(cost))


@pytest.mark.parametrize("karma", [10, 11, 37, 99])
def test_the_cost_agrees_with_icepool(karma):
    for rank in marvel.RANKS:
        for color, needed in zip(marvel.COLORS[1:], marvel.UNIVERSAL_TABLE.column(rank), strict=True):
            shortfall = needed - icepool.d100
            cost = shortfall.map(lambda points: points if 10 <= points <= karma else 10)
            odds = marvel.karma_odds(rank, color, karma)
            assert dict(odds.cost.items()) == {paid: cost.probability(paid) for paid in cost}
            assert odds.success == (shortfall <= karma).probability(True)


def test_the_best_plans():
    assert marvel.karma_plan(RUN, karma=70).success == Fraction(41749, 100000)
    saving = marvel.karma_plan([("Shift X", "green"), ("Typical", "red")], karma=30)
    assert saving.success == Fraction(297, 1000)
    assert (saving.declares(1, 30), saving.declares(2, 30), saving.declares(2, 9)) == (False, True, False)
    assert (saving.never, saving.always) == (Fraction(27, 1000), Fraction(23, 100))
    assert saving.cost.p(0) == Fraction(1, 10)
    assert saving.cost.mean == Fraction(9, 10) * marvel.karma_odds("Typical", "red", 30).cost.mean
    assert "declare when holding 10–30" in repr(saving)


@pytest.mark.parametrize(("karma", "most"), [(0, 100), (25, 100), (130, 100), (60, 20), (500, 100)])
def test_a_plan_agrees_with_a_search_of_every_roll(karma, most):
    needs = [31, 66, 91]

    @cache
    def best(step, held):
        if step == len(needs):
            return Fraction(1)
        gaps = [needs[step] - roll for roll in range(1, 101)]
        kept = sum(best(step + 1, held) for gap in gaps if gap <= 0)
        paid = sum(best(step + 1, held - max(gap, 10)) for gap in gaps if max(gap, 10) <= min(held, most))
        return Fraction(max(kept, paid), 100)

    assert marvel.karma_plan(RUN, karma, game_master=most == 20).success == best(0, karma)


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: marvel.karma_odds("Good", "white", 10), "color"),
        (lambda: marvel.karma_odds("Good", "red", -1), "karma"),
        (lambda: marvel.color_odds("Good", 1.5), "shift"),
        (lambda: marvel.color_odds("Good", table="mine.csv"), "table"),
        (lambda: marvel.karma_plan([], 10), "faits"),
        (lambda: marvel.karma_plan(("Good", "red"), 10), "faits"),
        (lambda: marvel.karma_plan(RUN * 7, 10), "faits"),
    ],
)
def test_a_refusal_names_its_field(call, field):
    with pytest.raises(ZodiakError) as refusal:
        call()
    assert refusal.value.field == field
