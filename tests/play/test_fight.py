import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.play.toys import Pig
from zodiak import Fight, ZodiakError
from zodiak.games import zodiac
from zodiak.play.records import Record

SAVED = [path.read_text() for path in sorted((Path(__file__).parent / "saved").glob("*/*.json"))]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture
def fight():
    return Fight(zodiac.duel("2d6", "d12"), 4, a="random", b="greedy").finish()


def test_a_saved_fight_replays_without_its_generator(fight):
    reseeded = Record.parse(fight.to_json())._replace(seed=999)
    assert Fight.from_text(reseeded.to_json()).story() == fight.story()


def test_undone_steps_are_saved_too(fight, tmp_path):
    story = fight.story()
    fight.undo()
    fight.save(tmp_path / "duel.json")
    opened = Fight.load(tmp_path / "duel.json")
    assert not opened.over
    opened.redo()
    assert opened.story() == story


def test_a_share_code_survives_a_forum(fight):
    code = fight.share_code()
    assert len(code) < 700
    assert Fight.from_text(f" `{code[:40]}\n{code[40:]}` ").story() == fight.story()


def test_a_game_of_your_own_is_passed_to_load():
    fight = Fight(Pig(6), 1).finish()
    assert Fight.from_text(fight.to_json(), Pig).story() == fight.story()
    with pytest.raises(ZodiakError, match="pass its class"):
        Fight.from_text(fight.to_json())
    with pytest.raises(ZodiakError, match="another set-up"):
        Fight.from_text(fight.to_json(), Pig(7))


def test_refused_moves_and_dice_change_nothing():
    fight = Fight(Pig(), 1)
    for attempt in (
        lambda: fight.play("bank"),
        lambda: fight.roll([7]),
        lambda: fight.roll([1, 2]),
        fight.undo,
    ):
        with pytest.raises(ZodiakError):
            attempt()
    fight.roll([4])
    with pytest.raises(ZodiakError, match="not legal"):
        fight.play("cheat")
    assert [event.faces for event in fight.log] == [(4,)]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: text.replace("2d6", "3d6"), "changed after it was saved"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer zodiak"),
        (lambda text: Record.parse(text)._replace(rules_version=99).to_json(), "newer rules"),
        (lambda text: Record.parse(text).to_code()[:-9], "cut short or mistyped"),
        (lambda text: Record.parse(text)._replace(steps=[[9]], position=1).to_json(), "Step 1 .* impossible"),
        (lambda _text: "[" * 100_000, "not a saved fight"),
    ],
)
def test_a_damaged_fight_is_refused_with_its_cause(fight, damage, cause):
    with pytest.raises(ZodiakError, match=cause):
        Fight.from_text(damage(fight.to_json()))


def replaced(value, route, new):
    """`value` with the part at the end of `route` replaced."""
    if not route or not isinstance(value, list | dict) or not value:
        return new
    key = list(value if isinstance(value, dict) else range(len(value)))[route[0] % len(value)]
    value[key] = replaced(value[key], route[1:], new)
    return value


@settings(max_examples=400)
@given(
    st.sampled_from(SAVED),
    st.sampled_from([2, 2, 2, 5, 0, 1, 3, 4, 6]),
    st.lists(st.integers(0, 40), max_size=4),
    JSON,
)
def test_any_content_under_a_good_checksum_opens_or_is_refused(saved, field, route, new):
    record = Record(*replaced(list(Record.parse(saved)), [field, *route], new))
    with suppress(ZodiakError):
        opened = Fight.from_text(record.to_json())
        assert json.loads(opened.to_json())["steps"] == record.steps


@given(st.text() | st.text("zk1.AaJe-_", max_size=30).map("zk1.".__add__) | st.binary())
def test_arbitrary_text_is_refused(text):
    with pytest.raises(ZodiakError):
        Fight.from_text(text)
