"""Puts the colors of users' rows in order. Names tell it wherever there are any."""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from ._errors import InputError, brief
from ._values import field_names, has_items, is_frame, is_list, items

Names = tuple[str, ...]

# Such as "Front", "top_color", "faceUp" and "Side 2". Pandas calls a second "top" column "top.1".
_FACE = re.compile(r"""[\W_]* (?: (?:side|face) [\W_]* (\d{1,3})
                                | (?:face|colou?r)? [\W_]*
                                  (front|back|rear|left|right|top|up|bottom|down) )
                       [\W_]* (?:face|side|colou?r)? (?:\.\d+)? \s*""", re.IGNORECASE | re.VERBOSE)
_SYNONYMS = {"rear": "back", "up": "top", "down": "bottom"}
_INITIALS = {"f": "front", "b": "back", "l": "left", "r": "right", "u": "top", "d": "bottom"}
_PUZZLE = re.compile(r"[\W_]*puzzle[\W_]*(id|name|no|number)?[\W_]*", re.IGNORECASE)
_CUBE = re.compile(r"[\W_]*(cube|prism|piece)[\W_]*(id|no|number)?[\W_]*", re.IGNORECASE)
_AS_COLORS = "if they are colors, give each row as a dict from faces to colors"
# No shape has fewer faces, or more.
_FEWEST_FACES, _MOST_FACES = 3, 12


def _face(label: object) -> str | None:
    found = _FACE.fullmatch(label) if isinstance(label, str) else None
    if found is None:
        return None
    return f"side{int(found[1])}" if found[1] else _SYNONYMS.get(found[2].lower(), found[2].lower())


def _faces_among(labels: Iterable[object]) -> set[str | None]:
    return set(map(_face, labels)) - {None}


def _are_numbers(labels: Names) -> bool:
    """Tell whether they are 0, 1, 2 and so on, which pandas gives to plain rows."""
    return all(label == str(number) for number, label in enumerate(labels))


class _Columns(NamedTuple):
    """Where a row has its colors, in the order of the positions, and what else bears on them."""

    faces: tuple[int, ...]
    puzzle: int | None
    cube: int | None


@lru_cache(maxsize=64)
def _columns(labels: Names, positions: Names, enough: Names) -> _Columns:
    faces = [_face(label) for label in labels]
    initials = [_INITIALS.get(label.strip().lower()) for label in labels]
    if not any(faces) and set(enough) <= set(initials):
        faces = initials
    named = [face for face in faces if face]
    wanted = enough if set(named) <= set(enough) else positions
    if sorted(named) != sorted(wanted):
        faults = [*(f"names {face} twice" for face in named if named.count(face) > 1),
                  *(f"has no color for {face}" for face in wanted if face not in named),
                  *(f"has {face}, which the `shape` lacks" for face in named if face not in wanted)]
        advice = ("numbered faces tell no order for a cube, and prisms need their `shape`"
                  if "side1" in named and "side1" not in positions else
                  f"name the faces {', '.join(positions)}, or give plain lists in that order")
        raise InputError(f"{faults[0]}, among the names {', '.join(map(brief, labels[:16]))}; "
                         + advice)
    puzzle, cube = (next((at for at, label in enumerate(labels) if kind.fullmatch(label)), None)
                    for kind in (_PUZZLE, _CUBE))
    return _Columns(tuple(map(faces.index, wanted)), puzzle, cube)


def _split(row: Any) -> tuple[Names | None, Sequence[Any]]:
    """Give a row's names, if it has any, and its cells."""
    if hasattr(row, "_fields") and is_list(row):
        return tuple(row._fields), list(row)
    if dataclasses.is_dataclass(row) and not isinstance(row, type):
        names = tuple(field.name for field in dataclasses.fields(row))
        return names, [getattr(row, name) for name in names]
    keyed = callable(getattr(row, "keys", None)) and not isinstance(row, type)
    if keys := list(row.keys()) if keyed else field_names(row):
        if any(key is None for key in keys):  # Where csv.DictReader puts them.
            raise InputError("has more cells than names")
        return tuple(map(str, keys)), [row[key] for key in keys]
    if not is_list(row):
        raise InputError(f"is {brief(row)}, and not a list of colors"
                         + ("; parse() reads text" if isinstance(row, (str, bytes)) else ""))
    return None, list(row)


def _is_header(cells: Sequence[object]) -> bool:
    """Tell whether a first row names the columns. Refuse one that could as well be a piece."""
    if len(_faces_among(cells)) >= _FEWEST_FACES:
        return True
    words = [re.sub(r"[\W_]", "", cell.lower()).replace("colour", "color")
             for cell in cells if isinstance(cell, str)]
    if (sorted(words) in (sorted(_INITIALS), sorted("fblr"))
            or words == [f"color{number + 1}" for number in range(max(len(cells), 1))]):
        raise InputError(f"may be a header; write out the names of the faces, or {_AS_COLORS}")
    return False


