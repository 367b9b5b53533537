"""The computer: its solution of a game, and its three levels of play."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from zodiak.core.errors import TooLarge, ZodiakError
from zodiak.core.language import N_, _
from zodiak.core.work import Progress, Resumable, Work, finish
from zodiak.play.game import Game, Solution
from zodiak.play.general import GeneralSolution
from zodiak.play.turns import Choice, End, Roll

LEVELS = {"best": N_("best"), "greedy": N_("greedy"), "random": N_("random")}
# One of the LEVELS, or a function from a state to a move.
Player = str | Callable[[Any], Any]
_SEARCH_STEPS = 6_000
_SEARCH_DEPTH = 30


def checked_game(game: object) -> Game[Any]:
    if not isinstance(game, Game):
        raise ZodiakError(_('Expected a game, such as zodiac.duel("3d6", "3d6").'))
    return game


def checked_player(player: Player) -> Player:
    if not callable(player) and (not isinstance(player, str) or player not in LEVELS):
        raise ZodiakError(
            _("Unknown level {level}: choose best, greedy or random.").format(level=repr(player))
        )
    return player


def solving(game: Game[Any], exact: bool = False) -> Work[Solution]:
    """The game's solution from its start. It is kept with the game, as is a refusal."""
    kept = checked_game(game).__dict__.setdefault("_solutions", {})
    if isinstance(kept.get(exact), str):
        raise TooLarge(kept[exact])
    try:
        if exact not in kept or kept[exact].broken:
            kept[exact] = Resumable(_solving_afresh(game, exact))
        solution: Solution = yield from kept[exact].waiting()
    except TooLarge as error:
        kept[exact] = str(error)
        raise
    return solution


def _solving_afresh(game: Game[Any], exact: bool) -> Work[Solution]:
    tuned = game.solver(exact)
    solution = GeneralSolution(game, exact) if tuned is None else (yield from tuned)
    yield from solution.settle(game.start())
    return solution


def solving_if_possible(game: Game[Any]) -> Work[Solution | None]:
    try:
        return (yield from solving(game))
    except TooLarge:
        return None


def advance(game: Game[Any], state: Any, roll: Roll, generator: Random) -> Any:
    return game.after_roll(state, roll.read(roll.throw(generator)))


def _rating(game: Game[Any], state: Any) -> float:
    turn = game.turn(state)
    return float(turn.score) if isinstance(turn, End) else game.rate(state)


def greedy_move(game: Game[Any], state: Any, choice: Choice, generator: Random) -> Any:
    if (move := game.greedy(state)) is not None:
        return move
    if len(choice.moves) == 1:
        return choice.moves[0]
    sign = 1 if choice.side == "a" else -1
    ratings = [sign * _rating(game, game.after_move(state, move)) for move in choice.moves]
    top = max(ratings)
    return generator.choice(
        [move for move, rating in zip(choice.moves, ratings, strict=True) if rating == top]
    )


def _searching(game: Game[Any], state: Any, choice: Choice, generator: Random) -> Work[Any]:
    """Successive halving: short greedy fights after each move, more of them for the promising ones."""
    sign = 1 if choice.side == "a" else -1
    following = [game.after_move(state, move) for move in choice.moves]
    alive = sorted(range(len(following)), key=lambda i: -sign * _rating(game, following[i]))[:16]
    totals = dict.fromkeys(alive, 0.0)
    stages = (len(alive) - 1).bit_length()
    for stage in range(stages):
        for _trial in range(max(1, _SEARCH_STEPS // (stages * len(alive) * _SEARCH_DEPTH))):
            # Every move meets the same dice, so that luck cancels in the comparison.
            seed = generator.getrandbits(32)
            for index in alive:
                totals[index] += sign * _playout(game, following[index], Random(seed))
                yield Progress(N_("Thinking"), stage, stages)
        alive = sorted(alive, key=lambda i: -totals[i])[: (len(alive) + 1) // 2]
    return choice.moves[alive[0]]


def _playout(game: Game[Any], state: Any, generator: Random) -> float:
    for _step in range(_SEARCH_DEPTH):
        turn = game.turn(state)
        if isinstance(turn, End):
            break
        if isinstance(turn, Roll):
            state = advance(game, state, turn, generator)
        else:
            state = game.after_move(state, greedy_move(game, state, turn, generator))
    return _rating(game, state)


def choosing(game: Game[Any], state: Any, choice: Choice, player: Player, generator: Random) -> Work[Any]:
    """The move of a player. "best" is solved where the game can be, and searched where it cannot."""
    # Greedy comes first because a game may list its moves only when they are counted.
    if player == "greedy":
        return greedy_move(game, state, choice, generator)
    if len(choice.moves) == 1:
        return choice.moves[0]
    if callable(player):
        if (move := player(state)) not in choice.moves:
            raise ZodiakError(game.why_illegal(state, move))
        return move
    if player == "random":
        return generator.choice(choice.moves)
    if solution := (yield from solving_if_possible(game)):
        # A solution may cover the start of each round, and yet refuse one large position.
        with suppress(TooLarge):
            yield from solution.settle(state)
            return solution.best(state)
    return (yield from game.search(state, generator) or _searching(game, state, choice, generator))


def solution_of(game: Game[Any], exact: bool = False) -> Solution:
    return finish(solving(game, exact), progress=True)
