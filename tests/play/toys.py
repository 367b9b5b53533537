"""Small games for testing the shared machinery."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from zodiak.play import Choice, Die, End, Game, Roll


class Table(NamedTuple):
    side: str = "a"
    a: int = 0
    b: int = 0
    pot: int = 0
    rolling: bool = True


@dataclass(frozen=True)
class Pig(Game):
    goal: int = 10
    names: tuple = ("Ada", "Blaise")

    def name(self, side):
        return self.names[side == "b"]

    def start(self):
        return Table()

    def turn(self, state):
        if getattr(state, state.side) + state.pot >= self.goal:
            return End(state.side)
        return Roll((Die(6),), state.side) if state.rolling else Choice(state.side, ["roll", "bank"])

    def after_roll(self, state, face):
        return self.passed(state) if face == 1 else state._replace(pot=state.pot + face, rolling=False)

    def after_move(self, state, move):
        if move == "roll":
            return state._replace(rolling=True)
        return self.passed(state._replace(**{state.side: getattr(state, state.side) + state.pot}))

    def passed(self, state):
        return Table("b" if state.side == "a" else "a", state.a, state.b)

    def opens_round(self, state):
        return state.rolling and not state.pot

    def measures(self, state):
        return {"Loser's points": min(state.a, state.b)}

    def rate(self, state):
        return 0.5 + (state.a - state.b) / (2 * self.goal)


class Graph(Game):
    """Nodes are (kind, targets); the states "a", "b" and "draw" are endings."""

    def __init__(self, nodes):
        self.nodes = nodes

    @staticmethod
    def random(seed, size=7):
        generator = Random(seed)
        places = [*range(size), *range(size), "a", "b", "draw"]
        kinds = [generator.choice(["a", "b", "roll"]) for _ in range(size)]
        return Graph([(kind, generator.sample(places, 3 if kind == "roll" else 2)) for kind in kinds])

    def start(self):
        return 0

    def turn(self, state):
        if isinstance(state, str):
            return End(None if state == "draw" else state)
        kind, targets = self.nodes[state]
        return Roll((Die(len(targets)),)) if kind == "roll" else Choice(kind, range(len(targets)))

    def after_roll(self, state, face):
        return self.nodes[state][1][face - 1]

    def after_move(self, state, move):
        return self.nodes[state][1][move]
