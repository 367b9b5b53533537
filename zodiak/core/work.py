"""Long work as a generator, so that a widget can show progress and stop it without threads."""

from __future__ import annotations

import time
from collections.abc import Generator
from typing import Any, NamedTuple, TypeAlias, TypeVar

from zodiak.core.language import say

T = TypeVar("T")
_QUIET_SECONDS = 2.0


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


def finish(work: Work[T], *, progress: bool = False) -> T:
    """Run `work` to its end. With `progress`, a bar appears if it lasts."""
    started = time.monotonic()
    bar: Any = None
    try:
        while True:
            step = next(work)
            if progress and time.monotonic() - started > _QUIET_SECONDS:
                if bar is None:
                    from tqdm import tqdm

                    bar = tqdm(leave=False, unit="", miniters=0, smoothing=0)
                bar.set_description(say(step.label), refresh=False)
                bar.total, bar.n = step.total, step.done
                bar.update(0)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        if bar is not None:
            bar.close()
