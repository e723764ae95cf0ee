"""Making puzzles."""

from dataclasses import dataclass, field
from typing import overload

from . import _core
from ._jobs import Callback, run
from ._puzzle import Puzzle, adopt


@overload
def generate(family: str, cubes: int, *, seed: int = ..., shape: str = ...,
             colors: int | None = ..., constant: str | None = ..., skip_full: bool = ...,
             width: int | None = ..., evenness: float | None = ...,
             count: None = ...) -> Puzzle: ...


@overload
def generate(family: str, cubes: int, *, seed: int = ..., shape: str = ...,
             colors: int | None = ..., constant: str | None = ..., skip_full: bool = ...,
             width: int | None = ..., evenness: float | None = ...,
             count: int) -> list[Puzzle]: ...


def generate(family: str, cubes: int, *, seed: int = 1, shape: str = "cube",
             colors: int | None = None, constant: str | None = None, skip_full: bool = False,
             width: int | None = None, evenness: float | None = None,
             count: int | None = None) -> Puzzle | list[Puzzle]:
    """Make the puzzle that `insanity generate` makes with these options, on any machine.

    Args:
        family: "planted", "planted-balanced", "band" and "even" have a tower built in. "balanced",
            "uniform" and "formula" may have none.
        colors: How many to draw on, for "planted", "uniform" and "band".
        constant: The x of "formula", such as "pi", "sqrt3" or "17*e^2".
        skip_full: For "formula", skip a color that is on as many faces as a piece has.
        width: For "band", about how far apart the colors of a cube are.
        evenness: For "even", the share of the hidden faces that are dealt evenly.
        count: Give a list of so many puzzles, no two of them the `same`, with letters for colors.
    """
    cores = run(_core.generate(
        family=family, cubes=cubes, seed=seed, shape=shape, colors=colors, constant=constant,
        skip_full=skip_full, width=width, evenness=evenness, count=count))
    return adopt(cores[0]) if count is None else [adopt(core) for core in cores]


@overload
def design(cubes: int = ..., *, towers: int | None = ..., all_colors: bool = ...,
           family: str = ..., seed: int = ..., time_limit: float | None = ...,
           threads: int | None = ..., progress: Callback | None = ...,
           count: None = ...) -> Puzzle | None: ...


@overload
def design(cubes: int = ..., *, towers: int | None = ..., all_colors: bool = ...,
           family: str = ..., seed: int = ..., time_limit: float | None = ...,
           threads: int | None = ..., progress: Callback | None = ...,
           count: int) -> list[Puzzle] | None: ...


def design(cubes: int = 4, *, towers: int | None = None, all_colors: bool = False,
           family: str = "uniform", seed: int = 1, time_limit: float | None = 60,
           threads: int | None = None, progress: Callback | None = None,
           count: int | None = None) -> Puzzle | list[Puzzle] | None:
    """Search for a puzzle with exactly this many `towers`, or with `all_colors` on every cube.

    Give None if the search ends without one, and raise `InputError` if there provably is none.
    `count` gives a list, as for `generate`.
    """
    task = _core.design(cubes=cubes, towers=towers, all_colors=all_colors, family=family, seed=seed,
                        count=count)
    cores = run(task, time_limit, threads, progress)
    if not cores:
        return None
    return adopt(cores[0]) if count is None else [adopt(core) for core in cores]


@dataclass(frozen=True)
class Census:
    """All sets of four different cubes that each show all of four colors.

    Attributes:
        cube_kinds: Cubes with the same three opposite pairs are one kind.
        sets: How many sets have each number of towers.
        classes: The same, where sets that differ by recoloring are one.
        unique: One puzzle of each class with exactly one tower.
    """

    cube_kinds: int
    sets: dict[int, int]
    classes: dict[int, int]
    unique: tuple[Puzzle, ...] = field(repr=False)


def census() -> Census:
    """Count the towers of every classic set of four cubes."""
    fields = run(_core.census())
    return Census(unique=tuple(map(adopt, fields.pop("unique"))), **fields)
