"""Puzzles and their towers."""

import html
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, SupportsIndex, TypeVar, overload

from . import _core
from ._errors import InputError, brief, refuse
from ._files import File, draft, is_file, source
from ._jobs import run
from ._rows import ordered
from ._values import cube_index, cube_indexes, integer, is_list, items

T = TypeVar("T")
Color = str | int
# No narrower type covers data frames, named tuples, dataclasses and arrays.
Rows = Iterable[object]
# Each is a piece from 0, a side and a color.
Rules = Iterable[tuple[SupportsIndex, str, Color]]

# A notebook stays quick and a repr stays on a screen.
MOST_DRAWN = 30
MOST_SHOWN = 8


def figure(caption: str, svg: str) -> str:
    return f"<div><p>{html.escape(caption)}</p>{svg}</div>"


def pieces(count: int, shape: str) -> str:
    return f"{count:,} {'cube' if shape == 'cube' else 'prism'}{'' if count == 1 else 's'}"


class _Rows(Sequence[T]):
    """A sequence whose rows stay in the library until they are asked for."""

    def _row(self, index: int) -> T:
        raise NotImplementedError

    @overload
    def __getitem__(self, index: SupportsIndex) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._row(each) for each in range(len(self))[index]]
        return self._row(cube_index(index, len(self)))

    def __iter__(self) -> Iterator[T]:
        return map(self._row, range(len(self)))


class Puzzle(_Rows[tuple[str, ...]]):
    """A sequence of cubes or prisms, each a tuple of colors. It never changes.

    Each of the `rows` has the colors of one piece. A plain row has them in the order of
    `positions`: for a cube, front, back, left, right, top and bottom. A data frame, a structured
    array, rows under a header, dicts, named tuples and dataclasses are read by their names.

    A color is a string or an integer, and is kept as a string. `shape` is "cube", "prism:K" or
    "prism:K no-flip". Puzzles are equal if their shapes, rows and rules are, whatever their names.
    """

    def __init__(self, rows: Rows, shape: str | None = None, *, name: str = "") -> None:
        if not isinstance(name, str):
            refuse("name", "a string", name)
        if shape is None and isinstance(rows, (Puzzle, Tower)):
            shape = (rows if isinstance(rows, Puzzle) else rows.puzzle).shape
        self._core: _core.Puzzle
        positions = tuple(_core.positions(shape=shape))
        if isinstance(rows, _core.Puzzle):
            self._core = rows
        elif isinstance(rows, Puzzle) and len(rows.positions) == len(positions):
            self._core = _core.Puzzle(rows, shape=shape)
        else:
            self._core = _core.Puzzle(ordered("rows", rows, positions), shape=shape)
        self.name = name

    @property
    def shape(self) -> str:
        """The shape of the pieces, such as "cube" or "prism:5"."""
        return self._core.shape()

    @cached_property
    def positions(self) -> tuple[str, ...]:
        """The names of a piece's faces, in the order of a row."""
        return tuple(_core.positions(shape=self.shape))

    @property
    def sides(self) -> tuple[str, ...]:
        """The positions that a tower shows."""
        return self.positions[:self._core.side_count()]

    @cached_property
    def colors(self) -> tuple[str, ...]:
        """The colors, in the order in which they first appear."""
        return tuple(self._core.colors())

    @cached_property
    def digest(self) -> str:
        """The hash by which stored results name this puzzle."""
        return self._core.digest()

    def under(self, *, require: Rules = (), forbid: Rules = (),
              rules: File | None = None) -> "Puzzle":
        """Give this puzzle with only the towers that obey these rules too.

        Args:
            require: What pieces must show, such as `[(2, "front", "R")]`.
            forbid: What they must not.
            rules: A file of lines such as `require 3:front=R`, which number pieces from 1.
        """
        if rules is not None and not is_file(rules):
            refuse("rules", "a path or an open file", rules)
        listed = [] if rules is None else run(_core.read_rules(source(rules)))
        wanted = "a list of rules such as (2, 'front', 'R')"
        for name, given in ("require", require), ("forbid", forbid):
            for rule in items(name, wanted, given, in_order=False):
                if not is_list(rule) or len(rule) != 3 or not isinstance(rule[1], str):
                    refuse(name, wanted, rule)
                piece = integer(rule[0])
                if piece is None or not -len(self) <= piece < len(self):
                    refuse(name, f"pieces from 0 to {len(self) - 1}", rule[0])
                listed.append((piece % len(self), rule[1], _core.color_name(rule[2]),
                               name == "require"))
        return adopt(self._core.under(listed), self.name) if listed else self

    def select(self, cubes: Iterable[SupportsIndex]) -> "Puzzle":
        """Make a puzzle of the cubes with these indexes, or of those that a mask has as True."""
        indexes = (sorted(cube_index(cube, len(self)) for cube in cubes)
                   if isinstance(cubes, (set, frozenset)) else cube_indexes(cubes, len(self)))
        return _of_colors(map(self._row, indexes), self.shape)

    def write(self, file: File) -> None:
        """Save in the plain format, compressed if the path ends in .gz, .bz2, .xz or .zst."""
        with draft(file) as path:
            run(_core.write(self._core, path))

    def __len__(self) -> int:
        return self._core.cube_count()

    def _row(self, index: int) -> tuple[str, ...]:
        return self._core.row(index, 0)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self._core.equals(other._core)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Any, ...]:
        return _of_colors, (self[:], self.shape, self._core.rules()), {"name": self.name}

    def __str__(self) -> str:
        text = io.StringIO()
        self.write(text)
        return text.getvalue().rstrip("\n")

    def _summary(self) -> str:
        colors = self._core.color_count()
        return (f"{pieces(len(self), self.shape)} in {colors:,} color{'' if colors == 1 else 's'}"
                + ("" if self.shape == "cube" else f", {self.shape}")
                + (", under rules" if self._core.rules() else ""))

    def __repr__(self) -> str:
        if len(self) > MOST_SHOWN or self._core.rules():
            return f"<Puzzle {f'{self.name!r} ' if self.name else ''}of {self._summary()}>"
        return (f"Puzzle({self[:]}" + ("" if self.shape == "cube" else f", shape={self.shape!r}")
                + (f", name={self.name!r})" if self.name else ")"))

    def _repr_html_(self, caption: str = "") -> str:
        title = f"{self.name}: {self._summary()}" if self.name else self._summary()
        return figure(caption or title, run(_core.draw_pieces(self._core, b"", MOST_DRAWN)))


