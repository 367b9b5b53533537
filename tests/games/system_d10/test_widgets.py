from html import unescape

import pytest

from zodiak import ZodiakError
from zodiak.charts.system_d10 import loadout_chart, margin_chart, opposed_chart
from zodiak.core.language import speaking
from zodiak.games.system_d10 import best_loadouts, example, opposed
from zodiak_widgets.system_d10 import D10, CharacterBuilder, Loadouts, Matrix


def shown(widget, page=None, **typed):
    if page is not None:
        widget._act("page", str(page))
    for key, value in typed.items():
        widget._act("type", value, key)
    widget.wait()
    assert not widget.error
    return unescape(widget.html)


@pytest.mark.parametrize(
    ("kind", "page", "typed", "figure"),
    [
        (D10, 0, {"skill": "9", "aptitude": "-3"}, "1/2, exact"),
        (D10, 1, {}, "11/25"),
        (D10, 1, {"passive": "yes"}, "1/2, exact"),
        (D10, 2, {"distance": "25"}, "1/5, exact"),
        (D10, 3, {}, "7/10, exact"),
        (D10, 4, {}, "20/9"),
        (D10, 4, {"save": "0"}, "10/3"),
        (Matrix, 0, {}, "14281/4096"),
        (Matrix, 0, {"capacity": "0"}, "never loads"),
        (Matrix, 0, {"line": "A0 D1 F2 V4 X0 M4"}, "0 + 1 + 2 = 3, not 4"),
        (Matrix, 1, {"kind": "cyborg d6"}, "5/6, exact"),
        (Matrix, 2, {"passive": "1", "attack": "6", "defence": "5"}, "25/11"),
        (Matrix, 3, {}, "our examples"),
    ],
)
def test_each_page(kind, page, typed, figure):
    assert figure in shown(kind(), page, **typed)


def test_the_builder_lists_every_broken_rule_and_keeps_what_was_typed():
    builder = CharacterBuilder()
    assert "keeps every rule" in shown(builder)
    html = shown(builder, age="ninety", combat="9", will_aptitudes="Tenacity +3", flaws="")
    for part in ('value="ninety"', "whole number", "not 43", "Will 5 gives +2", "1 taken, 0 paid for"):
        assert part in html
    assert "Age: Age" not in html
    assert "Advantages: Each advantage" in html


def test_the_builder_hands_over_its_character():
    builder = CharacterBuilder(example("judoka"))
    assert "Luck: " not in shown(builder, combat="8")
    with pytest.raises(ZodiakError, match="not 41"):
        _ = builder.character
    shown(builder, luck="3")
    assert builder.character == example("judoka").but(combat=8, luck=3)


def test_a_name_stays_text():
    builder = CharacterBuilder(example("judoka").but(name="<img src=x>", luck_aptitudes="<b>x"))
    builder.wait()
    assert (
        "&lt;img src=x&gt;" in builder.html
        and "<img src=x>" not in builder.html
        and "<b>x" not in builder.html
    )


def test_loadouts_are_compared_and_an_illegal_one_is_refused():
    planner = Loadouts(server=example("shop"))
    assert "Full loadouts" in shown(planner)
    assert "Computing is only 2" in shown(planner, computing="2")
    assert "Accounts (copy)" in shown(planner, computing="5", reserve="")


def test_the_calculators_speak_french():
    with speaking("fr"):
        assert "Escrime +2" in shown(CharacterBuilder())
        assert "Casse-Codes" in shown(Matrix(), 3)


@pytest.mark.parametrize(
    ("chart", "given"), [(margin_chart, 6), (loadout_chart, [1]), (loadout_chart, {"x": 1})]
)
def test_a_chart_refuses_what_it_cannot_draw(chart, given):
    with pytest.raises(ZodiakError, match="Expected a"):
        chart(given)


def test_charts_hold_the_computed_figures():
    grid = opposed_chart().figure().data[0]
    assert grid.z[grid.y.index("6")][grid.x.index("5")] == float(opposed(6, 5).success)
    ranking = best_loadouts(example("cyborg"), example("shop"))
    curve = loadout_chart(ranking).figure().data[0]
    assert curve.y[11] == float(ranking[0].through_by(12)) > 0
