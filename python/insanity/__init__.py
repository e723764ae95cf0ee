"""Solve, count, explain and encode generalized Instant Insanity.

>>> import insanity
>>> result = insanity.solve(insanity.generate("planted", 1000))
>>> result.status, len(set(result.tower.side("front")))
('solved', 1000)

Indexes count from 0. Long calls take a `time_limit` in seconds, a number of `threads` and a
`progress` callback, as `solve` describes, and Ctrl-C stops them. Bad input raises `InputError`.
"""

from ._checking import Verdict, check, merge, verify
from ._core import version as __version__
from ._errors import CheckError, Error, InputError, LimitReached, ReadWarning, RunError
from ._formula import Formula, Reduction, decode, encode, export, reduce
from ._jobs import Progress
from ._making import Census, census, design, generate
from ._pictures import Picture, draw_graph, draw_nets, draw_tower
from ._playing import (Counterpart, Game, GraphMethod, Likeness, Moves, Turn, explain, game, moves,
                       same, survey)
from ._puzzle import Puzzle, Tower
from ._reading import example, parse, read, read_all
from ._result import CrossCheck, Result, Shard, Stats
from ._search import Counts, Estimate, count, estimate, solve, towers
from ._unsolvable import (Obstacle, Repaint, Repainting, Tallest, obstacle, obstacles, repaint,
                          tallest)

__all__ = [
    "Census", "CheckError", "Counterpart", "Counts", "CrossCheck", "Error", "Estimate", "Formula",
    "Game", "GraphMethod", "InputError", "Likeness", "LimitReached", "Moves", "Obstacle", "Picture",
    "Progress", "Puzzle", "ReadWarning", "Reduction", "Repaint", "Repainting", "Result", "RunError",
    "Shard", "Stats", "Tallest", "Tower", "Turn", "Verdict", "__version__", "census", "check",
    "count", "decode", "design", "draw_graph", "draw_nets", "draw_tower", "encode", "estimate",
    "example", "explain", "export", "game", "generate", "merge", "moves", "obstacle", "obstacles",
    "parse", "read", "read_all", "reduce", "repaint", "same", "solve", "survey", "tallest",
    "towers", "verify",
]

# Pickles and tracebacks name classes by their module, and the private ones may be rearranged.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
