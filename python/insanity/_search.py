"""Solving, listing and counting."""

import math
import os
import shlex
from collections.abc import Generator, Sequence
from dataclasses import dataclass

from . import _core
from ._errors import InputError
from ._files import File, draft_if
from ._jobs import Callback, run, stream
from ._puzzle import Puzzle, Rows, Rules, Tower, as_puzzle
from ._result import Result, as_result


def _words(solver: str | Sequence[str] | None) -> object:
    try:
        return shlex.split(solver) if isinstance(solver, str) else solver
    except ValueError as error:
        raise InputError(f"`solver` is no command: {error}") from None


def _methods(names: str | Sequence[str] | None) -> object:
    if isinstance(names, str):
        return names.split(",")
    return None if isinstance(names, Sequence) and not names else names


def solve(puzzle: Puzzle | Rows, *,
          require: Rules = (), forbid: Rules = (), rules: File | None = None,
          engine: str | None = None, encoding: str | None = None,
          backend: str | None = None, solver: str | Sequence[str] | None = None, seed: int = 0,
          cross_check: bool = False, certify: bool = False, proof: File | None = None,
          shard: tuple[int, int] | None = None, without: str | Sequence[str] | None = None,
          checkpoint: str | os.PathLike[str] | None = None, time_limit: float | None = None,
          threads: int | None = None, progress: Callback | None = None) -> Result:
    """Find a tower, or show that there is none. At the time limit, the status is "unknown".

    Args:
        require, forbid, rules: What pieces must and must not show, as in `Puzzle.under`.
        engine: "auto", "sat", "backtrack", "graph", "infer" or "cover". It is "sat" if one of the
            next three is given, and otherwise "auto".
        encoding: "pairs", "orientation" or "textbook", with any options, as for `encode`.
        backend: The linked SAT solver, "cryptominisat" or "cadical".
        solver: The command of an outside solver, such as "kissat {cnf}". No shell runs it.
        seed: With one thread, the same seed gives the same result.
        cross_check: Decide both by SAT and by a search, and compare.
        certify: Say "unsolvable" only once the checker has confirmed a certificate.
        proof: The same, and save the certificate here. With any other result, nothing is written.
        shard: Search only one shard, such as (3, 8) for the third of eight. See `merge`.
        without: Methods to leave out of "auto", by their names in the result's `stats`.
        checkpoint: The path of a file that keeps the search's state. If it holds one already, the
            search goes on from there.
        time_limit: In seconds.
        threads: By default, one for each core.
        progress: Gets a `Progress` up to 20 times a second, on the calling thread.
    """
    puzzle = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    state = os.fsencode(checkpoint) if isinstance(checkpoint, (str, os.PathLike)) else checkpoint
    with draft_if(proof) as path:
        task = _core.solve(puzzle._core, path, engine=engine, encoding=encoding, backend=backend,
                           solver=_words(solver), seed=seed, cross_check=cross_check,
                           certify=certify, shard=shard, without=_methods(without),
                           checkpoint=state)
        return as_result(puzzle, run(task, time_limit, threads, progress))


def towers(puzzle: Puzzle | Rows, *, engine: str | None = None, seed: int = 0,
           require: Rules = (), forbid: Rules = (), rules: File | None = None,
           time_limit: float | None = None, threads: int | None = None,
           progress: Callback | None = None) -> Generator[Tower, None, None]:
    """Yield each tower that looks different, even after turning or inverting the whole of it.

    The search rests between towers. The time limit counts from the first, and raises
    `LimitReached`, so a loop that ends by itself has seen all of them. Rules tell the sides apart,
    so under them a tower that is turned is another one.
    """
    whole = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    return stream(_core.towers(whole._core, engine=engine, seed=seed),
                  lambda rotations: Tower(whole, rotations), time_limit, threads, progress)


@dataclass(frozen=True, repr=False)
class Counts:
    """Exact numbers. All of them tell faces of the same color apart.

    Attributes:
        arrangements: The ways to give each piece a rotation that make a tower.
        towers: The same, up to turning or inverting the whole tower, which rules do not allow.
        factor_pairs: The solutions of the graph method. It is None for prisms, and under rules.
    """

    arrangements: int
    towers: int
    factor_pairs: int | None

    def __repr__(self) -> str:
        shown = (f"{name}=<about 10**{math.log10(number):.0f}>" if number and number > 10**60
                 else f"{name}={number}" for name, number in vars(self).items())
        return f"Counts({', '.join(shown)})"


def _integer(digits: str) -> int:
    if len(digits) <= 640:  # Python may be set to refuse any more.
        return int(digits)
    half = len(digits) // 2
    return _integer(digits[:-half]) * int(10**half) + _integer(digits[-half:])


def count(puzzle: Puzzle | Rows, *,
          require: Rules = (), forbid: Rules = (), rules: File | None = None,
          time_limit: float | None = None, threads: int | None = None,
          progress: Callback | None = None) -> Counts:
    """Count the towers without listing them. The time limit raises `LimitReached`."""
    puzzle = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    whole, turned, pairs = run(_core.count(puzzle._core), time_limit, threads, progress)
    return Counts(_integer(whole), _integer(turned), None if pairs is None else _integer(pairs))


@dataclass(frozen=True)
class Estimate:
    """The size of a whole search. One that finds a tower stops sooner.

    Attributes:
        error: The standard error of `nodes`.
        seconds: What those nodes would take on one thread.
        bundles: How many bundles of probes were sent.
        cut_off: Whether the tree is larger still, since probes stop at 1e100 nodes.
    """

    nodes: float
    error: float
    seconds: float
    bundles: int
    cut_off: bool
    engine: str


def estimate(puzzle: Puzzle | Rows, *, engine: str | None = None, bundles: int = 200, seed: int = 0,
             time_limit: float | None = None, threads: int | None = None,
             progress: Callback | None = None) -> Estimate:
    """Predict a search by "graph", "cover" or "backtrack", from `bundles` of 32 random probes."""
    task = _core.estimate(as_puzzle(puzzle)._core, engine=engine, bundles=bundles, seed=seed)
    return Estimate(**run(task, time_limit, threads, progress))
