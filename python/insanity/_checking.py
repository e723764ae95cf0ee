"""Checking towers, certificates and the results of shards."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from . import _core
from ._errors import InputError, refuse
from ._files import File, draft_if, is_file, same_file, source, text_source
from ._jobs import Callback, run
from ._puzzle import Puzzle, Rows, Rules, Tower, as_puzzle
from ._result import Result, as_result
from ._rows import ordered
from ._values import has_items, items


@dataclass(frozen=True)
class Verdict:
    """True if a check has passed.

    Attributes:
        fault: Otherwise what is wrong, in words that number cubes from 1.
        obstacle: The cubes that a certificate has proved to be a smallest obstacle.
        refuted_subset: Those that a certificate with `minimal=True` has proved to have no tower.
    """

    fault: str | None
    obstacle: tuple[int, ...] = ()
    refuted_subset: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return self.fault is None


def _as_json(puzzle: Puzzle, tower: object) -> str:
    entries = []
    for index, row in enumerate(ordered("tower", tower, puzzle.positions, puzzle.sides)):
        colors = [_core.color_name(color) for color in row]
        faces: Mapping[str, object] = (dict(zip(puzzle.positions, colors))
                                       if puzzle.shape == "cube" else {"sides": colors})
        cube = tower.cubes[index] if isinstance(tower, Tower) else index
        entries.append(json.dumps({"cube": cube + 1, **faces}))
    return f'{{"tower": [{", ".join(entries)}]}}'


def verify(puzzle: Puzzle | Rows, tower: Result | Rows | File, *,
           require: Rules = (), forbid: Rules = (), rules: File | None = None,
           faces: str | None = None, layout: str | None = None) -> Verdict:
    """Check that a tower solves the puzzle.

    The `tower` may be a result, a file, or a row of colors for each piece in the puzzle's order,
    of which the sides are enough. Rows are read as in `Puzzle`. `faces` and `layout` are for a
    file, as in `read`.
    """
    puzzle = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    if is_file(tower):
        text = source(tower)
    elif faces is not None or layout is not None:
        raise InputError("`faces` and `layout` are for a file; give the rows a header that names "
                         "their faces")
    else:
        rows = tower.tower if isinstance(tower, Result) else tower
        text = text_source(_as_json(puzzle, rows), "tower")
    return Verdict(run(_core.verify(puzzle._core, text, faces=faces, layout=layout)))


def _several(name: str, given: object) -> list[object]:
    if is_file(given) or not has_items(given):
        return [given]
    return list(items(name, "a list", given, in_order=False)) or refuse(name, "at least one", given)


def _source(item: object) -> _core.Source:
    if isinstance(item, Result):
        return text_source(item.to_json(), "result")
    return source(item) if is_file(item) else refuse("file", "a path or an open file", item)


def check(puzzle: Puzzle | Rows, proof: File | Iterable[File], *, vipr: File | None = None,
          require: Rules = (), forbid: Rules = (), rules: File | None = None,
          time_limit: float | None = None, progress: Callback | None = None) -> Verdict:
    """Replay a certificate from `solve` or `obstacle`, or those of all the shards of a search.

    If it holds, `vipr` gets a translation for outside checkers. The time limit raises
    `LimitReached`.
    """
    puzzle = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    proofs = _several("proof", proof)
    if any(same_file(one, vipr) for one in proofs):
        raise InputError("`vipr` would replace the certificate")
    with draft_if(vipr) as path:
        task = _core.check(puzzle._core, [_source(one) for one in proofs], path)
        fault, smallest, subset = run(task, time_limit, progress=progress)
    return Verdict(fault, tuple(smallest), tuple(subset))


def merge(puzzle: Puzzle | Rows, results: Iterable[Result | File], *,
          require: Rules = (), forbid: Rules = (), rules: File | None = None) -> Result:
    """Give one verdict from the results of `solve(shard=...)`, or from files of their JSON."""
    puzzle = as_puzzle(puzzle).under(require=require, forbid=forbid, rules=rules)
    texts = [_source(one) for one in _several("results", results)]
    return as_result(puzzle, run(_core.merge(puzzle._core, texts)))
