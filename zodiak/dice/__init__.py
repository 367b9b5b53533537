"""Exact odds for dice: distributions, pools, notation, house rules and repeating processes."""

from zodiak.dice.chains import NEVER, Chain, chain
from zodiak.dice.dist import Dist
from zodiak.dice.house_rules import exact
from zodiak.dice.notation import odds, pool
from zodiak.dice.parser import NotationError
from zodiak.dice.pools import Pool, draw
from zodiak.dice.rolls import d, highest, joint, lowest

__all__ = [
    "NEVER",
    "Chain",
    "Dist",
    "NotationError",
    "Pool",
    "chain",
    "d",
    "draw",
    "exact",
    "highest",
    "joint",
    "lowest",
    "odds",
    "pool",
]
