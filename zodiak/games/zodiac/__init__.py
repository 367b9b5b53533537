"""Les Chevaliers du Zodiaque: champions whose dice are both their life and their energy."""

from dataclasses import replace

from zodiak.games.zodiac.champions import EXAMPLES, Champion
from zodiak.games.zodiac.examples import example, replays
from zodiak.games.zodiac.lab import balance, builds
from zodiak.games.zodiac.naming import move
from zodiak.games.zodiac.setups import RULESETS, duel
from zodiak.play.rulesets import register

__all__ = ["EXAMPLES", "Champion", "balance", "builds", "duel", "example", "move"]

for _rules, _ruleset in RULESETS.items():
    register(replace(_ruleset, replays=replays(_rules)))
