"""Rows, indexes and numbers as users have them: each is understood, or refused."""

import collections
import copy
import csv
import dataclasses
import io
import json
import pickle
import random
import sqlite3
from pathlib import Path

import numpy
import pandas
import pytest

import insanity

FACES = "front back left right top bottom".split()
RING = "front right back left top bottom".split()
ROWS = [list("rybbgr"), list("gbrrgy"), list("gbrrgy"), list("ryggrb")]
PUZZLE = insanity.Puzzle(ROWS)
FRAME = pandas.DataFrame(ROWS, columns=FACES)[RING]


def from_sqlite(frame):
    connection = sqlite3.connect(":memory:")
    frame.to_sql("cubes", connection, index=False)
    connection.row_factory = sqlite3.Row
    rows = connection.execute("select * from cubes").fetchall()
    connection.close()
    return rows


def named_forms(frame):
    """The same table, in each form that keeps its names."""
    records, text = frame.to_dict("records"), frame.to_csv(index=False)
    yield from (frame, frame.astype("category"), records, frame.to_records(), from_sqlite(frame),
                list(frame.to_records(index=False)), (row for _, row in frame.iterrows()),
                csv.reader(io.StringIO(text)), csv.DictReader(io.StringIO(text)),
                csv.reader(io.StringIO(f"\ufeff{text}\n{',' * (frame.shape[1] - 1)}\n")),
                csv.reader(io.StringIO(frame.to_csv())), pandas.Series(records),
                pandas.read_csv(io.StringIO(text), header=None),
                numpy.array([list(frame), *frame.to_numpy()], dtype=object))
    if all(name.isidentifier() for name in frame):
        yield from (frame.itertuples(), frame.itertuples(index=False))
        for kind in (collections.namedtuple("Row", list(frame)),
                     dataclasses.make_dataclass("Row", list(frame))):
            yield [kind(**record) for record in records]


def shuffled_frame(draw, rows, positions):
    spell = draw.choice([str, str.upper, str.title, "{}_color".format, " {} ".format,
                         lambda name: {"top": "up", "bottom": "Down"}.get(name, name),
                         lambda name: name.replace("side", "Side ")])
    frame = pandas.DataFrame(rows, columns=[spell(name) for name in positions])
    for name in draw.sample(["cube", "weight", "puzzle"], draw.randrange(4)):
        frame[name] = range(1, len(rows) + 1) if name == "cube" else 2.5
    return frame[draw.sample(list(frame), frame.shape[1])]


@pytest.mark.parametrize("shape", ["cube", "prism:3 no-flip", "prism:6", "prism:11"])
def test_names_tell_the_order_of_a_puzzle_and_of_a_tower(shape):
    draw = random.Random(shape)
    for seed in range(12):
        puzzle = insanity.generate("planted", draw.randint(2, 7), seed=seed, shape=shape)
        for rows in named_forms(shuffled_frame(draw, puzzle[:], puzzle.positions)):
            assert insanity.Puzzle(rows, shape) == puzzle
        shown = draw.choice([puzzle.positions, puzzle.sides])
        tower = [[piece[name] for name in shown] for piece in insanity.solve(puzzle).tower]
        for rows in named_forms(shuffled_frame(draw, tower, shown)):
            assert insanity.verify(puzzle, rows)


def test_rows_without_names_keep_the_documented_order():
    frame = pandas.DataFrame(ROWS)
    for rows in (frame, frame.to_records(index=False), frame.to_dict("records"), frame.to_numpy(),
                 map(pandas.Series, ROWS), frame.itertuples(index=False, name=None)):
        assert insanity.Puzzle(rows) == PUZZLE
    assert insanity.Puzzle(FRAME.set_axis(list("FRBLUD"), axis=1)) == PUZZLE
    assert insanity.count(FRAME) == insanity.count(PUZZLE)


