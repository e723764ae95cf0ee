"""Why a puzzle has no tower, and what comes nearest to one."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _core
from ._files import File, draft_if
from ._jobs import Callback, improve, stream
from ._puzzle import Puzzle, Rows, Tower, adopt, as_puzzle
from ._result import Status


@dataclass(frozen=True)
class Obstacle:
    """A set of cubes that has no tower.

    Attributes:
        status: The whole puzzle's. There are cubes only if it is "unsolvable".
        cubes: Ascending indexes, for `Puzzle.select`.
        lower_bound: Every set of fewer cubes than this has a tower.
        smallest: Whether it was proved that no set is smaller.
        minimal: Whether it was proved that no cube can be dropped.
        certified: Whether a certificate was written.
    """

    status: Status
    cubes: tuple[int, ...]
    lower_bound: int
    smallest: bool
    minimal: bool
    certified: bool


def obstacle(puzzle: Puzzle | Rows, *, minimal: bool = False, proof: File | None = None,
             seed: int = 0, time_limit: float | None = None, threads: int | None = None,
             progress: Callback | None = None) -> Obstacle:
    """Find a smallest obstacle. At the time limit, give the best set and the best bound so far.

    Args:
        minimal: Stop at a set from which no cube can be dropped.
        proof: Save a certificate for `check` here, if one is finished. With `minimal`, it shows
            only that the set has no tower.
    """
    with draft_if(proof) as path:
        task = _core.obstacle(as_puzzle(puzzle)._core, path, minimal=minimal, seed=seed)
        return improve(task, lambda fields: Obstacle(**fields), time_limit, threads, progress)


def obstacles(puzzle: Puzzle | Rows, *, seed: int = 0, time_limit: float | None = None,
              threads: int | None = None,
              progress: Callback | None = None) -> Generator[Obstacle, None, None]:
    """Yield every smallest obstacle. The time limit raises `LimitReached`, as in `towers`."""
    return stream(_core.obstacles(as_puzzle(puzzle)._core, seed=seed),
                  lambda fields: Obstacle(**fields), time_limit, threads, progress)


@dataclass(frozen=True)
class Tallest:
    """A verified `tower` of `height` cubes. It is `optimal` if that meets the `upper_bound`."""

    tower: Tower
    height: int
    upper_bound: int
    optimal: bool


def tallest(puzzle: Puzzle | Rows, *, in_order: bool = False, seed: int = 0,
            time_limit: float | None = None, threads: int | None = None,
            progress: Callback | None = None) -> Tallest:
    """Stack as many cubes as can be, or with `in_order` as many of the first ones.

    At the time limit, give the best tower and the best bound so far. At Ctrl-C, that answer is the
    `best` of the `KeyboardInterrupt`.
    """
    whole = as_puzzle(puzzle)
    return improve(_core.tallest(whole._core, in_order=in_order, seed=seed),
                   lambda fields: Tallest(tower=Tower(whole, *fields.pop("tower")), **fields),
                   time_limit, threads, progress)


class Repaint(NamedTuple):
    """A face of a cube as it is written, and its new color."""

    cube: int
    face: str
    color: str


@dataclass(frozen=True)
class Repainting:
    """The `faces` to repaint, the puzzle so `mended`, and a verified `tower` of that.

    No fewer faces than the `lower_bound` will do, and it is `optimal` if it meets that.
    """

    faces: tuple[Repaint, ...]
    lower_bound: int
    optimal: bool
    mended: Puzzle
    tower: Tower


def _repainting(fields: dict[str, Any]) -> Repainting:
    mended = adopt(fields.pop("mended"))
    return Repainting(faces=tuple(Repaint(*face) for face in fields.pop("faces")), mended=mended,
                      tower=Tower(mended, fields.pop("tower")), **fields)


def repaint(puzzle: Puzzle | Rows, *, seed: int = 0, time_limit: float | None = None,
            threads: int | None = None, progress: Callback | None = None) -> Repainting:
    """Find the fewest faces to repaint for a tower. It stops early as `tallest` does."""
    task = _core.repaint(as_puzzle(puzzle)._core, seed=seed)
    return improve(task, _repainting, time_limit, threads, progress)
