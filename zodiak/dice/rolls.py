"""A die, and several rolls made into one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from zodiak.dice import algebra, modifiers
from zodiak.dice.dist import Dist, comparable, law_of, wrap
from zodiak.dice.laws import constant


def d(sides: int) -> Dist:
    """A fair die numbered from 1."""
    return wrap(modifiers.fair(sides), f"d{sides}")


def highest(*rolls: object) -> Dist:
    """The highest of several rolls or numbers."""
    return _extreme(rolls, top=True)


def lowest(*rolls: object) -> Dist:
    """The lowest of several rolls or numbers."""
    return _extreme(rolls, top=False)


def _extreme(rolls: Sequence[object], top: bool) -> Dist:
    with comparable():
        return wrap(reduce(lambda a, b: algebra.extreme(a, b, top), map(law_of, rolls)))


def joint(*rolls: object) -> Dist:
    """Separate rolls as one distribution of tuples."""
    law = constant(())
    for roll in rolls:
        law = algebra.pairwise(lambda before, result: (*before, result), law, law_of(roll))
    return wrap(law)
