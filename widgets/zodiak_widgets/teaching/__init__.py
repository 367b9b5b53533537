"""Widgets for the classroom."""

from zodiak_widgets.teaching.cases import Grid, Tree
from zodiak_widgets.teaching.questions import AnswerBox, Exercises, Prediction
from zodiak_widgets.teaching.tallies import FairDie, Tally
from zodiak_widgets.teaching.teacher import TeacherPage

__all__ = ["AnswerBox", "Exercises", "FairDie", "Grid", "Prediction", "Tally", "TeacherPage", "Tree"]
