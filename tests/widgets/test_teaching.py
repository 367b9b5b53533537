from fractions import Fraction
from random import Random

import pytest

from tests.widgets.clicks import act, downloads, figures, monkey, text
from zodiak import ZodiakError
from zodiak.games import ki
from zodiak.lessons import lesson
from zodiak_widgets.teaching import AnswerBox, Exercises, FairDie, Grid, Prediction, Tally, TeacherPage, Tree


@pytest.mark.parametrize(
    "subject", ["2d6", "2d6-d4", "4d6kh3", "2d6+1", "d6!", lambda roll: roll("d4") * roll("d4")]
)
def test_the_tally_closes_on_the_exact_bars(subject):
    tally = Tally(subject, seed=1)
    for _thousand in range(4):
        act(tally, "roll", "1000")
    observed, exact = (trace["y"] for trace in figures(tally)[0]["data"])
    assert "Rolls: 4,000" in text(tally)
    assert observed == pytest.approx(exact, abs=0.025)


def test_a_pupil_mends_a_simulation():
    tally = Tally("2 * d6 * 16", goal=ki.damage("2DN", 16, 4))
    assert "Yours can give 64" in text(tally)
    act(tally, "type", "32 * d{1,4,5,6}")
    assert "32 with chance 1/4" in text(tally)
    act(tally, "type", "32 * d{1,4,4,4,5,6}")
    assert "follows the rule" in text(tally)


def test_the_grid_counts_events_and_conditions():
    assert "6 out of 36 6/36 = 1/6" in text(Grid())
    grid = Grid(event=lambda a, b: a + b >= 10, given=lambda a, _b: a == 6)
    act(grid, "given", True)
    assert "3 out of 6" in text(grid)


def test_the_tree_adds_the_paths_that_are_picked():
    tree = Tree("d6 >= 5", "d6 >= 5", event=lambda hits: hits == 1)
    assert "2/9 + 2/9 = 4/9" in text(tree)
    act(tree, "leaf", "3")
    assert "= 5/9" in text(tree)
    with pytest.raises(ZodiakError, match="Group results"):
        Tree("d20", "d20")


@pytest.mark.parametrize("typed", ["1/6", "2/12", "0,17", "16,7 %"])
def test_the_answer_box_takes_any_usual_form(typed):
    box = AnswerBox("A seven?", "2d6 = 7")
    act(box, "type", typed, "0")
    act(box, "check", "0")
    assert "✓ Right" in text(box)


def test_a_wrong_answer_gets_a_hint_and_then_the_solution():
    box = AnswerBox("A seven?", Fraction(1, 6), hint="Count the cells.", solution="Six of 36.")
    for typed in ("1/11", "1/12"):
        act(box, "type", typed, "0")
        act(box, "check", "0")
    assert "Count the cells." in text(box)
    assert "Six of 36." not in text(box)
    act(box, "reveal", "0")
    assert "Six of 36." in text(box)


def test_a_lesson_can_be_finished():
    prediction, exercises = Prediction(2), Exercises(2)
    act(prediction, "choose", "0")
    act(prediction, "reveal")
    assert "Well predicted" in text(prediction)
    for place, exercise in enumerate(lesson(2).exercises()):
        act(exercises, "type", str(exercise.answer), str(place))
        act(exercises, "check", str(place))
    assert "All right" in text(exercises)


def test_real_rolls_are_tested():
    assert "Too few rolls" in text(FairDie("1 2 6"))
    assert "surprising" in text(FairDie("6 " * 25 + "12345"))
    assert "Roll 2 is 7" in text(FairDie("1 7"))


def test_the_teacher_downloads_a_sheet_for_each_pupil():
    page = TeacherPage(3)
    sent = downloads(page)
    act(page, "class_list", content="Nom;Prénom\r\nA;Zoé\r\nB;<i>\r\n".encode("cp1252"))
    act(page, "download", "sheets")
    assert sent[0].count("<section") == 2
    assert "Zoé A" in sent[0]
    assert "&lt;i&gt; B" in sent[0]


@pytest.mark.parametrize(
    "make", [lambda: Tally("d6", goal="d4", watch=1), Grid, lambda: Exercises(5), TeacherPage, FairDie]
)
def test_clicking_fast_and_out_of_order(make):
    widget = make()
    monkey(widget, Random(1), 50)
    widget.wait()
    assert "Something went wrong" not in widget.error
