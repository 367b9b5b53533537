"""`solve`: the odds of a fight under best play."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import Any

from zodiak.core.errors import TooLarge, ZodiakError
from zodiak.core.language import _
from zodiak.core.numbers import Number
from zodiak.core.work import Work, finish
from zodiak.dice import Chain
from zodiak.dice.chains import STATES
from zodiak.play.game import Game, Solution
from zodiak.play.outcome import Course, Outcome
from zodiak.play.players import checked_game, solution_of
from zodiak.play.simulation import describe_players, simulating
from zodiak.play.turns import Choice, End, Side, Turn

Policy = Callable[[Any], Any]
_FIGHTS = 10_000


def solve(
    game: Game[Any], *, exact: bool = False, a: Policy | None = None, b: Policy | None = None
) -> Outcome:
    """The odds under best play: in floats with a bound, or with `exact` in Fractions.

    `a` or `b` ties a side to a function from state to move; the other plays its best against that.
    """
    if any(policy is not None and not callable(policy) for policy in (a, b)):
        raise ZodiakError(_("To solve, a side's policy must be a function. For levels, use simulate()."))
    solved = _Tied(checked_game(game), {"a": a, "b": b}) if a or b else game
    solution, start = solution_of(solved, bool(exact)), game.start()

    def course() -> Course:
        try:
            return finish(following(solved, solution, start), progress=True)
        except TooLarge:
            best = solution.best
            return finish(simulating(solved, start, _FIGHTS, 0, best, best), progress=True)._course

    play = describe_players(a or "best", b or "best")
    return Outcome(game, solution.chances(start), solution.method, solution.error, course, play=play)


def following(game: Game[Any], solution: Solution, start: Any, most: int = STATES) -> Work[Course]:
    """Follow best play from `start`, through at most `most` positions."""
    exact = solution.method == "exact"

    def successors(state: Any) -> list[tuple[Hashable, Number]]:
        turn = game.turn(state)
        if isinstance(turn, End):
            return []
        if isinstance(turn, Choice):
            move = solution.best(state) if len(turn.moves) > 1 else turn.moves[0]
            return [(game.after_move(state, move), Fraction(1) if exact else 1.0)]
        return [
            (game.after_roll(state, r), chance)
            for r, chance in (turn.chances if exact else turn.float_chances)
        ]

    chain = yield from Chain.exploring(
        start, successors, game.opens_round, exact=exact, error=solution.error, most=most
    )
    return Course(chain.endings, lambda: chain.duration)


class _Tied(Game[Any]):
    """A game in which some sides have only the move that their policy gives."""

    def __init__(self, game: Game[Any], policies: Mapping[Side, Policy | None]) -> None:
        self.game, self.policies = game, policies

    def start(self) -> Any:
        return self.game.start()

    def turn(self, state: Any) -> Turn:
        turn = self.game.turn(state)
        if not isinstance(turn, Choice) or len(turn.moves) == 1 or not (policy := self.policies[turn.side]):
            return turn
        if (move := policy(state)) not in turn.moves:
            raise ZodiakError(self.game.why_illegal(state, move))
        return Choice(turn.side, (move,))

    def after_roll(self, state: Any, reading: Any) -> Any:
        return self.game.after_roll(state, reading)

    def after_move(self, state: Any, move: Any) -> Any:
        return self.game.after_move(state, move)

    def opens_round(self, state: Any) -> bool:
        return self.game.opens_round(state)
