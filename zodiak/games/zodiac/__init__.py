"""Les Chevaliers du Zodiaque: champions whose dice are both their life and their energy."""

from zodiak.games.zodiac.champions import EXAMPLES, Champion
from zodiak.games.zodiac.setups import LIGHT_RULESET, TACTICAL_RULESET, duel
from zodiak.play.rulesets import register

__all__ = ["EXAMPLES", "Champion", "duel"]

register(LIGHT_RULESET)
register(TACTICAL_RULESET)
