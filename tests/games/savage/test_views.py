import pytest

from zodiak import ZodiakError
from zodiak.charts.savage import dice_ladder, fair_fight
from zodiak.games import savage
from zodiak_widgets.savage import FairFight, SavageRolls


def shown(widget, *typed):
    for key, value in typed:
        widget._act("type", value, key)
    widget.wait()
    assert not widget.error
    return widget.html


@pytest.mark.parametrize(
    ("page", "typed", "expected"),
    [
        (0, [("die", "4"), ("target", "6")], "31/96"),
        (1, [("damage", "d4"), ("toughness", "4")], "1/4, exact"),
        (2, [], "recovers and acts"),
        (3, [("weapon", "throwing")], "one removed"),
        (4, [], "2d4+3"),
        (4, [("line", "Attack d6")], "gives no Damage"),
        (5, [], "143/5184"),
        (6, [("level_headed", "1")], "2/3, exact"),
    ],
)
def test_each_page(page, typed, expected):
    widget = SavageRolls()
    widget._act("page", str(page))
    assert expected in shown(widget, *typed)


def test_the_fair_fight_follows_the_form():
    widget = FairFight(up_to=5)
    assert "fairest fight is against 4" in shown(widget)
    html = shown(widget, ("name", "<img src=x>"), ("compare", "yes"))
    assert "One roll for each extra" in html
    assert "<img" not in html
    html = shown(widget, ("fighting", "d7"))
    assert "A trait is one die" in html
    assert 'value="d7"' in html


def test_charts_draw_the_computed_chances():
    both = savage.shortcut(savage.DIRK, savage.RATZINS, 3)
    assert [list(trace.y) for trace in fair_fight(both).figure().data] == [[*o.wins.values()] for o in both]
    d4, d6 = dice_ladder().traces[:2]
    assert (d4["y"][d4["x"].index(6)], d6["y"][d6["x"].index(6)]) == (31 / 96, 11 / 36)
    with pytest.raises(ZodiakError):
        fair_fight(savage.DIRK)
