"""Runs calls of the library so that Ctrl-C stops them."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from . import _core
from ._errors import refuse

T = TypeVar("T")


class Progress(NamedTuple):
    """What a long call is doing, and how much of that is done, from 0 to 1, if it can tell."""

    stage: str
    fraction: float | None


Callback = Callable[[Progress], object]


def _job(task: "_core.Task[T]", time_limit: float | None, threads: int | None,
         progress: Callback | None) -> "_core.Job[T]":
    def report(stage: str, fraction: float | None) -> None:
        assert progress is not None
        progress(Progress(stage, fraction))

    if progress is not None and not callable(progress):
        refuse("progress", "a function", progress)
    return _core.Job(task, time_limit=time_limit, threads=threads,
                     progress=None if progress is None else report)


def run(task: "_core.Task[T]", time_limit: float | None = None, threads: int | None = None,
        progress: Callback | None = None) -> T:
    job = _job(task, time_limit, threads, progress)
    try:
        return job.next()[1]
    finally:
        job.stop()


U = TypeVar("U")


def improve(task: "_core.Task[T]", convert: Callable[[T], U], time_limit: float | None,
            threads: int | None, progress: Callback | None) -> U:
    """Run a search that has a best answer so far, and hang that on a `KeyboardInterrupt`."""
    job = _job(task, time_limit, threads, progress)
    try:
        answer = job.next()[1]
    except KeyboardInterrupt as interrupt:
        best = job.salvage()
        vars(interrupt)["best"] = None if best is None else convert(best)
        if best is not None:
            interrupt.args = ("the best answer so far is this exception's `best`, which a prompt "
                              "or a notebook has as `sys.last_value.best`",)
        raise
    finally:
        job.stop()
    return convert(answer)


def stream(task: "_core.Task[T]", convert: Callable[[T], U], time_limit: float | None,
           threads: int | None, progress: Callback | None) -> Generator[U, None, None]:
    job = _job(task, time_limit, threads, progress)  # Bad options raise now, not in the loop.

    def answers() -> Generator[U, None, None]:
        try:
            while not (step := job.next())[0]:
                yield convert(step[1])
        finally:
            job.stop()

    return answers()
