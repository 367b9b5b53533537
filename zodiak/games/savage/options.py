"""The options of the two fights."""

from zodiak.core.fields import Field
from zodiak.core.language import N_, NP_
from zodiak.games.savage.editions import EDITION

MOST_EXTRAS = 100
REACH = 8

FIRST = Field(
    "first",
    NP_("savage", "Initiative"),
    "cards",
    choices={
        "cards": N_("a card for each side"),
        "a": N_("side A first, no cards"),
        "b": N_("side B first, no cards"),
    },
)
BENNY_RECOVERY = Field(
    "benny_recovery",
    N_("A Benny can end Shaken"),
    False,
    help=N_("After a Spirit roll that does not let the character act. Otherwise Bennies only soak."),
)
ROLLS = Field(
    "rolls",
    N_("The extras roll"),
    "group",
    choices={"group": N_("once, as a group"), "each": N_("one by one")},
    help=N_("One by one, they have no wild die, and ganging up adds to the attack alone."),
)
IN_REACH = Field(
    "reach",
    N_("Extras that can attack at once"),
    REACH,
    low=1,
    high=12,
    assumed=True,
    help=N_("Eight squares surround the hero. From five up, this matters only when extras roll one by one."),
)
COUNT = Field("count", NP_("savage", "Number"), 5, low=1, high=MOST_EXTRAS, slider=True)
DUEL_OPTIONS = (EDITION, FIRST, BENNY_RECOVERY)
HORDE_OPTIONS = (*DUEL_OPTIONS, ROLLS, IN_REACH)
