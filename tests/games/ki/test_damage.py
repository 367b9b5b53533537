from fractions import Fraction

import icepool
import pytest

from zodiak import ZodiakError
from zodiak.games import ki

SHARES = [Fraction(1, 6), Fraction(1, 2), Fraction(1, 6), Fraction(1, 6)]


@pytest.mark.parametrize(
    ("circumstances", "results"),
    [
        ({}, [32, 128, 160, 192]),
        ({"element": "fire", "moustache": True}, [48, 192, 240, 288]),
        ({"element": "lightning", "wet": True}, [64, 256, 320, 384]),
        ({"element": "ice", "wet": True}, [64, 256, 320, 384]),
        ({"element": "wind", "burning": True}, [64, 256, 320, 384]),
        ({"element": "ice", "wet": True, "wet_partner": None}, [32, 128, 160, 192]),
        ({"element": "fire", "moustache": True, "wet": True, "wet_partner": "fire"}, [96, 384, 480, 576]),
        ({"element": "lightning", "burning": True, "moustache": True}, [32, 128, 160, 192]),
        ({"element": "wind", "wet": True}, [32, 128, 160, 192]),
        ({"wet": True, "burning": True, "moustache": True, "wet_partner": None}, [32, 128, 160, 192]),
    ],
)
def test_hadoken(circumstances, results):
    hadoken = ki.damage("2DN", level=16, handicap=4, **circumstances)
    assert hadoken.items() == list(zip(results, SHARES, strict=True))
    assert hadoken.method == "exact"


def test_the_hadoken_averages_128():
    assert ki.damage("2DN", level=16).mean == 128


@pytest.mark.parametrize("handicap", range(1, 7))
@pytest.mark.parametrize(("power", "unit"), [("3DN", 21), (" 3 dna ", 33), ("DN", 7)])
def test_every_handicap_agrees_with_icepool(handicap, power, unit):
    die = icepool.d6.map(dict.fromkeys(range(2, handicap), handicap)) * unit
    expected = [(outcome, die.probability(outcome)) for outcome in die.outcomes()]
    assert ki.damage(power, 7, handicap, target_level=11).items() == expected


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"power": "2d6"}, "power"),
        ({"power": "0DN"}, "power"),
        ({"power": "100DN"}, "power"),
        ({"power": 2}, "power"),
        ({"power": "2DNA"}, "target_level"),
        ({"level": 0}, "level"),
        ({"level": 1.5}, "level"),
        ({"handicap": 7}, "handicap"),
        ({"element": "plasma"}, "element"),
    ],
)
def test_bad_input_names_its_field(arguments, field):
    with pytest.raises(ZodiakError) as refusal:
        ki.damage(**{"power": "2DN", "level": 16, **arguments})
    assert refusal.value.field == field