@pytest.mark.parametrize("rows, cause", [
    (FRAME.set_axis(list("abcdef"), axis=1), "no color for front"),
    (FRAME.add_prefix("my first ").itertuples(index=False), "no color for front.*'_0'"),
    (pandas.DataFrame(ROWS)[[0, 2, 1, 3, 4, 5]], "no color for front"),
    (FRAME.set_axis([f"Face {n}" for n in range(1, 7)], axis=1), "numbered faces tell no order"),
    ([["cube", "name", "side1", "side2", "side3", "side4"], *ROWS], "prisms need their `shape`"),
    (FRAME.drop(columns="left"), "no color for left"), (FRAME.assign(Up="r"), "top twice"),
    (FRAME.assign(**{"top.1": "r"}), "top twice"), (FRAME.T, "transpose"),
    (pandas.DataFrame(ROWS + ROWS[:2], columns=RING).T, "transpose"),
    (FRAME.assign(puzzle=list("aabb")), r"rows\[2\] starts another puzzle"),
    (FRAME.assign(Puzzle=list("abbb")).set_index("Puzzle"), "another puzzle"),
    (FRAME.replace("y", numpy.nan), "not nan"), (FRAME.replace("y", pandas.NA), "<NA>|nan"),
    (FRAME.to_dict("list"), "a row of colors for each piece"), (FRAME.iloc[0], "not a list"),
    (FRAME.to_records(index=False)[0], "not a list"), (numpy.array(ROWS, "S"), "not b'r'"),
    (set(map(tuple, ROWS)), "no order"), ([b"rybbgr"], "not a list"),
    ([[*RING[:5], "botom"], *ROWS], r"rows\[0\] has no color for bottom"),
    ([*ROWS, RING], r"rows\[4\] names the faces"), ([RING, *ROWS, RING], r"rows\[5\] has names"),
    ([["cube", *RING], *ROWS], "6 cells, but the header has 7"), ([["title"], RING], "1 colors"),
    ([list("UDFBLR"), *ROWS], "may be a header"),
    ([[f"Color {n}" for n in range(1, 7)], *ROWS], "may be a header"),
    (csv.DictReader([",".join(RING), "1,r,y,b,b,g,r"]), "more cells than names")],
    ids=lambda _: "")
def test_what_could_be_misread_is_refused(rows, cause):
    with pytest.raises(insanity.InputError, match=cause):
        insanity.Puzzle(rows)


@pytest.mark.parametrize("first", [0, 1])
def test_no_side_of_a_prism_is_dropped(first):
    frame = FRAME.set_axis([f"side{n + first}" for n in range(6)], axis=1)
    with pytest.raises(insanity.InputError, match="which the `shape` lacks"):
        insanity.Puzzle(frame, "prism:5")


def test_colors_may_be_named_like_faces():
    puzzle = insanity.Puzzle([dict(zip(FACES, RING))] * 2)
    assert puzzle[:] == [tuple(RING)] * 2
    assert puzzle == pickle.loads(pickle.dumps(puzzle)) == insanity.Puzzle(puzzle)
    assert puzzle.select([1])[:] == [tuple(RING)]
    assert insanity.verify(puzzle, insanity.solve(puzzle))


def test_a_tower_is_not_judged_in_the_wrong_order(classic):
    rows = json.loads(insanity.solve(classic).to_json())["tower"]
    assert insanity.verify(classic, rows)
    with pytest.raises(insanity.InputError, match="out of the puzzle's order"):
        insanity.verify(classic, rows[::-1])
    with pytest.raises(insanity.InputError, match="`faces` and `layout` are for a file"):
        insanity.verify(classic, classic[:], faces="ring")


def test_indexes_and_masks():
    mask, wanted = [True, False, False, True], insanity.Puzzle([ROWS[0], ROWS[3]])
    for cubes in (mask, numpy.array(mask), list(numpy.array(mask)), FRAME.front == "r", {3, 0},
                  [0, -1], numpy.array([0, 3], "uint8"), [numpy.array(0), numpy.int8(3)]):
        assert PUZZLE.select(cubes) == wanted
    assert PUZZLE[numpy.uint8(3)] == PUZZLE[numpy.int64(-1)] == tuple(ROWS[3])
    for cubes in mask[:3], [1, 0, 0, 1], [True, 2], [0.0], b"\0\3", {0: 1}, 2, FRAME, "03":
        with pytest.raises(insanity.InputError):
            PUZZLE.select(cubes)
    for index in True, numpy.True_, 1.0:
        with pytest.raises(insanity.InputError, match="whole number"):
            PUZZLE[index]


def test_towers_from_rotations(classic):
    tower = insanity.solve(classic).tower
    turns = list(tower.rotations)
    for rotations in (numpy.array(turns), numpy.array(turns, "uint8"), pandas.Series(turns),
                      list(numpy.array(turns)), iter(turns)):
        assert insanity.Tower(classic, rotations, numpy.arange(4)) == tower
    assert list(insanity.Tower(classic, turns[2:], numpy.arange(4) > 1)) == tower[2:]
    for arguments in ([4], [[24]], [[-1]], [b"0"], [[True]], [[1.0]], [{1, 2}], [[0] * 5],
                      [[0], [0, 1]], [[0, 0], {0, 1}], [numpy.zeros((2, 2), int)]):
        with pytest.raises(insanity.InputError):
            insanity.Tower(classic, *arguments)
    backward = insanity.Tower(classic, turns[::-1], [3, 2, 1, 0])
    assert insanity.draw_tower(backward) == insanity.draw_tower(
        insanity.Tower(classic[::-1], turns[::-1]))


