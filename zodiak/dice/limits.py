"""How much the engine takes on. Costs are estimated before the work, so that refusals are quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from zodiak.core.errors import TooLarge
from zodiak.core.language import _

LENGTH = 1_000
NESTING = 30
DICE = 1_000_000
SIDES = 100_000
OUTCOMES = 1_000_000
# All the weights of one exact distribution: 125 MB.
BITS = 1_000_000_000
# A step is one operation on a small integer, about a tenth of a microsecond.
STEPS = 100_000_000
# How far from its lowest value an unbounded roll can be asked about.
REACH = 1_000_000

_spent: ContextVar[list[float] | None] = ContextVar("spent", default=None)


@contextmanager
def shared_budget() -> Iterator[None]:
    """Count all the work inside as one, so that many affordable parts cannot add up to hours."""
    token = _spent.set([0.0])
    try:
        yield
    finally:
        _spent.reset(token)


def affordable(steps: float, outcomes: float = 0, bits: float = 0) -> bool:
    return steps <= STEPS and outcomes <= OUTCOMES and outcomes * bits <= BITS


def afford(steps: float, outcomes: float = 0, bits: float = 0) -> None:
    """Refuse work of so many steps, or a result of so many outcomes of `bits` each."""
    spent = _spent.get()
    if spent is not None and steps <= STEPS:
        spent[0] += steps
    if not affordable(steps, outcomes, bits) or (spent is not None and spent[0] > 3 * STEPS):
        raise TooLarge(
            _(
                "This roll is too large to work out exactly. Use fewer or smaller dice, "
                "or a plain sum such as 100000d6, which is done numerically."
            )
        )
