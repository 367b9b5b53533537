"""Exact odds and step-by-step fights for dice games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from zodiak.core.errors import ZodiakError
from zodiak.core.language import set_language
from zodiak.dice import Dist, chain, d, draw, highest, joint, lowest, odds, pool

if TYPE_CHECKING:
    from zodiak.play import Fight, simulate, solve

# Imported on first use, so that a question about dice does not wait for the rest.
_HOMES = {"Fight": "play", "simulate": "play", "solve": "play"}

__all__ = [
    "Dist",
    "Fight",
    "ZodiakError",
    "chain",
    "d",
    "draw",
    "highest",
    "joint",
    "lowest",
    "odds",
    "pool",
    "set_language",
    "simulate",
    "solve",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'zodiak' has no attribute {name!r}")
    return getattr(import_module(f"zodiak.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