def as_puzzle(puzzle: Puzzle | Rows) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)


def adopt(core: _core.Puzzle, name: str = "") -> Puzzle:
    rows: Any = core
    return Puzzle(rows, name=name)


def _of_colors(rows: Iterable[tuple[str, ...]], shape: str,
               rules: list[tuple[int, str, str, bool]] | None = None) -> Puzzle:
    """Take a puzzle's own rows, of which none is a header whatever its colors are called."""
    core = _core.Puzzle(rows, shape=shape)
    return adopt(core.under(rules) if rules else core)


def _rotations(given: object, count: int) -> bytes:
    if isinstance(given, (bytes, bytearray)):
        if not given.translate(None, bytes(range(count))):  # A million of them stay quick.
            return bytes(given)
        given = list(given)
    wanted = f"a list of numbers from 0 to {count - 1}"
    rotations = bytearray()
    for one in items("rotations", wanted, given):
        rotation = integer(one)
        if rotation is None or not 0 <= rotation < count:
            refuse("rotations", wanted, one)
        rotations.append(rotation)
    return bytes(rotations)


class Tower(_Rows[dict[str, str]]):
    """Pieces as they stand, each a dict from its positions to its colors, as in `tower[2]["left"]`.

    Item `i` is piece `cubes[i]` of the `puzzle`, in rotation `rotations[i]`. The tower of a result
    is verified, and is empty if none was found.
    """

    def __init__(self, puzzle: Puzzle | Rows, rotations: Iterable[SupportsIndex],
                 cubes: Iterable[SupportsIndex] | None = None) -> None:
        self.puzzle = as_puzzle(puzzle)
        self.rotations = _rotations(rotations, self.puzzle._core.rotation_count())
        self.cubes: Sequence[int] = (range(min(len(self), len(self.puzzle))) if cubes is None
                                     else cube_indexes(cubes, len(self.puzzle)))
        if len(self.cubes) != len(self):
            raise InputError(f"there are {len(self):,} rotations for "
                             f"{pieces(len(self.cubes), self.puzzle.shape)}")

    def side(self, name: str) -> list[str]:
        """List the colors along one side, such as "front"."""
        if not isinstance(name, str) or name not in self.puzzle.positions:
            raise InputError(f"there is no side {brief(name)}, only {self.puzzle.positions}")
        return [piece[name] for piece in self]

    def __len__(self) -> int:
        return len(self.rotations)

    def _row(self, index: int) -> dict[str, str]:
        colors = self.puzzle._core.row(self.cubes[index], self.rotations[index])
        return dict(zip(self.puzzle.positions, colors))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tower):
            return NotImplemented
        return (self.rotations == other.rotations and self.puzzle == other.puzzle
                and tuple(self.cubes) == tuple(other.cubes))

    def __hash__(self) -> int:
        return hash(self.rotations)

    def __str__(self) -> str:
        rows = [self.puzzle.positions, *(tuple(piece.values()) for piece in self)]
        widths = [max(map(len, column)) for column in zip(*rows)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def __repr__(self) -> str:
        shown = self.puzzle.sides if 0 < len(self) <= MOST_SHOWN else ()
        sides = "".join(f", {name} {' '.join(self.side(name))}" for name in shown)
        return f"<Tower of {pieces(len(self), self.puzzle.shape)}{sides}>"

    def _is_whole(self) -> bool:
        return tuple(self.cubes) == tuple(range(len(self.puzzle)))

    def _pieces(self) -> Puzzle:
        rows = map(self.puzzle._row, self.cubes)
        return self.puzzle if self._is_whole() else _of_colors(rows, self.puzzle.shape)

    def _repr_html_(self, caption: str = "") -> str:
        caption = caption or f"a tower of {pieces(len(self), self.puzzle.shape)}"
        if not self:
            return self.puzzle._repr_html_(caption)
        if not self._is_whole():
            caption += ", numbered here by their places in it"
        core = self._pieces()._core
        if len(self) <= MOST_DRAWN:
            return figure(caption, run(_core.draw_tower(core, self.rotations)))
        return figure(caption, run(_core.draw_pieces(core, self.rotations, MOST_DRAWN)))
