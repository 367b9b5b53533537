"""The rule text's examples, move for move."""

import pytest

from tests.games.zodiac.tables import hands
from zodiak import Fight, ZodiakError
from zodiak.games import zodiac
from zodiak.play import rank_moves, review
from zodiak.play.rulesets import ruleset


def test_the_nine_assaults():
    fight = zodiac.example("nine assaults")
    assert [line for line in fight.story() if " rolls " not in line] == [
        "Pegasus combines 3 + 3 and removes Leo’s 6 in RESERVE.",
        "Taurus combines 1 + 2 and removes Pegasus’s 3 in RESERVE.",
        "Phoenix combines 2 + 4 and removes Cancer’s 6 in RESERVE.",
        "Leo combines 3 + 1 from Taurus and removes Phoenix’s 4 in RESERVE.",
        "Andromeda attacks Taurus’s 1 in ACTION with 3. The die is lost.",
        "Cancer attacks Phoenix’s 2 in ACTION with 3. The die is lost.",
        "Andromeda attacks Taurus’s 1 in ACTION with 3. The die is lost.",
        "Cancer defends, and picks up 3.",
        "Cancer rerolls and gets 6.",
        "Andromeda attacks Taurus’s 2 in ACTION with 3. The die is lost. Taurus is out.",
        "Leo defends, and picks up 2.",
        "Leo rerolls and gets 2. The round is over, and Team Leo starts the next.",
    ]
    assert [len(hand.dice) for hand in fight.state.hands] == [2, 1, 3, 2, 0, 2]
    assert fight.state.opener == "b"


def test_the_meteors():
    fight = zodiac.example("meteors")
    assert [event.after.places for event in fight.log] == [(1,), (6,), (2,), (1,)]
    assert hands(fight) == ["| 5 2 2 2", "| 4 4 4"]


@pytest.mark.parametrize(
    ("line", "tally", "left", "distance"),
    [
        ("worst", (1, 0), ["| 3 3", "3 | 3 3 2"], 1),
        ("fair", (1, 1), ["3 | 3", "3 | 3 2"], 1),
        ("best", (0, 0), ["| 5 3 3", "3 3 2 | 3"], 6),
    ],
)
def test_the_three_lines_for_taurus(line, tally, left, distance):
    fight = zodiac.example(f"taurus {line}")
    game, before, after = fight.game, fight.game.start().hands, fight.state.hands
    assert tuple(game.removed_by(after, side) - game.removed_by(before, side) for side in "ba") == tally
    assert (hands(fight), fight.state.places) == (left, (distance,))


def test_the_arena_can_load_and_share_every_example():
    fights = [play() for name in ("zodiac", "zodiac-tactical") for play in ruleset(name).replays.values()]
    assert [fight.game.id for fight in fights] == ["zodiac"] + ["zodiac-tactical"] * 5
    assert all(Fight.from_text(fight.share_code()).state == fight.state for fight in fights)


def test_an_example_takes_options_and_an_unknown_one_is_refused():
    assert zodiac.example("taurus best", distance=3, round=9).state.round == 9
    with pytest.raises(ZodiakError, match="nine assaults"):
        zodiac.example("virgo")


def score(name, **options):
    return review(zodiac.example(name, **options)).result


def to_next_round(fight):
    while fight.state.phase != "roll":
        fight.step()
    return [len(hand.dice) for hand in fight.state.hands], fight.state.places[0]


@pytest.mark.parametrize(
    ("distance", "number"),
    [(4, 2), *(pytest.param(*guess, marks=pytest.mark.slow) for guess in [(4, 5), (4, 9), (3, 2), (2, 2)])],
)
def test_the_article_ranks_the_trade_above_the_push(distance, number):
    worst, fair, best = (
        score(f"taurus {n}", distance=distance, round=number) for n in ("worst", "fair", "best")
    )
    assert worst < best < fair


@pytest.mark.slow
def test_what_the_article_says_of_the_moves():
    first, second, *_others = rank_moves(fight := zodiac.example("taurus"))
    assert first.move == zodiac.move(fight, "charge", 3, 5) and second.lost > 0.01
    assert to_next_round(zodiac.example("taurus fair")) == ([2, 3], 1)
    assert to_next_round(zodiac.example("taurus best")) == ([3, 4], 8)
    closer = zodiac.example("taurus", distance=3)
    assert to_next_round(closer)[0] == [3, 3]
    assert closer.log[0].move == zodiac.move(zodiac.example("taurus", distance=3), "projectile", 3, 5)
    assert [move.grade for move in review(zodiac.example("meteors")).moves[:2]] == ["best", "blunder"]
