"""Each tactical rule on a set position of the line."""

import pytest

from tests.games.zodiac.tables import hands, kinds, places, play, position, refused
from zodiak.games import zodiac


def test_sides_start_seven_apart_with_ten_rounds():
    game = zodiac.duel("4d6", "4d6", "tactical")
    assert (game.start().places, game.rules.round_limit) == ((7,), 10)


def test_a_move_goes_up_to_its_face_and_stops_at_the_ends():
    assert places(position("2", "6", distance=4), "move") == set("23456")
    assert places(position("6", "6", distance=4), "move") == set("12345678")
    refused(position("2", "6", distance=4), "at most its face, and this takes 3", "move", 2, to=1)
    refused(position("6", "6", distance=4), "stay in the arena", "move", 6, to=9)


def test_the_distance_carries_over_to_the_next_round():
    fight = play(position("2", "| 6", distance=4), "move", 2, to=6)
    assert (fight.state.round, fight.state.places) == (2, (6,))


def test_an_enemy_in_contact_with_as_many_reserve_dice_pins():
    pinned = position("6 5", "1 1", distance=1)
    assert places(pinned, "move") == {"1"}
    refused(pinned, "A is pinned", "move", 6, to=3)
    assert pinned.scene().cards[0].tags == ("Pinned",)
    # Dice are counted before spending, and only those in RESERVE.
    assert "7" in places(position("6 5", "1 | 1 1 1", distance=1), "move")
    assert "7" in places(position("6 5", "1 1", distance=2), "move")
    assert "7" in places(position("6 5", "1 1", distance=1, pinning=False), "move")


def test_a_pinned_champion_still_attacks_and_pushes():
    fight = play(position("6 5", "1 1", distance=1), "attack", 6)
    assert play(play(fight, "partial block", 1), "push", 5).state.places == (6,)


def test_concentration_rerolls_into_action():
    fight = play(position("6 2 1", "3"), "concentrate", 1, 2)
    fight.roll([4, 4])
    assert (hands(fight), fight.turn.side) == (["6 | 4 4", "3 |"], "b")


def test_a_plain_attack_and_a_chain_need_contact():
    fight = position("3 2", "5 1", distance=2)
    refused(fight, "needs contact", "attack", 3)
    refused(fight, "needs contact", "chain", 3, 2, on=5)


def test_a_charge_needs_one_less_than_the_distance_and_a_projectile_all_of_it():
    fight = position("4 3 2", "1", distance=4)
    refused(fight, "at most its face", "charge", 2, 4)
    refused(fight, "range die must be at least the distance", "projectile", 3, 4)
    assert play(fight, "charge", 3, 2).state.places == (1,)
    fight.undo()
    assert play(fight, "projectile", 4, 2).state.places == (4,)
    assert hands(fight)[0] == "3 | 4 2"


def test_charges_and_projectiles_are_legal_at_contact_even_when_pinned():
    assert {"attack", "charge", "projectile"} <= kinds(position("2 1", "6 6", distance=1))


def test_an_attack_with_no_lower_die_is_legal_and_removes_nothing():
    fight = play(play(position("2 1", "6 3", distance=1), "attack", 2), "take")
    assert (hands(fight), fight.turn.side) == (["1 | 2", "6 3 |"], "b")


def attacked(a="4", b="6 4 2 | 3", **options):
    return play(position(a, b, **{"distance": 1, **options}), "attack", 4)


def test_taking_it_the_attacker_must_remove_a_lower_die_and_picks_which():
    fight = play(attacked(), "take")
    assert fight.turn.side == "a"
    assert sorted(move.victim.die.face for move in fight.moves()) == [2, 3]
    refused(fight, "strictly lower", "remove", on=4)
    assert hands(play(fight, "remove", on=3))[1] == "6 4 2 |"


def test_a_partial_block_loses_a_lower_reserve_die_and_counts_as_removed():
    fight = attacked()
    refused(fight, "lower than the attack", "partial block", 4)
    refused(fight, "Only dice in RESERVE", "partial block", 3)
    assert hands(play(fight, "partial block", 2))[1] == "6 4 | 3"
    assert fight.game.removed_by(fight.state.hands, "a") == 1