class Index:
    """Another library's integer."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def calls(puzzle, number, truth):
    formula = insanity.encode(puzzle, encoding="orientation", symmetry=truth(False))
    one = {"seed": number(3), "threads": number(1), "time_limit": number(99)}
    return [insanity.generate("band", number(9), seed=number(2), width=number(3), colors=number(9)),
            insanity.generate("formula", number(5), constant="e", skip_full=truth(True)),
            insanity.design(number(4), towers=number(2), all_colors=truth(True), **one),
            insanity.solve(puzzle, shard=(number(1), number(2)), certify=truth(False), **one),
            insanity.obstacle(puzzle, minimal=truth(True), **one),
            insanity.tallest(puzzle, in_order=truth(True), **one),
            insanity.estimate(puzzle, bundles=number(4), **one).bundles,
            insanity.explain(puzzle, limit=number(1)).factors,
            insanity.draw_nets(puzzle, size=number(20)),
            insanity.draw_graph(insanity.solve(puzzle, **one), dot=truth(True)),
            formula.clauses, formula.symmetry, formula.rotated(number(1), number(5)),
            formula.showing(number(1), "top", "R"), insanity.Puzzle([[number(7)] * 6]),
            insanity.encode(puzzle).on_axis(number(1), number(2), number(0)),
            insanity.reduce([[number(1), number(2)]]).puzzle]


@pytest.mark.parametrize("number, truth", [
    (numpy.int64, numpy.bool_), (numpy.uint8, numpy.bool_), (numpy.array, numpy.array),
    (Index, bool)])
def test_numbers_of_numpy_work_as_those_of_python(classic, number, truth):
    assert calls(classic, number, truth) == calls(classic, int, bool)


@pytest.mark.parametrize("truth", [True, numpy.True_, numpy.array(True)])
def test_a_truth_value_is_no_number(classic, truth):
    for name in "seed", "threads", "time_limit":
        with pytest.raises(insanity.InputError, match=name):
            insanity.solve(classic, **{name: truth})
    with pytest.raises(insanity.InputError, match="cube"):
        insanity.encode(classic).on_axis(truth, 0, 0)


def test_models(classic):
    formula = insanity.encode(classic, encoding="orientation", symmetry=False)
    tower = insanity.solve(classic).tower
    true = [formula.rotated(*place) for place in enumerate(tower.rotations)]
    truths = numpy.isin(numpy.arange(1, formula.variables + 1), true)
    for model in true, [*true, 0], set(true), numpy.array(true), [None, *truths]:
        assert formula.decode(model).tower == tower
        assert formula.blocking(model) == [-variable for variable in true]
    for model in (truths, truths.astype(int), [None, *truths.astype(int)], [2**31],
                  numpy.array(true, float), dict.fromkeys(true, False)):
        with pytest.raises(insanity.InputError, match="literal|truth values"):
            formula.decode(model)


@pytest.mark.parametrize("clauses", [
    [[True, 2]], [[1, 0]], [[1.0]], [b"12"], ["12"], [{1: False}], [1, 2], b"", {(1, 2): 3},
    pandas.DataFrame(), numpy.ones((2, 2), bool)], ids=lambda _: "")
def test_what_is_no_list_of_clauses_is_refused(clauses):
    with pytest.raises(insanity.InputError, match="problem"):
        insanity.reduce(clauses)


def test_a_reduction_pickles_without_its_file():
    Path("cover").write_text("a b c\na b\nb c\nc\n")
    cases = [(insanity.reduce("cover", kind="exact-cover"), [True, False, True]),
             (insanity.reduce(numpy.array([[1, 2], [-1, -1]])), [False, True])]
    Path("cover").unlink()
    for reduction, solution in cases:
        for again in pickle.loads(pickle.dumps(reduction)), copy.deepcopy(reduction):
            assert again.lift(insanity.solve(reduction.puzzle).tower) == solution
    with pytest.raises(insanity.InputError, match="no list of items"):
        insanity.reduce(io.StringIO("[[1,0],[0,1]]"), kind="exact-cover")
