"""`duel`, and the two rulesets that set up the same games from a form or a saved fight."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from zodiak.core.errors import TooLarge, ZodiakError
from zodiak.core.fields import Values, read_all
from zodiak.core.language import N_, _
from zodiak.games.zodiac.champions import SHEET, Champion, champion_from, example_values
from zodiak.games.zodiac.game import ZodiacGame
from zodiak.games.zodiac.light import Light
from zodiak.games.zodiac.rules import LIGHT, MOST_CHAMPIONS, TACTICAL, Opening, Rules
from zodiak.games.zodiac.tactical import Tactical
from zodiak.play.rulesets import Ruleset

Team = str | Champion | Sequence[str | Champion]
_GAMES: dict[str, type[ZodiacGame]] = {LIGHT: Light, TACTICAL: Tactical}
_MOST_SUMS = 500_000


def duel(
    a: Team,
    b: Team,
    rules: str = LIGHT,
    *,
    first: str | None = None,
    round_limit: float | None = None,
    **options: Any,
) -> ZodiacGame:
    """A fight under "light" or "tactical" rules.

    A side is dice ("3d6"), an example's name ("Seiya"), a Champion, or a list of up to five of those.
    `first` is "a", "b", or None for a coin. `round_limit` is by default none under light rules and 10
    under tactical rules; math.inf lifts it. `options` are those of the set-up form, such as
    `chains=False`, `arena="hex"` or `position_a="5 3 | 3"`.
    """
    if not isinstance(rules, str) or rules not in _GAMES:
        problem = _("Unknown rules {name}: choose light or tactical.")
        raise ZodiakError(problem.format(name=repr(rules)[:40]), field="rules")
    if first is not None:
        options["first"] = first
    if round_limit is not None:
        if round_limit == 0:
            raise ZodiakError(_("A round limit is at least 1. Use math.inf for none."), field="round_limit")
        options["round_limit"] = 0 if round_limit == math.inf else round_limit
    game = _GAMES[rules]
    elsewhere = {field.key for kind in _GAMES.values() for field in kind.option_fields}
    if misplaced := (elsewhere & options.keys()) - {field.key for field in game.option_fields}:
        problem = _("The option “{name}” belongs to the other rules: choose rules=light or rules=tactical.")
        raise ZodiakError(problem.format(name=min(misplaced)), field=min(misplaced))
    return _build(game, _team(a, "A"), _team(b, "B"), read_all(game.option_fields, options))


def _team(given: Team, side: str) -> list[Champion]:
    members = given if isinstance(given, list | tuple) else [given]
    if not 1 <= len(members) <= MOST_CHAMPIONS:
        problem = _("Side {side} needs from 1 to {most} champions.")
        raise ZodiakError(problem.format(side=side, most=MOST_CHAMPIONS))
    return [champion_from(member) for member in members]


def _sums(team: list[Champion], enemies: list[Champion]) -> float:
    """The mean number of sets of the team's dice that add up to the face with the most."""
    ways = [1.0] + [0.0] * max(champion.sizes[-1] for champion in enemies)
    for sides in (sides for champion in team for sides in champion.sizes):
        ways = [count + sum(ways[max(0, total - sides) : total]) / sides for total, count in enumerate(ways)]
    return max(ways)


def _build(kind: type[ZodiacGame], a: list[Champion], b: list[Champion], options: Values) -> ZodiacGame:
    rules = Rules(**{key: value for key, value in options.items() if key in Rules._fields})
    opening = Opening(**{key: value for key, value in options.items() if key in Opening._fields})
    if rules.lending and rules.chains and rules.combinations and max(_sums(a, b), _sums(b, a)) > _MOST_SUMS:
        problem = _("These teams have too many ways to add their dice. Take fewer, or switch lending off.")
        raise TooLarge(problem, field="lending")
    return kind(a, b, rules, opening)


def _ruleset(kind: type[ZodiacGame], title: str, a: str, b: str) -> Ruleset:
    opening = {"a": [example_values(a)], "b": [example_values(b)], "options": {}}
    teams = MOST_CHAMPIONS, MOST_CHAMPIONS
    return Ruleset(
        kind.ruleset_id, 1, title, (SHEET, SHEET), kind.option_fields, partial(_build, kind), opening, teams
    )


RULESETS = {
    LIGHT: _ruleset(Light, N_("Les Chevaliers du Zodiaque: light rules"), "Pegasus", "Leo"),
    TACTICAL: _ruleset(Tactical, N_("Les Chevaliers du Zodiaque: tactical rules"), "Seiya", "Virgo"),
}
