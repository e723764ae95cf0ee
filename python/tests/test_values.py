"""How the classes behave, and what becomes of bad input."""

import copy
import doctest
import inspect
import pickle
import re
import runpy
import urllib.request
import warnings
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pandas
import pytest

import insanity

ROOT = Path(__file__).parents[2]
ROWS = [[1, 2, 3, 1, 2, 3], [2, 2, 1, 3, 3, 1], [3, 1, 1, 2, 3, 2]]


def test_ways_to_give_a_puzzle():
    puzzle = insanity.Puzzle(ROWS)
    assert puzzle[-1] == ("3", "1", "1", "2", "3", "2") and puzzle.colors == ("1", "2", "3")
    array = numpy.array(ROWS)
    for rows in (array, array.astype("uint8"), array.astype(str), array.astype(object), puzzle,
                 numpy.asfortranarray(array), numpy.array(puzzle), map(tuple, ROWS),
                 [dict(zip(puzzle.positions[::-1], row[::-1])) for row in ROWS]):
        assert insanity.Puzzle(rows) == puzzle
    assert len({puzzle, insanity.Puzzle(ROWS, name="other")}) == 1
    assert puzzle != insanity.Puzzle(ROWS, "prism:6") and puzzle != puzzle.select([0, 2, 1])
    assert insanity.Puzzle([["é", "e\u0301", "é"]], "prism:3").colors == ("é",)


@pytest.mark.parametrize("rows, cause", [
    ([], "at least one|no cubes|from 1"), ([[1] * 6, [1] * 5], r"rows\[1\] has 5 colors"),
    ([[1.0] * 6], "not 1.0"), ([[True] * 6], "not True"), ([[None] * 6], "not None"),
    ([["a b"] * 6], "a b"), ([[""] * 6], "color"), (["RGBYRG"], r"parse\(\)"),
    ("cubes.txt", r"read\(\)"), ([{1, 2, 3, 4, 5, 6}], "not a list"), ([[10**5000] * 6], "digits"),
    ([["\udc80"] * 6], "color"), (numpy.ones((2, 6)), "not .*1.0"),
    (numpy.ones(6, int), "not a list"),
    (numpy.ones((2, 6), bool), "True"), (numpy.ones((1, 6, 1), int), "color"),
    ([dict.fromkeys("abcdef", 1)], "no color for front")], ids=lambda _: "")
def test_bad_rows_are_named(rows, cause):
    with pytest.raises(ValueError, match=cause):
        insanity.Puzzle(rows)


def test_messages_name_keywords(classic):
    with pytest.raises(ValueError, match="`engine` takes one of 'auto', .* not 'dpll'"):
        insanity.solve(classic, engine="dpll")
    with pytest.raises(ValueError, match="`width` has no use without family='band'"):
        insanity.generate("planted", 4, width=3)
    with pytest.raises(ValueError, match=r"showing\(\) needs symmetry=False"):
        insanity.encode(classic, encoding="orientation").showing(0, "front", "R")
    with pytest.raises(insanity.RunError, match="no-such-solver"):
        insanity.solve(classic, solver="no-such-solver {cnf}")


def test_no_argument_gives_anything_but_a_clear_error(classic):
    odd = [None, True, -1, 0, 2**64 - 1, 10**5000, 1.5, float("nan"), float("inf"), "", "x", "\0",
           "\udc80", b"x", [], [[]], [None], [0], (1, 0), {}, object(), numpy.array(1), classic,
           numpy.True_, numpy.arange(3), numpy.ones((2, 2)), pandas.DataFrame([[1]]), {1}, list]
    result = insanity.solve(classic)
    formula = insanity.encode(classic, encoding="orientation", symmetry=False)
    good = {"puzzle": classic, "first": classic, "second": classic, "rows": classic, "cubes": 4,
            "family": "planted", "file": "file", "proof": "file", "tower": result.tower,
            "result": result, "results": ["file"], "text": str(classic), "problem": [[1]],
            "cube": 0, "side": "top", "color": "R", "rotation": 0, "model": [1], "name": "top",
            "rotations": [0]}
    calls = [*filter(inspect.isfunction, vars(insanity).values()), insanity.Puzzle, classic.write,
             formula.showing, formula.rotated, formula.decode, formula.blocking, formula.write,
             result.tower.side, insanity.reduce([[1]]).lift, insanity.Tower, classic.select]
    classic.write("file")
    refused = 0
    for call in calls:
        parameters = inspect.signature(call).parameters
        needed = {name: good[name] for name, one in parameters.items() if one.default is one.empty}
        for name in parameters:
            for value in odd:
                if (call, name) in [(insanity.estimate, "bundles"), (insanity.design, "towers")]:
                    needed["time_limit"] = 0.1
                try:
                    with warnings.catch_warnings():
                        warnings.simplefilter("ignore", insanity.ReadWarning)
                        answer = call(**needed | {name: value})
                        repr(list(answer) if inspect.isgenerator(answer) else answer)
                except (insanity.InputError, insanity.RunError, OSError, IndexError) as error:
                    assert not re.search(r"(^|\s)--[a-z]|::", str(error))
                    refused += 1
    assert refused > 2000


