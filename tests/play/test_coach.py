from fractions import Fraction

import pytest

from tests.play.toys import Graph, Pig
from zodiak import Fight, ZodiakError, compare, d, plot, simulate, solve, sweep
from zodiak.games import marvel, zodiac
from zodiak.play import rank_moves, review


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", [Pig(8), zodiac.duel("d6", "2d2")], ids=["pig", "zodiac"])
def test_luck_and_mistakes_add_up_to_the_result_less_the_opening(game, seed):
    fight = Fight(game, seed, a="random", b="best").finish()
    found = review(fight, exact=True)
    assert found.opening == solve(game, exact=True).score
    assert found.result == {"a": 1, "b": 0, None: Fraction(1, 2)}[fight.winner]
    assert sum(found.luck.values()) + sum(found.mistakes.values()) == found.result - found.opening
    assert found.mistakes["b"] == 0
    assert found.mistakes["a"] == -sum(move.lost for move in found.moves)


def test_moves_are_ranked_and_a_bad_one_is_graded():
    game = Graph([("b", [1, 2, "a"]), ("roll", ["a", "b"]), ("roll", ["a", "b", "b"])])
    fight = Fight(game, 1)
    ranked = rank_moves(fight, exact=True)
    assert [(r.move, r.score) for r in ranked] == [(1, Fraction(2, 3)), (0, Fraction(1, 2)), (2, 0)]
    fight.play(0)
    (graded,) = review(fight, exact=True).moves
    assert (graded.lost, graded.grade, graded.better) == (Fraction(1, 6), "blunder", 1)


def test_a_simulation_repeats_with_its_seed_and_reports_what_it_stopped():
    assert simulate(Pig(), 200, seed=3).win == simulate(Pig(), 200, seed=3).win
    endless = simulate(Graph([("roll", [0, 0])]), 5, seed=1, most_steps=50)
    assert (endless.stopped, endless.draw) == (5, 1)
    assert "stopped unfinished" in repr(endless)


def test_sweeps_of_rolls_tests_and_games():
    rolls = sweep("{n}d6 >= {t}", n=[1, 2], t=[6, 12])
    assert (rolls[1, 6], rolls[2, 12], rolls[1, 12]) == (Fraction(1, 6), Fraction(1, 36), 0)
    assert plot(rolls).data[0].type == "heatmap"
    faits = sweep(lambda karma: marvel.karma_odds("Incredible", "yellow", karma=karma), karma=[10, 30])
    assert plot(faits).data[0].y == (0.5, 0.7)
    assert sweep(Pig, goal=[2])[2] == pytest.approx(6 / 7)


def test_a_variant_beside_the_original():
    assert compare("2d6", "d12").table().rows[1] == ("d12", "6.500", "13/2", "−0.500")
    with pytest.raises(ZodiakError, match="rolls with rolls"):
        compare(d(6), Pig(2))
