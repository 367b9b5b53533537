"""The odds beside a fight, worked out a little at a time."""

from __future__ import annotations

from typing import Any

from zodiak.charts import Chart, distribution
from zodiak.charts.fights import timeline_chart, winner_chart
from zodiak.core.errors import TooLarge
from zodiak.core.language import _, say
from zodiak.core.numbers import provenance
from zodiak.core.work import Work
from zodiak.dice import Dist
from zodiak.play import Fight, Outcome
from zodiak.play.game import Chances, Solution
from zodiak.play.outcome import HOW
from zodiak.play.players import solving
from zodiak.play.simulation import simulating
from zodiak.play.solver import following
from zodiak_widgets.panel import SHOW

_FOLLOWED_POSITIONS = 1_500
_FIGHTS = 200
_STEPS = 2_000
_TIMELINE = 300
_HEIGHT = 170
_NEITHER_SIDE = "#7a68c9"


class Analysis:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.solution: Solution | None = None
        # Why the odds are simulated, when they are.
        self.refusal = ""
        self._known: dict[Any, tuple[Chances, str]] = {}
        self._forecast: tuple[Any, list[Dist], int] | None = None

    @property
    def now(self) -> tuple[Chances | None, str]:
        """The chances in the present position, and how they were obtained."""
        return self._known.get(self.fight.state, (None, ""))

    @property
    def is_current(self) -> bool:
        return self._forecast is not None and self._forecast[0] == self.fight.state

    def forget_words(self) -> None:
        self._known, self._forecast = {}, None

    def updating(self) -> Work[None]:
        game, state = self.fight.game, self.fight.state
        try:
            self.solution = yield from solving(game)
        except TooLarge as error:
            self.refusal = str(error)
        states = self.fight.states[-_TIMELINE:]
        self._known = {past: self._known[past] for past in states if past in self._known}
        if solution := self.solution:
            for past in (state, *reversed(states)):
                if past not in self._known:
                    yield from solution.settle(past)
                    self._known[past] = solution.chances(past), provenance(solution.method, solution.error)
                    yield SHOW
        if not self.is_current:
            outcome = yield from self._outcome(state)
            self._known.setdefault(
                state, (Chances(outcome.win, outcome.draw, outcome.loss), outcome.provenance)
            )
            rounds = outcome.rounds.named(_("Rounds to go"))
            self._forecast = state, [*outcome.measures.values(), rounds], outcome.stopped

    def _outcome(self, state: Any) -> Work[Outcome]:
        game, solution = self.fight.game, self.solution
        if solution:
            try:
                course = yield from following(game, solution, state, _FOLLOWED_POSITIONS)
                return Outcome(game, solution.chances(state), solution.method, solution.error, lambda: course)
            except TooLarge:
                pass
        level = "best" if solution else "greedy"
        return (yield from simulating(game, state, _FIGHTS, 1, level, level, _STEPS))

    def _note(self) -> str:
        how = self.now[1]
        if not how:
            return ""
        play = _("Best play: {provenance}.") if self.solution else _("Greedy play: {provenance}.")
        return play.format(provenance=how)

    def timeline(self) -> Chart:
        states = self.fight.states
        first = max(0, len(states) - _TIMELINE)
        history = [self._known.get(state, (None,))[0] for state in states[first:]]
        return timeline_chart(self.fight.game, history, self._note(), first, _HEIGHT + 40)

    def winner(self) -> Chart:
        return winner_chart(self.fight.game, self.now[0], self._note(), _HEIGHT)

    def forecast(self) -> list[Chart]:
        """For the last position that was worked out, which `is_current` tells."""
        dists = self._forecast[1] if self._forecast else []
        telling = [dist for dist in dists if dist.label != say(HOW) or dist.lowest != dist.highest]
        return [distribution(dist, x_title="", colors=[_NEITHER_SIDE], height=_HEIGHT) for dist in telling]

    def remarks(self) -> list[str]:
        remarks = []
        if self.refusal:
            remarks.append(
                _("This fight is too large to solve: its odds are simulated, and the computer searches.")
            )
            remarks.append(self.refusal)
        if self._forecast and self.is_current and (stopped := self._forecast[2]):
            remarks.append(
                _("Fights stopped unfinished and counted as draws: {count}.").format(count=stopped)
            )
        return remarks + self.fight.game.notes()
