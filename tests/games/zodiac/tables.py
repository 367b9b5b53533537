"""Positions set up by hand, and short ways to play and read them."""

import pytest

from zodiak import Fight, ZodiakError
from zodiak.games import zodiac
from zodiak.games.zodiac import Champion


def position(a, b, rules="tactical", *, dice="4d6", **options):
    """A to act. The champions are A, A2, A3… and B, B2, B3…"""

    def team(side, text):
        return [Champion(f"{side}{rank + 1 if rank else ''}", dice) for rank in range(text.count(";") + 1)]

    options = {"first": "a", "position_a": a, "position_b": b, **options}
    return Fight(zodiac.duel(team("A", a), team("B", b), rules, **options), seed=0)


def play(fight, kind, *dice, **details):
    fight.play(zodiac.move(fight, kind, *dice, **details))
    return fight


def refused(fight, reason, kind, *dice, **details):
    move, state, log = zodiac.move(fight, kind, *dice, **details), fight.state, fight.log
    with pytest.raises(ZodiakError, match=reason):
        fight.play(move)
    assert (fight.state, fight.log) == (state, log)


def hands(fight):
    """Each champion as "RESERVE | ACTION", highest face first; 0 is a die not yet rolled."""
    return [
        " | ".join(" ".join(str(die.face) for die in reversed(zone)) for zone in hand).strip()
        for hand in fight.state.hands
    ]


def kinds(fight):
    return {move.kind for move in fight.moves()}


def cells(fight):
    return [fight.game.arena.name(cell) if cell >= 0 else None for cell in fight.state.places]


def places(fight, kind):
    return {fight.game.arena.name(move.place) for move in fight.moves() if move.kind == kind}
