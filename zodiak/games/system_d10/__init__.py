"""The D10 one-shot system, its Matrix, and the D6 chain of its missions."""

from zodiak.games.system_d10 import forms  # noqa: F401 (importing it registers the rulesets)
from zodiak.games.system_d10.characters import Character, broken_rules
from zodiak.games.system_d10.checks import ceiling, check, opposed
from zodiak.games.system_d10.duels import duel
from zodiak.games.system_d10.examples import example
from zodiak.games.system_d10.health import condition, initiative, initiative_penalty, shocks_to_madness
from zodiak.games.system_d10.intrusions import intrusion
from zodiak.games.system_d10.loading import load_turns
from zodiak.games.system_d10.loadouts import best_loadouts, break_in
from zodiak.games.system_d10.melee import exchanges
from zodiak.games.system_d10.navigators import Navigator, action
from zodiak.games.system_d10.programs import Program, program, program_table
from zodiak.games.system_d10.servers import Server
from zodiak.games.system_d10.shields import shield_life
from zodiak.games.system_d10.shooting import shot
from zodiak.games.system_d10.volleys import volley
from zodiak.games.system_d10.weapons import weapon_table

__all__ = [
    "Character",
    "Navigator",
    "Program",
    "Server",
    "action",
    "best_loadouts",
    "break_in",
    "broken_rules",
    "ceiling",
    "check",
    "condition",
    "duel",
    "example",
    "exchanges",
    "initiative",
    "initiative_penalty",
    "intrusion",
    "load_turns",
    "opposed",
    "program",
    "program_table",
    "shield_life",
    "shocks_to_madness",
    "shot",
    "volley",
    "weapon_table",
]
