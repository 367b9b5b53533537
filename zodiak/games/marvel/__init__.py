"""Marvel Super Heroes: FAITs, karma and the combat book. Unofficial."""

from zodiak.games.marvel.karma import color_odds, karma_odds
from zodiak.games.marvel.plan import karma_plan
from zodiak.games.marvel.ranks import COLORS, RANKS, rank
from zodiak.games.marvel.tables import RESULTS_TABLE, UNIVERSAL_TABLE, ResultsTable, UniversalTable

__all__ = [
    "COLORS",
    "RANKS",
    "RESULTS_TABLE",
    "UNIVERSAL_TABLE",
    "ResultsTable",
    "UniversalTable",
    "color_odds",
    "karma_odds",
    "karma_plan",
    "rank",
]
