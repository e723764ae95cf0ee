"""Getting puzzles from files and text."""

import warnings
from pathlib import Path

from . import _core
from ._errors import refuse
from ._files import File, source, text_source
from ._jobs import Callback, run
from ._puzzle import Puzzle, adopt


def _read(text: _core.Source, several: bool, progress: Callback | None = None,
          **options: str | None) -> list[Puzzle]:
    puzzles = []
    for core, name, doubts in run(_core.read(text, several, **options), progress=progress):
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=3)
        puzzles.append(adopt(core, name))
    return puzzles


def read(file: File, *, faces: str | None = None, shape: str | None = None,
         layout: str | None = None, progress: Callback | None = None) -> Puzzle:
    """Read a puzzle from a path or an open file, as the program does.

    Args:
        faces: The order of a cube's faces, which is needed if the file does not tell it: "pairs",
            "ring", "cap", "cross", or six names with commas between them.
        shape: The shape, if the file has no header, such as "prism:5".
        layout: Where a piece is: "rows", which is the default, "columns", "lines" or "nets".
    """
    return _read(source(file), False, progress, faces=faces, shape=shape, layout=layout)[0]


def read_all(file: File, *, faces: str | None = None, shape: str | None = None,
             layout: str | None = None, progress: Callback | None = None) -> list[Puzzle]:
    """Read a file of several puzzles, as `read` does. Each has its `name` from the file."""
    return _read(source(file), True, progress, faces=faces, shape=shape, layout=layout)


def parse(text: str | bytes, *, faces: str | None = None, shape: str | None = None,
          layout: str | None = None) -> Puzzle:
    """Read a puzzle from the text of a file, as `read` does."""
    return _read(text_source(text), False, faces=faces, shape=shape, layout=layout)[0]


def example(name: str) -> Puzzle:
    """Give a puzzle that comes with the package, such as "parker-1967". An error lists them all."""
    files = {path.stem: path for path in sorted(Path(__file__).with_name("instances").iterdir())}
    if not isinstance(name, str) or name not in files:
        refuse("name", f"one of {', '.join(files)}", name)
    # Spare colors are no typo here, so the warnings are dropped.
    [(core, _, _)] = run(_core.read(source(files[name]), False))
    return adopt(core, name)
