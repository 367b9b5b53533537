from random import Random

from tests.widgets.clicks import act, figures, monkey, text
from zodiak_widgets import Explorer


def test_rolls_are_compared_in_each_view_and_style():
    explorer = Explorer("2d6", "d12")
    assert "7 16.67% 8.33%" in text(explorer)
    act(explorer, "view", "at_least")
    act(explorer, "style", "fraction")
    assert "7 7/12 1/2" in text(explorer)
    act(explorer, "format", "latex")
    assert r"7 & 7/12 & 1/2 \\" in text(explorer)


def test_a_mistake_is_shown_and_the_other_rolls_stay():
    explorer = Explorer("2d6", "d12")
    act(explorer, "type", "d6r1", "1")
    assert "two readings" in text(explorer)
    assert len(figures(explorer)[0]["data"]) == 1


def test_numbers_slide_and_sweep():
    explorer = Explorer("2d6 >= 7")
    act(explorer, "number", "0 0")
    act(explorer, "slide", "3", "0")
    assert 'value="3d6 &gt;= 7"' in explorer.html
    act(explorer, "number", "0 2")
    act(explorer, "sweep")
    heat = figures(explorer)[-1]["data"][0]
    assert heat["z"][heat["y"].index("2")][heat["x"].index("7")] == 7 / 12


def test_clicking_fast_and_out_of_order():
    explorer = Explorer()
    monkey(explorer, Random(1), 300)
    explorer.wait()
    assert not explorer.error
