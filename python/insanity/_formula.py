"""From puzzles to formulas and back, and from other problems to puzzles."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, SupportsIndex, overload

from . import _core
from ._errors import InputError, brief, refuse
from ._files import File, contents, draft, is_file, name_of, source, text_source
from ._jobs import Callback, run
from ._puzzle import Color, Puzzle, Rows, Rules, Tower, adopt, as_puzzle
from ._result import Result, as_result
from ._values import has_items, integer, items, literal, plain

Model = Iterable[SupportsIndex] | Iterable[bool | None]


def _literals(model: object) -> list[int]:
    given = list(items("model", "a solver's list of literals", model, in_order=False))
    if not given or given[0] is not None:
        ends_in_zero = bool(given) and integer(given[-1]) == 0
        return [literal(one, "the model") for one in (given[:-1] if ends_in_zero else given)]
    truths = [plain(one) for one in given]
    if not all(one is None or isinstance(one, bool) for one in truths):
        refuse("model", "truth values after a None", truths)
    return [number if one else -number for number, one in enumerate(truths) if one is not None]


def _dimacs(name: str, clauses: object, variables: int = 0) -> bytes:
    lines = []
    for index, clause in enumerate(items(name, "a list of clauses", clauses, in_order=False)):
        place = f"{name}[{index}]"
        if not has_items(clause):
            raise InputError(f"{place} is {brief(clause)}, but a clause is a list of literals")
        literals = [literal(one, place) for one in clause]
        variables = max([variables, *(abs(one) for one in literals)])
        lines.append(" ".join(map(str, [*literals, 0])))
    return "\n".join([f"p cnf {variables} {len(lines)}", *lines, ""]).encode()


class Formula:
    """A puzzle's CNF, as `encode` gives it.

    Attributes:
        variables: How many there are. Number any of your own from one more than this.
        clauses: Lists of DIMACS literals. They are yours to change.
    """

    def __init__(self, puzzle: Puzzle, encoding: str | None, symmetry: bool) -> None:
        self._core = _core.Formula(puzzle._core, encoding=encoding, symmetry=symmetry)
        self.puzzle = puzzle
        self.encoding = self._core.encoding()
        self.symmetry: bool = plain(symmetry)
        self.variables = 0
        self.clauses: list[list[int]] = []

    @property
    def primary_variables(self) -> int:
        """Variables 1 to this describe the tower, and the others follow from them."""
        return self._core.primary_variables()

    @cached_property
    def _colors(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.puzzle.colors)}

    def showing(self, cube: int, side: str, color: Color) -> list[int]:
        """Give the clause that makes a cube show a color at a position, such as "front".

        It is empty, and so false, if the cube lacks that color. To forbid the color, add each of
        its literals negated. It needs "textbook", or "orientation" with `symmetry=False`.
        """
        positions, name = self.puzzle.positions, _core.color_name(color)
        if not isinstance(side, str) or side not in positions:
            refuse("side", f"one of {', '.join(map(repr, positions))}", side)
        if name not in self._colors:
            raise InputError(f"the puzzle has no color {brief(color)}")
        return self._core.showing(cube, positions.index(side), self._colors[name])

    def rotated(self, cube: int, rotation: int) -> int:
        """Give the variable of "orientation" that says that a cube has this rotation.

        Rotations are numbered as in `Tower`, so `Tower(puzzle, [rotation], [cube])[0]` shows one.
        """
        return self._core.rotated(cube, rotation)

    def on_axis(self, cube: int, pair: int, axis: int) -> int:
        """Give the variable of "pairs" that puts a cube's pair of opposite faces on an axis.

        Both count front and back as 0, left and right as 1, and top and bottom as 2.
        """
        return self._core.on_axis(cube, pair, axis)

    def blocking(self, model: Model) -> list[int]:
        """Give the clause that rules out this model's primary variables, and nothing else."""
        return self._core.blocking(_literals(model))

    def decode(self, model: Model) -> Result:
        """Rebuild and verify the tower of a model, or raise `InputError` if it is none.

        The model is a list of literals, or pycryptosat's tuple of truth values.
        """
        return as_result(self.puzzle, self._core.decode(_literals(model)))

    def write(self, file: File) -> None:
        """Save the clauses, with any that you have added, in DIMACS.

        A name that promises another format, such as "p.lp", is refused. `export` writes those.
        """
        _core.format_for(name_of(file), format="cnf")
        with draft(file) as path:
            run(_core.write_text(_dimacs("clauses", self.clauses, self.variables), path))

    def __reduce__(self) -> tuple[Any, ...]:
        return (Formula, (self.puzzle, self.encoding, self.symmetry),
                {"variables": self.variables, "clauses": self.clauses})

    def __repr__(self) -> str:
        return (f"<Formula in the {self.encoding} encoding: {self.variables:,} variables, "
                f"{len(self.clauses):,} clauses>")


