"""Ki techniques: the damage of a technique, a designer, and a duel on a square grid."""

from zodiak.games.ki.designer import Design, design
from zodiak.games.ki.duels import duel
from zodiak.games.ki.fighters import FIGHTERS, Fighter
from zodiak.games.ki.power import damage

__all__ = ["FIGHTERS", "Design", "Fighter", "damage", "design", "duel"]