class _Reader:
    """Goes through the rows of one puzzle, or of one tower."""

    def __init__(self, positions: Names, sides: Names | None) -> None:
        self.positions = positions
        self.enough = sides or positions
        self.is_tower = sides is not None
        self.header: Names | None = None
        self.puzzle: str | None = None
        self.last_cube = -1

    def colors(self, row: object, first: bool) -> Sequence[Any] | None:
        """Give None for a row that holds no piece."""
        labels, cells = (None, row) if type(row) is list or type(row) is tuple else _split(row)
        assert isinstance(cells, (list, tuple))
        if labels is not None and not _are_numbers(labels):
            return self._by_name(labels, cells)
        if self.header is not None:
            return self._under(self.header, cells)
        if first and _is_header(cells):
            self.header = tuple(map(str, cells))
            _columns(self.header, self.positions, self.enough)
            return None
        if len(cells) != len(self.positions) and len(cells) != len(self.enough):
            raise InputError(f"has {len(cells)} colors, but this `shape` has "
                             f"{len(self.positions)} faces: {', '.join(self.positions)}")
        if _face(cells[0]) and len(_faces_among(cells)) == len(cells):
            raise InputError(f"names the faces, but a header must come first; {_AS_COLORS}")
        return cells

    def _under(self, header: Names, cells: Sequence[Any]) -> Sequence[Any] | None:
        if all(isinstance(cell, str) and not cell.strip() for cell in cells):
            return None
        if len(cells) != len(header):
            raise InputError(f"has {len(cells)} cells, but the header has {len(header)}")
        colors = self._by_name(header, cells)
        if any(isinstance(color, str) and color in header and _face(color) for color in colors):
            raise InputError(f"has names of faces, as the header does; {_AS_COLORS}")
        return colors

    def _by_name(self, labels: Names, cells: Sequence[Any]) -> Sequence[Any]:
        columns = _columns(labels, self.positions, self.enough)
        puzzle = "" if columns.puzzle is None else str(cells[columns.puzzle])
        if puzzle not in ("", "nan", "None", "<NA>"):  # An empty cell continues the puzzle above.
            if self.puzzle not in (None, puzzle):
                raise InputError(f"starts another puzzle, {brief(puzzle)}; give one at a time")
            self.puzzle = puzzle
        if self.is_tower and columns.cube is not None and str(cells[columns.cube]).isdecimal():
            if int(cells[columns.cube]) <= self.last_cube:
                raise InputError("is out of the puzzle's order; sort the rows by their numbers")
            self.last_cube = int(cells[columns.cube])
        return [cells[column] for column in columns.faces]


def _records(frame: Any, positions: Names, enough: Names) -> Iterable[object]:
    index = getattr(frame, "index", ())
    labels = list(frame.columns)
    if is_list(index) and len(_faces_among(islice(index, _MOST_FACES))) >= _FEWEST_FACES:
        raise InputError("has a row for each face, and not for each piece; transpose it")
    names = tuple(map(str, labels))
    if _are_numbers(names):
        return zip(*(frame[label] for label in labels))
    _columns(names, positions, enough)
    if len(set(names)) < len(names):
        raise InputError("has two columns of the same name")
    columns = {name: frame[label] for name, label in zip(names, labels)}
    for level, name in enumerate(getattr(index, "names", ())):
        if _PUZZLE.fullmatch(str(name)) or _CUBE.fullmatch(str(name)):
            columns.setdefault(str(name), frame.index.get_level_values(level))
    return (dict(zip(columns, row)) for row in zip(*columns.values()))


def ordered(name: str, rows: object, positions: Names,
            sides: Names | None = None) -> Iterator[Sequence[Any]]:
    """Yield each piece's colors in the order of `positions`. A tower needs only its `sides`."""
    reader = _Reader(positions, sides)
    if is_frame(rows):
        try:
            rows = _records(rows, positions, reader.enough)
        except InputError as error:
            raise InputError(f"the data frame {error}") from None
    if not has_items(rows):
        raise InputError(f"`{name}` takes a list with a row of colors for each piece, not "
                         f"{brief(rows)}; read() takes a file, and parse() takes text")
    for index, row in enumerate(items(name, "rows of colors", rows)):
        try:
            colors = reader.colors(row, index == 0)
        except InputError as error:
            raise InputError(f"{name}[{index}] {error}") from None
        if colors is not None:
            yield colors
