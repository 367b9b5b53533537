"""A guess at a team's score between rounds, from the solved duels between its champions and the enemy's.

Only the duels shipped with the kit are read, never the cache, so that play is the same on every machine.
"""

from __future__ import annotations

from functools import lru_cache
from math import exp, log, sqrt
from typing import TYPE_CHECKING

from zodiak.games.zodiac.state import State
from zodiak.play.turns import Side

if TYPE_CHECKING:
    from zodiak.games.zodiac.game import ZodiacGame
    from zodiak.games.zodiac.solver.starts import Starts

Sizes = tuple[int, ...]
# The shipped line duels have this length and this many rounds.
_LENGTH, _ROUNDS = 8, 10
# An edge is the logarithm of the odds. A champion's last die is worth about this much of one.
_LAST_DIE = 1.2


@lru_cache(maxsize=64)
def _shipped(a: Sizes, b: Sizes, line: bool) -> Starts | None:
    from zodiak.games.zodiac.solver import store
    from zodiak.games.zodiac.solver.problem import Kind, Problem, Switches

    builds = tuple(map(Kind, a)), tuple(map(Kind, b))
    found = store.read(Problem(builds, Switches(_LENGTH * line), _ROUNDS if line else None), store.SHIPPED)
    return found if found and found.complete else None


def _guessed(a: Sizes, b: Sizes, line: bool) -> float:
    """For a duel that is not shipped. On a board, the number of dice counts for more than their size."""
    power = 0.4 if line else 1.0
    return 2.3 * log(sum(sides**power for sides in a) / sum(sides**power for sides in b))


@lru_cache(maxsize=1 << 14)
def duel_edge(
    builds: tuple[Sizes, Sizes], a: Sizes, b: Sizes, opener: Side, left: int, distance: int
) -> float:
    """A's edge with the dice `a` against `b`, and `left` rounds to go. Light duels have no `distance`."""
    if not a or not b:
        last = a or builds[0][:1], b or builds[1][:1]
        step = _LAST_DIE * (bool(a) - bool(b))
        return step + duel_edge(builds, *last, opener, left, distance) if step else 0.0
    if (starts := _shipped(*builds, distance > 0)) is None:
        return _guessed(a, b, distance > 0)
    from zodiak.games.zodiac.solver.problem import Kind

    worths = starts.before(left, int(opener == "b"), tuple(map(Kind, a)), tuple(map(Kind, b)))
    lead = max(-0.995, min(0.995, worths[max(0, distance - 1)][0]))
    return log((1 + lead) / (1 - lead))


def score(game: ZodiacGame, state: State) -> float:
    """For side A. Faces are ignored: the position is judged as if a round were about to begin."""
    left = min(_ROUNDS, game.rules.round_limit - state.round + 1) if game.rules.round_limit else _ROUNDS
    armies = [tuple(sorted([die.sides for die in hand.dice])) for hand in state.hands]
    edges = []
    for a in game.teams["a"]:
        for b in game.teams["b"]:
            distance = 0
            if game.arena:
                facing = armies[a] and armies[b]
                distance = min(_LENGTH, game.arena.distance(state.places, a, b)) if facing else _LENGTH // 2
            builds = game.champions[a].sizes, game.champions[b].sizes
            edges.append(duel_edge(builds, armies[a], armies[b], state.opener, left, distance))
    # An edge that holds in many pairings is surer than in one.
    edge = sum(edges) / len(edges) * sqrt(len(armies) / 2)
    return 1 / (1 + exp(-edge))
