"""Calculators for Marvel Super Heroes. Each takes its fields' keys as keywords: `Fait(rank="Amazing")`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from zodiak.charts import distribution
from zodiak.charts import marvel as charts
from zodiak.core.errors import ZodiakError
from zodiak.core.fields import Field, Values
from zodiak.core.language import N_, NP_, _, pgettext, say
from zodiak.core.numbers import Number, decimal, fraction
from zodiak.core.work import Work
from zodiak.games import marvel
from zodiak.games.marvel import (
    attacks,
    groups,
    heroes,
    karma,
    materials,
    movement,
    options,
    recovery,
    strategy,
)
from zodiak.games.marvel.blows import reach
from zodiak.games.marvel.heroes import ABILITIES, KARMA, Hero, rank_field
from zodiak.games.marvel.plan import read_run
from zodiak.games.marvel.ranks import COLORS, read_aim
from zodiak.games.marvel.tables import RANK, ResultsTable, UniversalTable
from zodiak_widgets.blocks import Block, Stat
from zodiak_widgets.calculator import Calculator, Page

__all__ = ["Attack", "Fait", "Karma", "Recovery", "Stunts"]

_SHEET = {field.key: field for field in heroes.FIELDS}
_GAME_MASTER = replace(_SHEET["game_master"], group="")
_TABLE, _RESULTS = options.TABLE_FIELD, options.RESULTS_FIELD
_BODY = ("fighting", "agility", "strength", "endurance")
_COLORS = {str(color): color for color in COLORS[1:]}
_SPENDING, _SITUATION = N_("Karma and pulled punches"), N_("Situation")


def _slider(key: str, label: str, default: int, low: int, high: int, group: str = "") -> Field:
    return Field(key, label, default, low=low, high=high, slider=True, group=group)


def _karma(default: int) -> Field:
    return Field("karma", N_("Karma held"), default, low=0, high=karma.MOST_KARMA)


def _ability(key: str, default: int) -> Field:
    return rank_field(key, ABILITIES[key], default)


def _optional_color(key: str, label: str, colors: Sequence[str] = COLORS[1:]) -> Field:
    choices = {"never": NP_("marvel", "never"), **{str(color): color for color in colors}}
    return Field(key, label, "never", choices=choices, group=_SPENDING)


def _hero_fields(
    prefix: str, hero: Hero, group: str, keys: Sequence[str] = (), name: bool = True
) -> list[Field]:
    """The part of a sheet that a fight uses, with karma as one figure."""
    sheet = hero.values()
    wanted = [*["name"] * name, *_BODY, *keys]
    fields = [replace(_SHEET[key], key=prefix + key, default=sheet[key], group=group) for key in wanted]
    return [*fields, replace(_karma(hero.karma), key=prefix + "karma", label=KARMA, group=group)]


def _hero(values: Values, prefix: str = "") -> Hero:
    sheet = {key: values[prefix + key] for key in _SHEET if prefix + key in values}
    try:
        return Hero(**{"name": pgettext("marvel", "Hero"), **sheet}).but(karma=values.get(prefix + "karma"))
    except ZodiakError as error:
        error.field = prefix + (error.field or "")
        raise


def _table(values: Values) -> UniversalTable:
    return options.table_from(values["table"])


def _figure(label: str, value: Number | int) -> Stat:
    exact = "" if isinstance(value, int) or value == int(value) else fraction(value)
    return Stat(label, decimal(value), f"{exact}, {_('exact')}" if 0 < len(exact) < 17 else _("exact"))


class _Calculator(Calculator):
    """It takes house tables as objects too."""

    def __init__(self, title: str, pages: Sequence[Page], values: Values) -> None:
        given = {
            k: v.to_text() if isinstance(v, UniversalTable | ResultsTable) else v for k, v in values.items()
        }
        super().__init__(title, pages, given)


def _fait(values: Values) -> list[Block]:
    table, rank = _table(values), marvel.rank(values["rank"], values["shift"])
    rules = {key: values[key] for key in ("game_master", "to_save_life", "surprised")}
    odds = marvel.karma_odds(rank, values["color"], values["karma"], table=table, **rules)
    return [
        Stat.chance(_("Success without karma"), odds.unaided),
        Stat.chance(_("Success with karma declared"), odds.success),
        _figure(_("Mean karma spent"), odds.cost.mean),
        *odds.notes(),
        table.scale(rank),
        distribution(marvel.color_odds(rank, table=table), x_title=_("Color"), height=240),
        distribution(odds.cost, x_title=karma.KARMA_SPENT, height=240),
        charts.karma_chart(rank, table=table, **rules),
    ]


class Fait(_Calculator):
    """One FAIT: its column of the Universal Table, the odds of each color, and what karma buys."""

    def __init__(self, **values: Any) -> None:
        limits = N_("Limits on karma")
        fields = [
            rank_field("rank", RANK, 40),
            _slider("shift", N_("Column shift"), 0, -6, 6),
            Field(
                "color",
                N_("Color needed"),
                "yellow",
                choices=_COLORS,
                parse=lambda c: str(COLORS[read_aim(c)]),
            ),
            _karma(50),
            replace(_GAME_MASTER, group=limits),
            Field("to_save_life", N_("To save its life"), False, group=limits),
            Field("surprised", N_("Surprised, in round 1"), False, group=limits),
            _TABLE,
        ]
        super().__init__(N_("FAIT and karma"), [Page(NP_("marvel", "FAIT"), fields, _fait)], values)


def _plan(values: Values) -> list[Block]:
    run = read_run(values["faits"])
    plan = marvel.karma_plan(run, values["karma"], game_master=values["game_master"], table=_table(values))
    return [
        Stat.chance(strategy.HABITS["best"], plan.success),
        Stat.chance(_("Always declare"), plan.always),
        Stat.chance(strategy.HABITS["never"], plan.never),
        plan.table(),
        charts.plan_chart(plan),
        distribution(plan.cost, x_title=karma.KARMA_SPENT),
    ]


def _duel(values: Values) -> Work[list[Block]]:
    results = options.results_from(values["results"])
    game = marvel.duel(_hero(values, "a_"), _hero(values, "b_"), table=_table(values), results=results)
    habits = yield from strategy.comparing_habits(game, values["side"])
    worth = yield from strategy.weighing_karma(game, values["side"], values["most"])
    return [charts.habits_chart(habits), charts.worth_chart(worth), habits.table(), *game.notes()]


def _prices(values: Values) -> list[Block]:
    return [karma.price_list(values["karma"], game_master=values["game_master"])]


class Karma(_Calculator):
    """The best way to spend karma: over a run of FAITs, and in a slugfest."""

    def __init__(self, **values: Any) -> None:
        run = Field(
            "faits",
            N_("FAITs to pass, in turn"),
            N_("Incredible green, Remarkable yellow, Incredible red"),
            lines=2,
            help=N_("A rank and a color for each, with commas between."),
        )
        sheet = ("armor", "game_master")
        duel = [
            Field("side", N_("Whose karma"), "a", choices={"a": N_("Side A"), "b": N_("Side B")}),
            Field("most", N_("Most karma charted"), 100, low=10, high=300),
            *_hero_fields("a_", marvel.SPIDER_MAN, N_("Side A"), sheet),
            *_hero_fields("b_", marvel.CAPTAIN_AMERICA, N_("Side B"), sheet),
        ]
        pages = [
            Page(N_("A run of FAITs"), [run, _karma(70), _GAME_MASTER, _TABLE], _plan),
            Page(N_("In a slugfest"), [*duel, _TABLE, _RESULTS], _duel),
            Page(N_("Fixed prices"), [_karma(70), _GAME_MASTER], _prices),
        ]
        super().__init__(N_("Spending karma"), pages, values)


def _attack(values: Values) -> list[Block]:
    attacker, kind = _hero(values, "a_"), values["kind"]
    if kind in heroes.WEAPONS:
        figures = {key: values[key] for key in ("weapon_damage", "weapon_range")}
        attacker = attacker.but(weapon=kind, **figures)
    choices: Values = {
        key: None if values[key] == "never" else values[key] for key in ("declare", "lower_from", "pull_from")
    }
    tree = marvel.attack(
        attacker,
        _hero(values, "b_"),
        kind,
        moved=values["moved"] or None,
        most_damage=values["most_damage"] or None,
        table=_table(values),
        results=options.results_from(values["results"]),
        **{key: values[key] for key in ("distance", "range_option", "dodging", "wall")},
        **choices,
    )
    costs = {
        _("Attacker's mean karma"): tree.attacker_cost.mean,
        _("Defender's mean karma"): tree.defender_cost.mean,
    }
    return [
        _figure(_("Mean damage"), tree.damage.mean),
        Stat.chance(_("Ends the fight at once"), tree.knockout),
        *(_figure(label, mean) for label, mean in costs.items() if mean),
        charts.attack_chart(tree),
        tree.table(),
    ]


def _group(values: Values) -> list[Block]:
    return [
        marvel.group_attack(
            _hero(values), values["foes"], charge=values["charge"], table=_table(values)
        ).table()
    ]


def _area(values: Values) -> list[Block]:
    thrower = values["thrower"] if values["thrower_rolls"] else None
    hits = marvel.area_throw([values["agility"]] * values["foes"], thrower=thrower, table=_table(values))
    return [
        _figure(_("Mean targets hit"), hits.mean),
        Stat.chance(_("Everyone gets clear"), hits.p(0)),
        distribution(hits, x_title=hits.label),
    ]


def _tables(values: Values) -> list[Block]:
    return [options.results_from(values["results"]).table(), _table(values).table()]


class Attack(_Calculator):
    """One attack as a tree, one hero against a group, area throws, and the two tables."""

    def __init__(self, **values: Any) -> None:
        attacker, defender = NP_("marvel", "Attacker"), NP_("marvel", "Defender")
        one = [
            attacks.KIND,
            _slider("moved", N_("Areas moved first"), 0, 0, 3),
            _slider("distance", N_("Areas away"), 0, 0, heroes.MOST_AREAS),
            Field("dodging", N_("The defender dodges"), False),
            *_hero_fields("a_", marvel.SPIDER_MAN, attacker, ["game_master"]),
            *(replace(_SHEET[key], group=attacker) for key in ("weapon_damage", "weapon_range")),
            *_hero_fields(
                "b_", marvel.CAPTAIN_AMERICA, defender, ["armor", "force_field", "health_lost", "game_master"]
            ),
            _optional_color("declare", N_("The attacker declares karma for")),
            _optional_color("lower_from", N_("The defender lowers results from")),
            _optional_color("pull_from", N_("The attacker pulls results from"), COLORS[2:]),
            Field("most_damage", N_("Most damage dealt (0 for all)"), 0, low=0, high=1000, group=_SPENDING),
            *(replace(field, group=_SITUATION) for field in (options.WALL_FIELD, options.RANGE_FIELD)),
        ]
        foes = _slider("foes", N_("Number of foes"), 4, 1, groups.MOST_FOES // 5)
        group = [
            foes,
            _slider("charge", N_("Areas charged"), 0, 0, 3),
            *_hero_fields("", marvel.THE_THING, "", name=False),
        ]
        area = [
            foes,
            rank_field("agility", N_("Their Agility"), 6),
            Field("thrower_rolls", N_("The thrower must roll green"), False, assumed=True),
            rank_field("thrower", N_("Thrower's Agility"), 10),
        ]
        pages = [
            Page(N_("One attack"), [*one, _TABLE, _RESULTS], _attack),
            Page(N_("Against a group"), [*group, _TABLE], _group),
            Page(N_("Area throw"), [*area, _TABLE], _area),
            Page(N_("The tables"), [_TABLE, _RESULTS], _tables),
        ]
        super().__init__(NP_("marvel", "Attacks"), pages, values)


def _breaking(values: Values) -> list[Block]:
    table, rules = _table(values), {key: values[key] for key in ("column_shift", "karma")}
    thickness = values["thickness"] or None
    found = marvel.breaking(values["strength"], values["material"], thickness=thickness, table=table, **rules)
    return [found.table(), *([table.scale(found.rank)] if found.color else [])]


def _moving(values: Values) -> list[Block]:
    endurance = values["endurance"]
    rounds = marvel.crossing(
        endurance, values["agility"], values["areas"], values["crowded"], table=_table(values)
    )
    return [
        _figure(_("Areas a round"), marvel.speed(endurance)),
        _figure(_("Mean rounds to cross"), rounds.mean),
        _figure(_("Rounds to climb"), marvel.climbing(endurance, values["storeys"], values["by"])),
        distribution(rounds, title=_("Rounds to cross"), x_title=rounds.label),
        _("Assumed: a failed Agility FAIT in a crowded area ends the round's move."),
    ]


def _falling(values: Values) -> list[Block]:
    hero, rules = _hero(values), {"spend": values["spend"], "table": _table(values)}
    leap = marvel.jump(hero, values["storeys"], **rules)
    return [
        marvel.fall(hero, values["storeys"], **rules).table(),
        distribution(leap, title=_("A jump to the next roof")),
    ]


def _ranging(values: Values) -> list[Block]:
    hero = _hero(values)
    return [
        _figure(_("Range in areas"), reach(hero, hero.arms)),
        charts.range_chart(hero, table=_table(values)),
    ]


class Stunts(_Calculator):
    """Breaking materials, moving and climbing, jumps and falls, and range."""

    def __init__(self, **values: Any) -> None:
        kinds: dict[Any, str] = {str(name): name for name in materials.MATERIALS}
        kinds |= {int(rank): rank.name for rank in marvel.RANKS[1:]}
        breaking = [
            _ability("strength", 40),
            Field("material", N_("Material"), "brick", choices=kinds),
            Field("thickness", N_("Thickness in cm (0 leaves the option off)"), 0, low=0, high=10_000),
            _karma(0),
            Field("column_shift", N_("Shift by the difference in ranks"), False),
        ]
        storeys = _slider("storeys", N_("Storeys"), 5, 1, 60)
        moving = [
            _ability("endurance", 30),
            _ability("agility", 10),
            _slider("areas", N_("Areas to cross"), 6, 1, movement.MOST_CROSSED),
            _slider("crowded", N_("Of which crowded"), 2, 0, movement.MOST_CROSSED),
            storeys,
            movement.WAY,
        ]
        spend = Field("spend", N_("Karma spent on the damage"), 0, low=0, high=karma.MOST_KARMA)
        falling = [storeys, spend, *_hero_fields("", marvel.CAPTAIN_AMERICA, "", name=False)]
        ranged = {key: w.name for key, w in heroes.WEAPONS.items() if reach(marvel.THE_THING, w)}
        weapon = Field("weapon", _SHEET["weapon"].label, "thrown_blunt", choices=ranged)
        pages = [
            Page(NP_("marvel", "Breaking"), [*breaking, _TABLE], _breaking),
            Page(NP_("marvel", "Movement"), [*moving, _TABLE], _moving),
            Page(N_("Jumps and falls"), [*falling, _TABLE], _falling),
            Page(
                NP_("marvel", "Range"),
                [weapon, _ability("strength", 75), _ability("agility", 30), _TABLE],
                _ranging,
            ),
        ]
        super().__init__(N_("Stunts"), pages, values)


def _dying(values: Values) -> list[Block]:
    rules = {"killed": values["killed"], "blows": values["blows"], "table": _table(values)}
    fate = marvel.dying(values["endurance"], values["help_in"], values["karma"], **rules)
    return [fate.table(), charts.dying_chart(values["endurance"], values["karma"], 30, **rules)]


def _healing(values: Values) -> list[Block]:
    days = {
        say(name): marvel.healing(
            values["endurance"], values["health_lost"], care, ranks_lost=values["ranks_lost"]
        )
        for care, name in (recovery.CARE.choices or {}).items()
    }
    return [
        *(_figure(_("Days: {care}").format(care=care), count) for care, count in days.items()),
        _("A rank of Endurance takes a week of rest. Assumed: Health returns at the rank of the day."),
    ]


class Recovery(_Calculator):
    """The chance of dying before help comes, and the days to heal."""

    def __init__(self, **values: Any) -> None:
        dying = [
            _ability("endurance", 30),
            _slider("help_in", N_("Rounds before help"), 10, 0, 30),
            _karma(20),
            _slider("blows", N_("Blows taken on the ground"), 0, 0, 12),
            Field("killed", N_("Felled by a kill result"), False),
        ]
        healing = [
            _ability("endurance", 30),
            Field("health_lost", N_("Health lost"), 150, low=0, high=heroes.MOST_HEALTH),
            _slider("ranks_lost", N_("Endurance ranks lost"), 0, 0, 11),
        ]
        pages = [
            Page(NP_("marvel", "Dying"), [*dying, _TABLE], _dying),
            Page(NP_("marvel", "Healing"), healing, _healing),
        ]
        super().__init__(N_("Dying and healing"), pages, values)