def test_a_full_block_spends_an_equal_die_and_does_not_use_the_turn():
    fight = attacked("4 | 1")
    refused(fight, "equal to the attack", "full block", 6)
    assert (hands(play(fight, "full block", 4))[1], fight.turn.side) == ("6 2 | 4 3", "b")


def test_counters_chain_and_the_turn_then_passes_from_the_first_attacker():
    fight = attacked("6 4 1", "5 4 2")
    refused(fight, "higher than the attack", "counter", 4)
    refused(fight, "takes no second die", "counter projectile", 2, 5)
    play(play(play(fight, "counter", 5), "counter", 6), "take")
    play(fight, "remove", on=5)
    assert (hands(fight), fight.turn.side, fight.state.phase) == (["1 | 6 4", "4 2 |"], "b", "act")


def test_a_counter_may_remove_the_die_that_attacked():
    fight = play(play(play(attacked("4", "5"), "counter", 5), "take"), "remove", on=4)
    assert fight.winner == "b"


def shot(b):
    return play(position("6 3 1", b, distance=4), "projectile", 6, 3)


def test_from_afar_a_bare_counter_only_cancels():
    fight = play(shot("5 2"), "counter", 5)
    assert (hands(fight), fight.state.phase, fight.turn.side) == (["1 | 6 3", "2 | 5"], "act", "b")


def test_from_afar_a_counter_threatens_with_a_second_die():
    refused(shot("5 3"), "range die", "counter projectile", 3, 5)
    refused(shot("5 2"), "at most its face", "counter charge", 2, 5)
    charged, fired = play(shot("5 3"), "counter charge", 3, 5), play(shot("5 4"), "counter projectile", 4, 5)
    assert (charged.state.places, fired.state.places) == ((1,), (4,))
    assert kinds(charged) == kinds(fired) == {"take", "partial_block"}


def test_a_chain_allows_no_reaction_and_may_be_followed_by_a_push():
    fight = play(position("3 2 1", "6 5", distance=1), "chain", 2, 3, on=5)
    assert (hands(fight)[1], fight.turn.side, kinds(fight)) == ("6 |", "a", {"push", "stop"})


def test_a_push_goes_exactly_its_face_unless_the_line_ends():
    fight = play(attacked("4 3"), "full block", 4)
    refused(fight, "straight back", "push", 3, to=3)
    assert play(fight, "push", 3).state.places == (4,)
    far = play(play(position("6 5 3", "3", distance=6), "projectile", 6, 3), "full block", 3)
    assert play(far, "push", 5).state.places == (8,)


@pytest.mark.parametrize(
    ("b", "reaction", "pushes"),
    [
        ("6 | 4", ("take",), True),
        ("6 | 5", ("take",), False),
        ("6 2", ("partial block", 2), True),
        ("6 4", ("full block", 4), True),
    ],
)
def test_a_push_needs_a_die_no_higher_when_the_attack_was_declared(b, reaction, pushes):
    assert (play(attacked("4 3", b), *reaction).state.phase == "push") == pushes


def test_no_push_after_any_counter():
    fight = play(play(attacked("5 4 3", "5 2 1"), "counter", 5), "full block", 5)
    assert fight.state.phase == "act"
    refused(fight, "nobody countered", "push", 2)


@pytest.mark.parametrize(
    ("switch", "kind"),
    [("charges", "charge"), ("projectiles", "projectile"), ("chains", "chain"), ("rerolls", "concentrate")],
)
def test_an_action_can_be_switched_off(switch, kind):
    usual, changed = (kinds(position("3 2", "5", distance=1, **{switch: on})) for on in (True, False))
    assert usual - changed == {kind}


@pytest.mark.parametrize("kind", ["partial_block", "full_block", "counter"])
def test_a_reaction_can_be_switched_off(kind):
    assert kinds(attacked()) - kinds(attacked(**{kind + "s": False})) == {kind}


def test_pushes_can_be_switched_off():
    assert play(attacked("4 3", pushes=False), "full block", 4).state.phase == "act"
    assert play(position("3 2 1", "6 5", distance=1, pushes=False), "chain", 2, 3, on=5).turn.side == "b"
