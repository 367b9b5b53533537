"""Marvel Super Heroes: FAITs, karma and the combat book. Unofficial."""

from zodiak.games.marvel import ruleset as _ruleset  # noqa: F401 - registers the duel
from zodiak.games.marvel.attacks import attack
from zodiak.games.marvel.blows import speed, throwing_range
from zodiak.games.marvel.game import duel
from zodiak.games.marvel.groups import area_throw, group_attack
from zodiak.games.marvel.heroes import CAPTAIN_AMERICA, SPIDER_MAN, THE_THING, Hero
from zodiak.games.marvel.karma import color_odds, karma_odds
from zodiak.games.marvel.materials import breaking
from zodiak.games.marvel.movement import climbing, crossing, fall, jump
from zodiak.games.marvel.plan import karma_plan
from zodiak.games.marvel.ranks import COLORS, RANKS, rank
from zodiak.games.marvel.recovery import dying, healing
from zodiak.games.marvel.strategy import karma_habits, karma_worth
from zodiak.games.marvel.tables import RESULTS_TABLE, UNIVERSAL_TABLE, ResultsTable, UniversalTable

__all__ = [
    "CAPTAIN_AMERICA",
    "COLORS",
    "RANKS",
    "RESULTS_TABLE",
    "SPIDER_MAN",
    "THE_THING",
    "UNIVERSAL_TABLE",
    "Hero",
    "ResultsTable",
    "UniversalTable",
    "area_throw",
    "attack",
    "breaking",
    "climbing",
    "color_odds",
    "crossing",
    "duel",
    "dying",
    "fall",
    "group_attack",
    "healing",
    "jump",
    "karma_habits",
    "karma_odds",
    "karma_plan",
    "karma_worth",
    "rank",
    "speed",
    "throwing_range",
]
