"""The program, the page's server and the package get the same requests, and must agree."""

import json
import re
import subprocess
import urllib.parse
import urllib.request
from pathlib import Path

import pytest

import insanity

ROOT = Path(__file__).parents[2]
PROGRAM = ROOT / "build/insanity"
HEADER = "front back left right top bottom\n"
SOLVABLE = ["parker-1967", "mutando", "knuth-five"]
UNSOLVABLE = ["coursework-8", "sheffield-impossible"]


@pytest.fixture(scope="module")
def page():
    """Ask a server of our own on the loopback address, and give the last line of its reply."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [PROGRAM, "serve", "--port", "0", "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]

            def ask(question, file=None, **settings):
                query = urllib.parse.urlencode(settings | {"name": file or ""})
                body = Path(file).read_bytes() if file else b""
                with opener.open(f"{url}api/{question}?{query}", body, timeout=60) as reply:
                    return json.loads(reply.read().splitlines()[-1])
            yield ask
        finally:
            server.terminate()


def run(*words, **options):
    flags = [f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
             for name, value in options.items()]
    return subprocess.run([PROGRAM, *words, *flags], text=True, capture_output=True)


def printed(*words, **options):
    return json.loads(run(*words, json=True, **options).stdout)


def shared(ours, theirs):
    """The page's answer has members of its own beside the program's."""
    return {key: theirs["answer"].get(key) for key in ours}


def from_one(indexes):
    return [index + 1 for index in indexes]


def rows(tower):
    return [{"cube": cube + 1, **row}
            for cube, row in zip(tower.cubes, tower)]


@pytest.fixture(params=SOLVABLE + UNSOLVABLE)
def file(request):
    return f"instances/{request.param}.txt"


@pytest.mark.parametrize("engine", ["auto", "backtrack", "graph", "cover"])
def test_verdicts(page, file, engine):
    ours = printed("solve", file, engine=engine, threads=1)
    package = json.loads(insanity.solve(insanity.read(file), engine=engine, threads=1).to_json())
    del ours["seconds"], package["seconds"]
    assert ours["status"] == ("solved" if Path(file).stem in SOLVABLE else "unsolvable")
    assert ours == package == shared(ours, page("race", file, engine=engine))


def test_obstacles(page, file):
    ours = printed("obstacle", file, threads=1)
    assert ours == shared(ours, page("obstacle", file))
    found = insanity.obstacle(insanity.read(file), threads=1)
    assert ours["cubes"] == from_one(found.cubes)


def test_repaintings(page, file):
    ours = printed("repaint", file, threads=1)
    assert ours == shared(ours, page("repaint", file))
    found = insanity.repaint(insanity.read(file), threads=1)
    assert [(one["cube"] - 1, one["face"], one["to"]) for one in ours["faces"]] == list(found.faces)
    assert (ours["lower_bound"], ours["tower"]) == (found.lower_bound, rows(found.tower))


def test_moves(page, file):
    ours = printed("moves", file)
    assert ours == shared(ours, page("moves", file))
    found = insanity.moves(insanity.read(file), threads=1)
    turns = [(turn["cube"] - 1, turn["from"], turn["to"], False) for turn in ours["turns"]]
    assert (turns, ours.get("tower", [])) == (list(found.turns), rows(found.tower))


def test_graph_methods(page, file):
    ours = printed("explain", file)
    assert ours == shared(ours, page("explain", file))
    found = insanity.explain(insanity.read(file), threads=1)
    assert ours["factors"] == [from_one(factor) for factor in found.factors]
    assert ours["factor_pairs"] == [from_one(pair) for pair in found.pairs]


@pytest.mark.parametrize("family", ["planted", "balanced", "uniform"])
def test_generated_puzzles(page, family):
    options = {"family": family, "cubes": 7, "seed": 5}
    ours = [tuple(line.split()) for line in run("generate", **options).stdout.splitlines()[1:]]
    theirs = page("generate", **options)["answer"]["puzzle"]
    assert len(ours) == 7
    assert ours == [tuple(theirs["colors"][at]["name"] for at in row) for row in theirs["cubes"]]
    assert ours == [tuple(row) for row in insanity.generate(**options)]


def test_generated_sets():
    ours = run("generate", "--all-colors", towers=1, count=5, seed=2).stdout
    theirs = insanity.design(towers=1, all_colors=True, family="planted", count=5, seed=2)
    assert ours == "".join(f"# Puzzle {at + 1}\n{str(one).strip()}\n"
                           for at, one in enumerate(theirs))
    assert len(set(insanity.generate("uniform", 2, count=9))) == 9


def refusal_of(outcome):
    assert (outcome.returncode, outcome.stdout) == (2, "")
    return outcome.stderr.removeprefix("insanity: error: ").rstrip("\n")


def as_flags(error):
    """The package's message, with its keywords spelled as the program's flags."""
    def flag(match):
        name, value = match[1] or match[2], match[3]
        return "--" + name.replace("_", "-") + (f" {value}" if value else "")
    return re.sub(r"`(\w+)`|(\w+)=(?:'([^']*)'|True)", flag, str(error))


@pytest.mark.parametrize("text, options, line, option", [
    (HEADER + "a b c d e f\na b c d e\n", {}, 3, None),
    (HEADER + "a b c d e f\n\n\n\xff b c d e f\n", {}, 5, None),
    ("a b c d e\nb c d e a\n", {"faces": "pairs"}, 1, "layout"),
    ("[[1, 2, 3, 4, 5, 6]]", {"layout": "nets"}, None, "layout"),
    ("", {}, None, None),
])
def test_bad_files(page, text, options, line, option):
    Path("bad.txt").write_bytes(text.encode("latin-1"))
    with pytest.raises(insanity.InputError) as caught:
        insanity.read("bad.txt", **options)
    error, reply = caught.value, page("read", "bad.txt", **options)
    assert (error.source, error.line, error.option) == ("bad.txt", line, option)
    assert (reply["line"], reply["option"]) == (line or 0, option or "")
    assert refusal_of(run("show", "bad.txt", **options)) == as_flags(error)
    assert reply["error"].startswith(f"line {line} of bad.txt: " if line else "in bad.txt: ")
    if option is None:
        assert reply["error"].split(": ", 1)[1] == str(error).split(": ", 1)[1]


def test_warnings(page):
    Path("typo.txt").write_text(HEADER + "red red red red red rde\n")
    with pytest.warns(insanity.ReadWarning) as caught:
        insanity.read("typo.txt")
    [warning] = [one.message for one in caught]
    assert (warning.source, warning.line) == ("typo.txt", None)
    assert run("show", "typo.txt").stderr == f"insanity: warning: {warning}\n"
    assert page("read", "typo.txt")["answer"]["warnings"] == [f"in {warning}"]


def test_no_cubes(page):
    with pytest.raises(insanity.InputError) as caught:
        insanity.generate("planted", 0)
    reply = page("generate", cubes=0)
    assert caught.value.option == reply["option"] == "cubes"
    assert refusal_of(run("generate", cubes=0)) == as_flags(caught.value)
    assert reply["error"] == str(caught.value).replace("`", "")


def test_an_engine_that_the_shape_rules_out(page):
    Path("prisms.txt").write_text("prism:3\na b c\nb c a\nc a b\n")
    with pytest.raises(insanity.InputError) as caught:
        insanity.solve(insanity.read("prisms.txt"), engine="graph")
    assert refusal_of(run("solve", "prisms.txt", engine="graph")) == str(caught.value)
    assert page("race", "prisms.txt", engine="graph")["error"] == str(caught.value)


# The page has no field for these.
@pytest.mark.parametrize("question, options, option", [
    ("solve", {"engine": "graph", "encoding": "pairs"}, "encoding"),
    ("solve", {"engine": "cover", "backend": "cadical"}, "backend"),
    ("solve", {"engine": "graph", "solver": "cadical"}, "solver"),
    ("solve", {"engine": "infer", "cross_check": True}, "cross_check"),
    ("estimate", {"bundles": 1}, "bundles"),
    ("estimate", {"bundles": 10**10}, "bundles"),
    ("estimate", {"engine": "sat"}, "engine"),
    ("explain", {"limit": 0}, "limit"),
    ("explain", {"limit": 20_001}, "limit"),
    ("moves", {"fewest_flips": True}, "fewest_flips"),
    ("generate", {"family": "planted", "cubes": 4, "width": 10}, "width"),
    ("generate", {"family": "band", "cubes": 4, "width": 0}, "width"),
    ("generate", {"family": "band", "cubes": 4, "evenness": 0.5}, "evenness"),
    ("generate", {"family": "even", "cubes": 4, "evenness": 2}, "evenness"),
    ("generate", {"family": "even", "cubes": 4, "constant": "pi"}, "constant"),
    ("generate", {"family": "planted", "cubes": 4, "colors": 3}, "colors"),
])
def test_bad_options(classic, question, options, option):
    makes = question == "generate"
    with pytest.raises(insanity.InputError) as caught:
        getattr(insanity, question)(*([] if makes else [classic]), **options)
    assert caught.value.option == option
    outcome = run(question, *([] if makes else ["instances/parker-1967.txt"]), **options)
    assert refusal_of(outcome) == as_flags(caught.value)


def test_front_ends_include_only_the_public_headers():
    for folder, allowed in [("src/app/cli", "app"), ("src/app/workbench", "app/workbench"),
                            ("python/core", "python/core")]:
        sources = sorted((ROOT / folder).rglob("*.[ch]pp"))
        assert sources
        for source in sources:
            for header in re.findall(r'#include "(.*)"', source.read_text()):
                assert header.startswith(("insanity/", "support/", allowed + "/")), source
