"""Pictures in SVG."""

from urllib.parse import quote

from . import _core
from ._errors import refuse
from ._jobs import run
from ._puzzle import Puzzle, Rows, Tower, as_puzzle
from ._result import Result


class Picture(str):
    """The text of an SVG file, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class _Pages(list[Picture]):
    def _repr_html_(self) -> str:
        # As images, so that their page size does not become the notebook's.
        return "".join(f'<img alt="page {number}" src="data:image/svg+xml,{quote(page)}">'
                       for number, page in enumerate(self, 1))


def draw_tower(tower: Tower | Result) -> Picture:
    """Draw a tower in perspective, next to its sides laid flat."""
    tower = tower.tower if isinstance(tower, Result) else tower
    if not isinstance(tower, Tower) or not tower:
        refuse("tower", "a tower that is not empty", tower)
    return Picture(run(_core.draw_tower(tower._pieces()._core, tower.rotations)))


def draw_graph(result: Result, *, dot: bool = False) -> str:
    """Draw the opposite-face graph of cubes, and the factors of the result's tower if it has one.

    With `dot`, give the text for Graphviz in place of a `Picture`.
    """
    if not isinstance(result, Result):
        refuse("result", "a result of solve()", result)
    text = run(_core.draw_graph(result.puzzle._core, result._fields(), dot))
    return text if dot else Picture(text)


def draw_nets(puzzle: Puzzle | Rows, *, paper: str = "a4", size: float = 25.4) -> list[Picture]:
    """Draw pages of cubes to cut out, on "a4" or "letter", with edges of `size` millimeters."""
    pages = run(_core.draw_nets(as_puzzle(puzzle)._core, paper=paper, size=size))
    return _Pages(Picture(page) for page in pages)
