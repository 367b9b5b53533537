import json
from fractions import Fraction

import pytest

from tests.play.toys import Pig
from zodiak import Dist, Fight, ZodiakError, compare, d, odds, plot, set_language, solve, sweep
from zodiak.games import marvel

THINGS = {
    "roll": lambda: odds("4d6kh3"),
    "endless": lambda: odds("d6! - d4!"),
    "huge": lambda: odds("20000d6"),
    "colors": lambda: marvel.color_odds("Good"),
    "outcome": lambda: solve(Pig(5)),
    "fight": lambda: Fight(Pig(5), 1).finish(),
    "sweep": lambda: sweep("{n}d6", n=range(1, 4)),
    "comparison": lambda: compare(Pig(4), Pig(5)),
}


@pytest.mark.parametrize("name", THINGS)
def test_every_chart_has_a_title_units_alt_text_and_its_method(name):
    layout = plot(THINGS[name]()).layout
    assert layout.title.text
    assert layout.yaxis.title.text
    assert "Highest" in layout.meta["alt"]
    assert "exact" in layout.meta["note"] or "numeric" in layout.meta["note"]


def test_bars_are_the_chances_and_series_differ_without_color():
    first, second = plot("2d6", d(12)).data
    assert dict(zip(first.x, first.y, strict=True))[7] == float(Fraction(1, 6))
    assert first.marker.pattern.shape != second.marker.pattern.shape


def test_the_mass_beyond_the_last_bar_is_shown():
    figure = plot("d6!")
    assert sum(figure.data[0].y) == pytest.approx(1, abs=1e-15)
    assert "or more" in figure.layout.meta["note"]


@pytest.mark.parametrize("view", ["at_least", "at_most"])
def test_cumulative_lines_are_right_at_results_that_cannot_be_rolled(view):
    (line,) = plot("d4!", view=view).data
    assert dict(zip(line.x, line.y, strict=True))[8] == getattr(odds("d4!"), view)(8)
    assert plot("10 * d4", view=view).data[0].line.shape in ("vh", "hv")


def test_names_stay_text():
    names = ("<img src=x onerror=alert(1)>", "$x_1$")
    for figure in (plot(solve(Pig(3, names))), plot(Dist(names).named(names[0]), title=names[1])):
        spec = json.loads(figure.to_json())
        del spec["layout"]["meta"]
        assert "<img" not in json.dumps(spec)
        assert "$x_1$" not in json.dumps(spec)


def test_french_charts_use_french_numbers():
    set_language("fr")
    figure = plot("d6")
    assert figure.layout.separators[0] == ","
    assert "16,67" in figure.data[0].customdata[0]


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(ZodiakError, match="plot takes"):
        plot(object())
