"""Long work as a generator, so that a widget can show progress and stop it without threads."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Generator
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from zodiak.core.errors import ZodiakError
from zodiak.core.language import _, say

T = TypeVar("T")
_QUIET_SECONDS = 2.0
# A kernel may run widgets on another thread than cells. They share solutions, so they take turns.
TURN = threading.RLock()


class Progress(NamedTuple):
    label: str
    done: int
    total: int | None = None


# Yields every few tens of milliseconds, and returns its result.
Work: TypeAlias = Generator[Progress, None, T]


def ready(result: T) -> Work[T]:
    """Work that is already done."""
    yield from ()
    return result


class Resumable(Generic[T]):
    """Work that several callers can wait for, and that goes on from where the last one stopped."""

    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self._result: list[T] = []
        # Set once the work has raised: it must then be started anew.
        self.broken = False

    def waiting(self) -> Work[T]:
        while not self._result:
            if self.broken:
                raise ZodiakError(_("The work was interrupted. Start it again."))
            try:
                step = next(self._work)
            except StopIteration as stop:
                self._result.append(stop.value)
            except BaseException:
                self.broken = True
                raise
            else:
                yield step
        return self._result[0]


def finish(work: Work[T], *, progress: bool = False) -> T:
    """Run `work` to its end. With `progress`, a bar appears if it lasts."""
    started = time.monotonic()
    bar: Any = None
    try:
        while True:
            with TURN:
                step = next(work)
            if progress and time.monotonic() - started > _QUIET_SECONDS:
                if bar is None:
                    from tqdm import tqdm

                    # A notebook paints standard error pink, and an export would keep the bar.
                    file = sys.stdout if "ipykernel" in sys.modules else sys.stderr
                    quiet = bool(os.environ.get("ZODIAK_EXPORT"))
                    bar = tqdm(leave=False, unit="", miniters=0, smoothing=0, file=file, disable=quiet)
                bar.set_description(say(step.label), refresh=False)
                bar.total, bar.n = step.total, step.done
                bar.update(0)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        if bar is not None:
            bar.close()
