"""How long a program takes to load."""

from __future__ import annotations

from zodiak.core.errors import ZodiakError
from zodiak.core.language import NP_, _
from zodiak.core.numbers import whole
from zodiak.dice import Dist, chain, d, lowest

MOST_CAPACITY = 12
MOST_MASS = 120
TURNS = NP_("d10", "Turns")


def load_turns(mass: int, die: int, capacity: int) -> Dist:
    """The turns until all of `mass` is in, when each turn brings the lower of the die and `capacity`."""
    total, sides = whole(mass, "mass", 0, MOST_MASS), whole(die, "die", 2, 12)
    if not whole(capacity, "capacity", 0, MOST_CAPACITY):
        raise ZodiakError(_("At capacity 0 the network is down: the program never loads."), field="capacity")
    flow = lowest(d(sides), capacity)
    process = chain(total, lambda left: flow.map(lambda got: max(0, left - got)), until=lambda left: not left)
    return process.duration.named(TURNS)