def answers(puzzle):
    yield from (insanity.solve(puzzle, cross_check=True), insanity.count(puzzle), puzzle,
                insanity.obstacle(puzzle), insanity.tallest(puzzle), insanity.repaint(puzzle),
                insanity.moves(puzzle), insanity.game(puzzle), insanity.same(puzzle, puzzle),
                insanity.solve(puzzle, shard=(1, 2)), insanity.estimate(puzzle))


@pytest.mark.parametrize("name", ["parker-1967", "coursework-8", "drive-ya-crazy"])
def test_answers_pickle_and_read_well(name):
    for answer in answers(insanity.read(f"instances/{name}.txt")):
        assert pickle.loads(pickle.dumps(answer)) == answer == copy.deepcopy(answer)
        assert "0x" not in repr(answer) and len(repr(answer)) < 1000


def test_a_formula_pickles_with_its_added_clauses(classic):
    formula = insanity.encode(classic)
    formula.clauses.append([formula.on_axis(0, 1, 2)])
    again = pickle.loads(pickle.dumps(formula))
    assert (again.variables, again.clauses) == (formula.variables, formula.clauses)


def test_reprs():
    small = insanity.Puzzle(ROWS, "prism:6", name="mine")
    assert eval(repr(small), vars(insanity)) == small
    assert pickle.loads(pickle.dumps(small)).name == "mine"
    large = insanity.generate("planted", 1000)
    assert repr(large) == "<Puzzle of 1,000 cubes in 1,000 colors>"
    assert repr(insanity.solve(large)) == "<Result solved: 1,000 cubes>"


@pytest.mark.parametrize("shape", ["cube", "prism:6"])
@pytest.mark.parametrize("size", [3, 2000])
def test_names_stay_text_in_notebooks(shape, size):
    hostile = "<script>&\"'"
    rows = [[f"{hostile}{cube}"] * 6 for cube in range(size)]
    for puzzle in (insanity.Puzzle(rows, shape, name=hostile),
                   insanity.Puzzle([rows[0], *rows], shape, name=hostile)):
        for shown in puzzle, insanity.solve(puzzle), insanity.tallest(puzzle).tower:
            page = shown._repr_html_()
            tree = ElementTree.fromstring(page)
            tags = {node.tag.rpartition("}")[2] for node in tree.iter()}
            assert "svg" in tags and not tags & {"script", "style"}
            assert hostile in "".join(tree.itertext()) and len(page) < 200_000


def test_pictures_match_the_program(program, classic):
    result = insanity.solve(classic, threads=1)
    path = "instances/parker-1967.txt"
    assert insanity.draw_tower(result) == program("draw", "tower", path)
    graph = insanity.draw_graph(result)
    assert graph._repr_svg_() == program("draw", "graph", path)
    assert "graph" in insanity.draw_graph(result, dot=True).split("{")[0]
    assert insanity.draw_nets(classic, paper="letter", size=20) == [
        program("draw", "nets", path, "--paper", "letter", "--size", 20)]


def test_a_notebook_shows_each_page_of_nets():
    pages = insanity.draw_nets(insanity.generate("planted", 12))
    sources = re.findall(r'src="([^"]*)"', pages._repr_html_())
    assert len(pages) > 1
    assert [urllib.request.urlopen(source).read().decode() for source in sources] == pages


def test_all_that_is_public_is_listed_and_documented():
    public = {name for name in vars(insanity) if not name.startswith("_")}
    assert public == set(insanity.__all__) - {"__version__"}
    manual = (ROOT / "docs/python.md").read_text()
    for name in public:
        value = getattr(insanity, name)
        assert value.__doc__ and not value.__doc__.startswith(f"{name}(")
        assert not inspect.isfunction(value) or f"`{name}`" in manual


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "python/insanity/__init__.py"])
def test_the_examples_of_the_docs(page):
    pytest.importorskip("pycryptosat")
    text = re.sub('^(```.*|""")$', "", (ROOT / page).read_text(), flags=re.MULTILINE)
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    outcome = doctest.DocTestRunner().run(test)
    assert outcome.attempted and not outcome.failed


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_study(capsys):
    runpy.run_path(str(ROOT / "examples/study.py"))["main"]("plot.png")
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    assert capsys.readouterr().out.count("cubes: solved") == 3
