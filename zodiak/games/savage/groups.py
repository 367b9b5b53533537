"""Group rolls: their bonus, and what they do to a horde."""

from __future__ import annotations

from zodiak.core.language import NP_
from zodiak.core.numbers import whole
from zodiak.dice import Dist, lowest
from zodiak.games.savage.dice import MOST_BONUS, trait_die
from zodiak.games.savage.editions import edition_of
from zodiak.games.savage.rolls import Trait

MOST_GANG_UP = 4
MOST_COUNTED = 1_000
MOST_TARGET = 100
SHAKEN_SCORE = 5
REMOVED = NP_("savage", "Extras removed")


def gang_up(attackers: int, special: int = 0, *, one_against_all: bool = False) -> int:
    """+1 for each attacker after the first, up to +4, and then the group's special ability."""
    return 0 if one_against_all or attackers < 2 else min(MOST_GANG_UP, attackers - 1) + special


def group_kills(
    die: int | str,
    attackers: int,
    horde: int,
    target: int = SHAKEN_SCORE,
    *,
    special: int = 0,
    modifier: int = 0,
    edition: str = "deluxe",
) -> Dist:
    """How many of a `horde` one group roll removes: none on a plain success, and n + 1 with n raises.

    `target` is the horde's Shaken score, by default that of the rules' horde extras.
    """
    dice, size = trait_die(die), whole(horde, "horde", 1, MOST_COUNTED)
    bonus = gang_up(whole(attackers, "attackers", 1, MOST_COUNTED), whole(special, "special", 0, MOST_BONUS))
    bonus += dice.bonus + whole(modifier, "modifier", -MOST_BONUS, MOST_BONUS)
    roll = Trait(dice.sides[0], bonus, True, edition_of(edition).double_one_fails)
    # Capped at 2 or more, to tell a raise from a success against a horde of one.
    reached = lowest(roll.degrees(whole(target, "target", 1, MOST_TARGET)), max(2, size))
    return reached.map(lambda degree: min(size, degree) if degree > 1 else 0).named(REMOVED)
