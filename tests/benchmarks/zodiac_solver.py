"""The tuned Zodiac solver beside the general one: `python tests/benchmarks/zodiac_solver.py`.

Nothing is read from shipped values or the cache, except in the last part, which times play.
"""

import resource
import time

from zodiak import Fight, simulate, solve
from zodiak.core.work import finish
from zodiak.games import zodiac
from zodiak.games.zodiac import solver
from zodiak.games.zodiac.solver import compiled, store
from zodiak.games.zodiac.solver.solution import DuelSolution
from zodiak.play.general import GeneralSolution

# Rules, the build of a mirror match, the seconds of a C++ prototype, and whether to try the general solver.
CASES = [
    ("light", "3d6", 0.1, True),
    ("light", "4d6", 2.3, False),
    ("tactical", "d6", None, True),
    ("tactical", "3d6", 2.5, False),
    ("tactical", "4d6", 150, False),
]


def timed(label, job, *arguments):
    cpu, wall = time.process_time(), time.perf_counter()
    result = job(*arguments)
    print(
        f"{label}: {time.process_time() - cpu:.2f} s of CPU, {time.perf_counter() - wall:.2f} s", flush=True
    )
    return result


def fresh(problem):
    from zodiak.games.zodiac.solver.rounds import solving

    return finish(solving(problem, None, lambda _starts: None))


def solving_times():
    for rules, build, prototype, small in CASES:
        game = zodiac.duel(build, build, rules, first="a")
        problem = solver.problem_of(game)
        if not compiled.is_loaded(problem.switches):
            timed(f"{rules}, loading the kernels", finish, compiled.loading(problem.switches))
        starts = timed(f"{rules} {build}, tuned (prototype: {prototype} s)", fresh, problem)
        if small:
            score = timed(f"{rules} {build}, general", GeneralSolution(game).score, game.start())
            assert abs(score - DuelSolution(game, starts).score(game.start())) < 1e-11
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB")


def playing_times():
    for a, b, rules in (("3d6", "3d6", "light"), ("Seiya", "Virgo", "tactical"), ("4d6", "4d6", "tactical")):
        game, name = zodiac.duel(a, b, rules, first="a"), f"{rules} {a} against {b}"
        timed(f"{name}, opening odds", solve, game)
        timed(f"{name}, 100 fights", simulate, game, 100, 1)
        fights = [Fight(game, seed=seed) for seed in range(5)]
        rolled = [[fight.step(), fight.step()][-1].after for fight in fights]
        for plain in (True, False) if rules == "tactical" else (True,):
            found = DuelSolution(game, store.furthest(solver.problem_of(game)), plain=plain)
            how = "plain Python" if plain else "numba"
            timed(f"{name}, five first moves in {how}", list, map(found.best, rolled))


if __name__ == "__main__":
    solving_times()
    playing_times()
