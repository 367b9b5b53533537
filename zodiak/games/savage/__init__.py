"""Savage Worlds, with Sean Patrick Fannon's house rules for hordes. Unofficial."""

from zodiak.games.savage import sheets as _sheets  # noqa: F401  (registers the two fights)
from zodiak.games.savage.balance import horde_odds, shortcut
from zodiak.games.savage.blows import damage, group_attack, recovery, strike, wounds
from zodiak.games.savage.champions import Extras, WildCard
from zodiak.games.savage.duels import duel
from zodiak.games.savage.examples import DIRK, OGRE, RATZINS
from zodiak.games.savage.groups import group_kills
from zodiak.games.savage.hordes import horde
from zodiak.games.savage.initiatives import initiative
from zodiak.games.savage.lines import stat_line
from zodiak.games.savage.traits import successes, trait

__all__ = [
    "DIRK",
    "OGRE",
    "RATZINS",
    "Extras",
    "WildCard",
    "damage",
    "duel",
    "group_attack",
    "group_kills",
    "horde",
    "horde_odds",
    "initiative",
    "recovery",
    "shortcut",
    "stat_line",
    "strike",
    "successes",
    "trait",
    "wounds",
]
