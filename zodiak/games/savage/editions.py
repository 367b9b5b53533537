"""What changed between the editions of the core rules, as far as these fights go."""

from __future__ import annotations

from typing import NamedTuple

from zodiak.core.fields import Field
from zodiak.core.language import N_, NP_


class Edition(NamedTuple):
    # The degree of the Spirit roll that lets a Shaken character act: 1 is a success, 2 a raise.
    acts_from: int
    double_one_fails: bool


_EDITIONS = {"deluxe": Edition(2, False), "2015": Edition(1, False), "adventure": Edition(1, True)}

EDITION = Field(
    "edition",
    NP_("savage", "Edition"),
    "deluxe",
    choices={
        "deluxe": NP_("savage", "Deluxe"),
        "2015": NP_("savage", "Deluxe, 2015 revision"),
        "adventure": NP_("savage", "Adventure Edition"),
    },
    help=N_("From 2015, recovering also lets you act. Adventure: double 1 fails."),
)


def edition_of(name: object) -> Edition:
    return _EDITIONS[str(EDITION.read(name))]
