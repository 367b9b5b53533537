"""The D10 one-shot system, its Matrix, and the D6 chain of its missions."""

from zodiak.games.system_d10.checks import ceiling, check, opposed
from zodiak.games.system_d10.loading import load_turns
from zodiak.games.system_d10.volleys import volley

__all__ = ["ceiling", "check", "load_turns", "opposed", "volley"]
