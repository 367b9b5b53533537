"""Each light rule, and the rules of the round, on a set position."""

from itertools import combinations

from tests.games.zodiac.tables import hands, kinds, play, position, refused
from zodiak import Fight
from zodiak.games import zodiac
from zodiak.games.zodiac import Champion
from zodiak.play import End, Roll


def light(a, b, **options):
    return position(a, b, "light", **options)


def test_a_coin_then_one_roll_for_each_champion():
    fight = Fight(zodiac.duel(["2d6", "d8"], "d4"))
    assert fight.turn.side is None
    fight.roll([2])
    rolls = [fight.roll(faces).turn.side for faces in ([1, 5], [8], [3])]
    assert rolls == ["a", "a", "b"]
    assert (fight.round, fight.turn.side, hands(fight)) == (1, "b", ["5 1 |", "8 |", "3 |"])


def test_an_attack_removes_a_strictly_lower_die_from_either_zone():
    fight = light("4 1", "4 3 | 2")
    refused(fight, "strictly lower", "attack", 4, on=4)
    assert hands(play(fight, "attack", 4, on=3)) == ["1 | 4", "4 | 2"]
    fight.undo()
    assert hands(play(fight, "attack", 4, on=2)) == ["1 | 4", "4 3 |"]


def test_with_no_lower_die_and_no_sum_only_defence_is_legal():
    assert kinds(light("2 2", "5 2")) == {"defence"}


def test_a_combination_takes_two_dice_or_more_and_the_exact_sum():
    fight = light("3 2 1", "6 3 | 5")
    refused(fight, r"2 \+ 3 makes 5, not 6", "combination", 3, 2, on=6)
    refused(fight, "two dice or more", "combination", 3, on=3)
    assert hands(play(fight, "combination", 1, 2, 3, on=6)) == ["| 3 2 1", "3 | 5"]


def test_every_combination_of_a_team_is_offered_once():
    fight = light("3 2 1 1; 4 2 1; 2 2", "6 5 | 4")
    reserve = [die for hand in fight.state.hands[:3] for die in hand.reserve]
    sets = {tuple(sorted(dice)) for count in range(2, 10) for dice in combinations(reserve, count)}
    offered = [move.dice for move in fight.moves() if move.kind == "combination"]
    assert sorted(offered) == sorted(dice for dice in sets if sum(die.face for die in dice) in (4, 5, 6))


def test_teammates_share_a_combination_unless_lending_is_off():
    shared = {"by": ["A", "A2"], "on": 5}
    assert hands(play(light("2; 3", "6 5"), "combination", 2, 3, **shared)) == ["| 2", "| 3", "6 |"]
    refused(light("2; 3", "6 5", lending=False), "its own dice", "combination", 2, 3, **shared)
    refused(light("2 3", "6 5", combinations=False), "switched off", "combination", 2, 3, on=5)


def test_a_defence_rerolls_dice_of_one_champion_into_action():
    fight = light("5 2 1; 1", "6")
    refused(fight, "its own dice", "defence", 1, 1, by=["A", "A2"])
    refused(fight, "cannot pass", "defence", by="A")
    play(fight, "defence", 1, 2, by="A")
    assert isinstance(fight.turn, Roll) and fight.turn.side == "a"
    fight.roll([6, 3])
    assert (hands(fight), fight.turn.side) == (["5 | 6 3", "1 |", "6 |"], "b")


def test_without_rerolls_a_defence_lays_dice_down():
    assert hands(play(light("5 1", "6", rerolls=False), "defence", 1)) == ["5 | 1", "6 |"]


def test_only_dice_in_reserve_are_played():
    refused(light("1 | 6", "3"), "Only dice in RESERVE", "attack", 6, on=3)
    refused(light("3", "6"), "Only dice in RESERVE", "combination", 3, 3, on=6)


def test_sides_alternate_and_an_empty_reserve_is_skipped():
    refused(light("2", "6"), "choice is with A", "attack", 6, by="B", on=2)
    assert play(light("6 5", "| 4 3 2"), "attack", 6, on=4).turn.side == "a"
    assert light("| 6", "4").turn.side == "b"


def test_the_side_with_fewer_dice_starts_the_next_round():
    assert play(light("6", "| 4 3 2"), "attack", 6, on=4).state.opener == "a"
    assert play(light("6 | 1 1", "| 4 3 2", first="b"), "attack", 6, on=4).state.opener == "b"


def test_on_a_tie_the_side_that_did_not_start_does():
    for first, following in ("ab", "ba"):
        fight = play(light("6", "| 4 3", first=first, to_act="a"), "attack", 6, on=4)
        assert (fight.state.opener, hands(fight)) == (following, ["0 |", "0 |"])


def test_a_side_with_no_dice_loses_at_once():
    fight = play(light("6 5", "1"), "attack", 5, on=1)
    assert fight.turn == End("a", "knockout")
    assert fight.game.measures(fight.state) == {"Dice left to A": 2, "Dice left to B": 0}


def test_at_the_round_limit_dice_removed_decide_and_not_dice_left():
    def ending(b):
        game = zodiac.duel("2d6", "4d6", first="a", round_limit=1, position_a="6 | 1", position_b=b)
        return play(Fight(game), "attack", 6, on=1).turn

    assert ending("| 1 1 1 1") == End("a", "on points")
    fight = play(light("6 | 1 1", "| 1 1 1 1", round_limit=3, round=3), "attack", 6, on=1)
    assert fight.turn == End(None, "on points")


def test_interposition_is_off_by_default():
    assert hands(play(light("5 1", "2 1; 6"), "attack", 5, target="B", on=2)) == ["1 | 5", "1 |", "6 |"]


def test_an_interposed_die_is_lost_only_if_lower():
    def after(*reaction, **details):
        fight = play(light("5 1", "2 1; 6 5 4", interposition=True), "attack", 5, target="B", on=2)
        refused(fight, "another champion", "interpose", 1, by="B")
        # Interposing is not the side's turn.
        assert play(fight, *reaction, **details).turn.side == "b"
        return hands(fight)[1:]

    assert after("take") == ["1 |", "6 5 4 |"]
    assert after("interpose", 4, by="B2") == ["2 1 |", "6 5 |"]
    assert after("interpose", 5, by="B2") == ["2 1 |", "6 4 | 5"]
    assert after("interpose", 6, by="B2") == ["2 1 |", "5 4 | 6"]


def test_nobody_interposes_against_a_combination():
    fight = play(light("1 1", "2 1; 6", interposition=True), "combination", 1, 1, target="B", on=2)
    assert hands(fight)[1:] == ["1 |", "6 |"]


def test_a_champion_yields_on_its_named_die_only_under_the_option():
    def after(face, yielding):
        options = {"position_a": "6", "position_b": "d4:2 d20:3", "yielding": yielding}
        return play(Fight(zodiac.duel("d6", "Taurus", first="a", **options)), "attack", 6, on=face)

    assert after(2, True).winner == "a"
    assert after(2, True).story()[0].endswith("Taurus yields.")
    assert not after(3, True).over
    assert not after(2, False).over


def test_in_a_team_the_others_fight_on_after_one_yields():
    team = [Champion("T", "d4+d20", yields_on=4), "d8"]
    game = zodiac.duel("d6", team, first="a", yielding=True, position_a="6", position_b="2 19; 7")
    fight = play(Fight(game), "attack", 6, target="T", on=2)
    assert (hands(fight), game.removed_by(fight.state.hands, "a")) == (["| 6", "|", "7 |"], 2)