def encode(puzzle: Puzzle | Rows, *, encoding: str | None = None, symmetry: bool = True,
           require: Rules = (), forbid: Rules = (), rules: File | None = None,
           time_limit: float | None = None, progress: Callback | None = None) -> Formula:
    """Make a formula that is satisfiable exactly when the puzzle has a tower.

    Args:
        encoding: "pairs", the default for cubes, "orientation" or "textbook", with any options
            after it, as in "textbook+sequential".
        symmetry: Whether to break it, and so keep only one of the towers that differ by turning
            the whole. Pass False to add clauses of your own. Under rules, none is broken.
    """
    puzzle = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    formula = Formula(puzzle, encoding, symmetry)
    formula.variables, formula.clauses = run(_core.build(formula._core), time_limit,
                                             progress=progress)
    return formula


def export(puzzle: Puzzle | Rows, file: File, *, format: str | None = None,
           encoding: str | None = None, symmetry: bool = True, xor_lines: bool = False,
           require: Rules = (), forbid: Rules = (), rules: File | None = None,
           parts: int | None = None) -> None:
    """Write a formula for another solver, as `insanity encode` does.

    Args:
        format: "cnf", "icnf", "wcnf", "wcnf22", "opb" (or "opb16"), "opb24" or "lp". By default it
            is what the file's name ends in, or else "cnf". One that contradicts that is refused.
        xor_lines: Add parity constraints, which only CryptoMiniSat reads.
        parts: For "icnf", about how many to cut the search into.
    """
    format = _core.format_for(name_of(file), format=format)
    puzzle = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    with draft(file) as path:
        run(_core.export(puzzle._core, path, format=format, encoding=encoding,
                         symmetry=symmetry, xor_lines=xor_lines, parts=parts))


@overload
def decode(puzzle: Puzzle | Rows, file: File, *, format: str = ..., encoding: str | None = ...,
           require: Rules = ..., forbid: Rules = ..., rules: File | None = ...,
           all: Literal[False] = ...) -> Result: ...


@overload
def decode(puzzle: Puzzle | Rows, file: File, *, format: str = ..., encoding: str | None = ...,
           require: Rules = ..., forbid: Rules = ..., rules: File | None = ...,
           all: Literal[True]) -> list[Result]: ...


def decode(puzzle: Puzzle | Rows, file: File, *, format: str = "cnf", encoding: str | None = None,
           require: Rules = (), forbid: Rules = (), rules: File | None = None,
           all: bool = False) -> Result | list[Result]:
    """Read a solver's output for an exported formula, and verify its tower.

    Args:
        all: Give a list, with a result for each model that the solver printed.
    """
    puzzle = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    found = run(_core.decode(puzzle._core, source(file), format=format, encoding=encoding, all=all))
    return [as_result(puzzle, one) for one in found] if all else as_result(puzzle, found)


class Reduction:
    """Another problem as a `puzzle`, which has a tower exactly when that has a solution."""

    def __init__(self, text: str | bytes, name: str, kind: str) -> None:
        self._source = text, name, kind
        self._core = run(_core.reduce(text_source(text, name), kind))
        self.puzzle = adopt(self._core.puzzle())

    def lift(self, tower: Tower) -> list[bool]:
        """Give the value of each variable, or whether each set is chosen, checked."""
        if not isinstance(tower, Tower) or tower.puzzle != self.puzzle or not tower._is_whole():
            refuse("tower", "a whole tower of this reduction's puzzle, in its order", tower)
        return self._core.lift(tower.rotations)

    def __reduce__(self) -> tuple[Any, ...]:
        return Reduction, self._source

    def __repr__(self) -> str:
        return f"<Reduction to {self.puzzle._summary()}>"


def reduce(problem: File | Iterable[Iterable[SupportsIndex]], *, kind: str = "cnf") -> Reduction:
    """Turn a list of clauses, a DIMACS file, or with "exact-cover" a DLX file, into a puzzle."""
    if is_file(problem):
        return Reduction(*contents(problem), kind)
    if isinstance(kind, str) and kind == "exact-cover":
        refuse("problem", "a file, unless it is a CNF", problem)
    return Reduction(_dimacs("problem", problem), "problem", kind)
