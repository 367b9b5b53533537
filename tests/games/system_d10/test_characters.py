from fractions import Fraction as F
from itertools import product

import pytest

from zodiak import ZodiakError
from zodiak.games.system_d10 import (
    Character,
    broken_rules,
    condition,
    example,
    initiative,
    initiative_penalty,
    shocks_to_madness,
    shot,
)


def fields(**sheet):
    return [problem.field for problem in broken_rules(**sheet)]


@pytest.mark.parametrize(
    ("ages", "shift"),
    [
        ((10, 19), 3),
        ((20, 29), 2),
        ((30, 39), 1),
        ((40, 49), 0),
        ((50, 59), -1),
        ((60, 69), -2),
        ((70, 81), -3),
    ],
)
def test_age_moves_health(ages, shift):
    for age in ages:
        character = Character(age=age, physical=12)
        assert (character.physical, character.mental) == (12 + shift, 8 - shift)


def test_age_must_leave_some_of_each_health():
    assert fields(age=15, physical=17) == fields(age=75, physical=3) == ["physical"]
    assert fields(age=9) == fields(age=82) == ["age"]


def test_skills_share_exactly_forty_points():
    with pytest.raises(ZodiakError, match="not 42: take away 2"):
        Character(combat=7)
    with pytest.raises(ZodiakError, match="not 39: add 1"):
        Character(combat=4)
    assert fields(combat=10, luck=0) == ["combat", "luck"]


@pytest.mark.parametrize(("level", "points"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3)])
def test_bands_give_aptitude_points_and_unarmed_damage(level, points):
    sheet = {"strength": level, "luck": 10 - level}
    assert Character(**sheet, strength_aptitudes=f"Climbing +{points}").unarmed_damage == points
    assert fields(**sheet, strength_aptitudes=f"Climbing +{points}, Swimming +1") == ["strength_aptitudes"]


def test_at_most_five_aptitudes_each_listed_once():
    assert fields(luck_aptitudes="a, b, c, d, e") == []
    assert fields(luck_aptitudes="a, b, c, d, e, f") == ["luck_aptitudes"]
    assert fields(combat_aptitudes="Escrime +1, fencing +1") == ["combat_aptitudes"]


@pytest.mark.parametrize(
    "typed", ["Escrime +2", "escrime 2", "FENCING+2", "Fencing (+2)", "Judo; Fencing : + 2"]
)
def test_aptitudes_are_read_in_both_languages(typed):
    assert Character(combat_aptitudes=typed).check("Combat", "fencing").ceiling == 7


@pytest.mark.parametrize("typed", ["Fencing -1", "Fencing −1", "+2", "Fencing +1 Judo +1", "Fencing +1.5"])
def test_an_aptitude_that_cannot_be_read_is_refused(typed):
    assert fields(combat_aptitudes=typed) == ["combat_aptitudes"]


def test_flaws_pay_for_advantages():
    assert fields(advantages="vif", flaws="myope") == []
    assert fields(advantages="vif, robuste", flaws="malentendant") == ["advantages"]
    assert fields(advantages="vive, robuste", flaws="Sourde") == []
    assert fields(advantages="green thumb", flaws="snores") == []
    assert fields(advantages="deaf", flaws="slow") == ["advantages"]
    assert fields(flaws="sourd, deaf") == ["flaws"]


def test_weapons_need_hands():
    assert fields(weapon="halberd", off_hand="buckler") == ["off_hand"]
    assert fields(weapon="bastard sword", flaws="manchot") == ["weapon"]
    assert fields(weapon="Épée courte", off_hand="round shield") == []


def test_every_broken_rule_is_reported_at_once():
    sheet = {"age": "old", "combat": 9, "will_aptitudes": "Tenacity +3", "advantages": "lucky", "colour": 1}
    assert fields(**sheet) == ["colour", "age", "luck", "will_aptitudes", "advantages"]


def test_tests_of_skill_health_and_sight():
    fencer = example("fencer")
    assert fencer.check("combat", "Fencing", bonus=1, difficulty=4).ceiling == 5
    assert [fencer.check("combat", aptitude).ceiling for aptitude in ("Brawling", "Judo", None)] == [6, 3, 6]
    assert (fencer.sight_check().ceiling, fencer.health_check("mental", modifier=-2).ceiling) == (11, 7)
    assert "11 physical, 9 mental" in fencer._repr_html_()


def test_coma_death_and_madness():
    assert [condition(level) for level in (1, 0, -2, -3)] == ["fit", "coma", "coma", "death"]
    assert (condition(5, 0), condition(0, 0)) == ("madness", "coma")


@pytest.mark.parametrize(("a", "b"), [(10, 10), (12, 8), (3, 11), (19, 1)])
def test_initiative_goes_to_the_higher_margin(a, b):
    gaps = [(a - x) - (b - y) for x, y in product(range(1, 11), repeat=2)]
    assert initiative(a, b).p("a") == F(sum(gap > 0 for gap in gaps), sum(gap != 0 for gap in gaps))


def test_a_failed_health_test_costs_its_margin():
    assert initiative_penalty(7).items() == [(0, F(7, 10)), (1, F(1, 10)), (2, F(1, 10)), (3, F(1, 10))]
    assert initiative_penalty(12).items() == [(0, 1)]


def test_madness_comes_after_a_sum_of_geometric_waits():
    assert shocks_to_madness(4).mean == F(10, 7) + F(10, 8) + F(10, 9) + 1
    assert shocks_to_madness(12, loss=20).mean == 10


@pytest.mark.parametrize(
    ("key", "effects"),
    [
        ("distance", {0: 0, 9: 0, 10: -1, 19: -1, 20: -2, 39: -3, 49: -4}),
        ("speed", {9: 0, 10: -1, 45: -4}),
        ("size", {"human": 0, "chien": -1, "horse": 1}),
        ("zone", {"trunk": -1, "limbs": -1, "arm": -2, "tête": -3, "forehead": -4}),
        ("cover", {"active": -1, "inactive": -2}),
        ("equipment", {2: 2}),
        ("conditions", {2: -2}),
        ("aptitude", {None: -3, 3: 3}),
    ],
)
def test_each_shooting_modifier(key, effects):
    assert {value: shot(7, **{key: value}).ceiling - 7 for value in effects} == effects


def test_a_zone_counts_in_place_of_the_size():
    assert [shot(7, size=size, zone="head").ceiling for size in ("dog", "human", "horse")] == [4, 4, 4]


def test_modifiers_add_up_and_the_table_ends_at_49_paces():
    assert shot(7, 2, equipment=1, distance=25, zone="head", cover="active").success == F(3, 10)
    with pytest.raises(ZodiakError, match="at most 49") as refusal:
        shot(7, distance=50)
    assert refusal.value.field == "distance"
