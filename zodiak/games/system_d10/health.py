"""Health: its split, the effect of age, and what losing it does."""

from __future__ import annotations

from zodiak.core.errors import ZodiakError
from zodiak.core.language import NP_, _
from zodiak.core.numbers import whole
from zodiak.dice import Dist, chain, d
from zodiak.games.system_d10.checks import MOST_CEILING, check, checked_flag, shortfall

HEALTH = 20
YOUNGEST, OLDEST = 10, 81
DEATH_LEVEL = -3

FIT = NP_("d10", "fit")
MADNESS = NP_("d10", "madness")
COMA = NP_("d10", "coma")
DEATH = NP_("d10", "death")


def age_shift(age: int) -> int:
    """What age adds to physical Health and takes from mental Health. The last band runs from 70 to 81."""
    return 4 - min(age // 10, 7)


def _level(value: object, name: str) -> int:
    return whole(value, name, -MOST_CEILING, MOST_CEILING)


def condition(physical: int, mental: int = 1) -> str:
    """The gravest of "madness", "coma" and "death" that these levels of Health bring, or "fit"."""
    body, mind = _level(physical, "physical"), _level(mental, "mental")
    if body <= 0:
        return DEATH if body <= DEATH_LEVEL else COMA
    return MADNESS if mind <= 0 else FIT


def initiative_penalty(health: int) -> Dist:
    """What one test under `health` takes off the next initiative."""
    level = _level(health, "health")
    return d(10).map(lambda face: shortfall(face, level)).named(NP_("d10", "Initiative penalty"))


def initiative(a: int, b: int) -> Dist:
    """Who acts first, "a" or "b", from each one's mental Health less any penalty. Ties are rolled again."""
    lead = (_level(a, "a") - d(10)) - (_level(b, "b") - d(10))
    return (
        lead.given(lambda gap: gap != 0)
        .map(lambda gap: "a" if gap > 0 else "b")
        .named(NP_("d10", "Initiative"))
    )


def shocks_to_madness(mental: int, *, loss: int = 1, malus: int = 0, equal_succeeds: bool = False) -> Dist:
    """How many shocks bring mental Health to 0. That a failed test costs `loss` points is an assumption."""
    start, cost = whole(mental, "mental", 1, HEALTH), whole(loss, "loss", 0, HEALTH)
    hardship, equal = whole(malus, "malus", -10, HEALTH), checked_flag(equal_succeeds, "equal_succeeds")
    if not cost:
        raise ZodiakError(_("If a shock costs nothing, madness never comes."), field="loss")

    def shocked(level: int) -> Dist:
        test = check(level - hardship, equal_succeeds=equal)
        return Dist({level: test.success, level - cost: test.failure})

    return chain(start, shocked, until=lambda level: level <= 0).duration.named(NP_("d10", "Shocks"))
