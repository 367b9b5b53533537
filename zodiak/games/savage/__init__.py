"""Savage Worlds, with house rules for hordes."""

from zodiak.games.savage.groups import group_kills
from zodiak.games.savage.traits import successes, trait

__all__ = ["group_kills", "successes", "trait"]
