"""Ki techniques: the damage of a technique, a designer, and a duel on a square grid."""

from zodiak.games.ki.power import damage

__all__ = ["damage"]
