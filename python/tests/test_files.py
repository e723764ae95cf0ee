"""Reading and writing, next to the program."""

import gzip
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import insanity


def test_the_version(program):
    assert insanity.__version__ in program("--version")


@pytest.mark.parametrize("name", ["a.txt", "a.gz", "a.bz2", "a.xz", "a.zst", "é \udcff.txt"])
@pytest.mark.parametrize("shape", ["cube", "prism:5 no-flip"])
def test_what_is_written_is_read(name, shape):
    puzzle = insanity.generate("planted", 300, shape=shape)
    puzzle.write(Path(name))
    assert insanity.read(name) == puzzle == insanity.parse(str(puzzle))
    with open(name, "rb") as file:
        assert insanity.read(file) == puzzle
    assert Path(name).read_bytes().isascii() == name.endswith(".txt")
    assert sorted(os.listdir()) == sorted(["instances", name])


@pytest.mark.parametrize("kind", [io.StringIO, io.BytesIO])
def test_open_files(kind):
    puzzle, file = insanity.Puzzle([["grün", "赤", 1, 1, 1, 1]] * 6), kind()
    puzzle.write(file)
    file.seek(0)
    assert insanity.read(file) == puzzle


def test_a_link_and_the_permissions_stay(classic):
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    classic.write("link")
    assert Path("link").is_symlink() and os.stat("real").st_mode & 0o777 == 0o600
    assert insanity.read("real") == classic


def test_a_failure_keeps_the_old_file(classic):
    Path("old").write_text("mine")
    with pytest.raises(insanity.InputError):
        insanity.export(classic, "old", format="lp", xor_lines=True)
    assert insanity.solve(classic, proof="old")
    assert not insanity.obstacle(classic, proof="old").cubes
    assert Path("old").read_text() == "mine" and sorted(os.listdir()) == ["instances", "old"]


def test_a_name_that_promises_another_format_is_refused(unsolvable):
    insanity.solve(unsolvable, proof="proof")
    for call in (unsolvable.write, lambda name: insanity.solve(unsolvable, proof=name),
                 lambda name: insanity.obstacle(unsolvable, proof=name),
                 lambda name: insanity.check(unsolvable, "proof", vipr=name)):
        for name in "p.json", "p.CSV.gz":
            with pytest.raises(insanity.InputError, match=f"{name} ends in"):
                call(name)
    assert sorted(os.listdir()) == ["instances", "proof"]


def test_an_undecided_call_keeps_a_stored_proof(unsolvable, hard):
    insanity.solve(unsolvable, proof="old")
    stored = Path("old").read_bytes()
    for puzzle, time_limit in (unsolvable, 0), (hard, 0.05):
        limits = {"proof": "old", "time_limit": time_limit}
        assert insanity.solve(puzzle, **limits).status == "unknown"
        assert not insanity.solve(puzzle, shard=(1, 2), **limits).evidence
        assert not insanity.obstacle(puzzle, **limits).certified
        assert Path("old").read_bytes() == stored
    with open("old", "rb") as proof, pytest.raises(insanity.InputError, match="would replace"):
        insanity.check(unsolvable, proof, vipr="old")


@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_keeps_the_log_that_it_goes_to(path):
    Path("log").write_text("earlier\n")
    code = f"import insanity; insanity.Puzzle([[1] * 6]).write({path!r})"
    with open("log", "a") as log:
        subprocess.run([sys.executable, "-c", code], stdout=log, check=True)
    assert Path("log").read_text() == f"earlier\n{insanity.Puzzle([[1] * 6])}\n"


def test_errors_of_the_system(classic):
    for call in insanity.read, classic.write:
        with pytest.raises(FileNotFoundError, match="'no/such'"):
            call("no/such")
        with pytest.raises(IsADirectoryError):
            call("instances")
    with pytest.raises(OSError, match="No space"):
        classic.write("/dev/full")


def test_reading_warns_in_the_words_of_python(classic):
    text = "\n".join(" ".join(row) for row in classic)
    with pytest.raises(insanity.InputError, match="faces='pairs'"):
        insanity.parse(text)
    assert insanity.parse(text, faces="pairs") == classic
    with pytest.warns(insanity.ReadWarning, match="typo") as caught:
        insanity.parse(text + "x", faces="pairs")
    assert caught[0].filename == __file__


def test_the_examples_come_with_the_package():
    for path in Path("instances").iterdir():
        assert insanity.example(path.stem).name == path.stem
    assert insanity.example("parker-1967") == insanity.read("instances/parker-1967.txt")
    with pytest.raises(insanity.InputError, match="one of .*mutando"):
        insanity.example("../instances/parker")


def test_several_puzzles(classic):
    Path("two.json").write_text(json.dumps({"one": classic[:], "two": classic[::-1]}))
    with pytest.raises(insanity.InputError, match=r"read_all\(\)"):
        insanity.read("two.json", faces="pairs")
    puzzles = insanity.read_all("two.json", faces="pairs")
    assert [(one.name, one[:]) for one in puzzles] == [("one", classic[:]), ("two", classic[::-1])]


@pytest.mark.parametrize("family, options", [
    ("planted", {"seed": 5, "colors": 40}), ("balanced", {"shape": "prism:7"}),
    ("formula", {"constant": "sqrt3"}), ("band", {"width": 4}), ("even", {"evenness": 0.2})])
def test_generating_matches_the_program(program, family, options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    program("generate", "--family", family, "--cubes", 30, *flags, "-o", "made.txt")
    text = re.sub("#.*\n", "", Path("made.txt").read_text())
    assert str(insanity.generate(family, 30, **options)).endswith(text.rstrip())


@pytest.mark.parametrize("name", ["parker-1967", "coursework-8", "prisms-31-1"])
def test_json_matches_the_program(program, name):
    path = f"instances/{name}.txt"
    ours = json.loads(insanity.solve(insanity.read(path), threads=1).to_json())
    theirs = json.loads(program("solve", path, "--json", "--threads", 1))
    assert ours | {"seconds": 0} == theirs | {"seconds": 0}


@pytest.mark.parametrize("kind", ["cnf", "icnf", "wcnf", "opb", "opb16", "opb24", "lp"])
def test_exports_match_the_program(program, classic, kind):
    insanity.export(classic, "out.gz", format=kind, encoding="orientation", symmetry=False)
    assert gzip.decompress(Path("out.gz").read_bytes()).decode() == program(
        "encode", "instances/parker-1967.txt", "--format", kind, "--encoding", "orientation",
        "--no-symmetry")


@pytest.mark.parametrize("kind", ["icnf", "wcnf", "opb", "lp"])
def test_a_formula_is_what_its_name_says(classic, kind):
    wanted, name = io.StringIO(), f"p.{kind}"
    insanity.export(classic, wanted, format=kind)
    insanity.export(classic, f"P.{kind.upper()}.gz")
    assert gzip.decompress(Path(f"P.{kind.upper()}.gz").read_bytes()).decode() == wanted.getvalue()
    with open(name, "w") as file:
        insanity.export(classic, file)
    with pytest.raises(insanity.InputError, match=name):
        insanity.export(classic, name, format="cnf")
    with pytest.raises(insanity.InputError, match=name):
        insanity.encode(classic).write(name)
    assert Path(name).read_text() == wanted.getvalue()


@pytest.mark.parametrize("encoding", ["pairs", "orientation"])
def test_a_formula_through_an_outside_solver(classic, encoding):
    formula = insanity.encode(classic, encoding=encoding)
    insanity.export(classic, "exported.cnf", encoding=encoding)
    lines = [line.split() for line in Path("exported.cnf").read_text().splitlines()]
    assert [[*map(int, line[:-1])] for line in lines if line[0] not in "cp"] == formula.clauses
    formula.clauses.append([formula.variables + 1])
    formula.write("own.cnf")
    output = subprocess.run(["cadical", "-q", "own.cnf"], capture_output=True, text=True).stdout
    model = [int(word) for word in re.findall(r"-?\d+", output)]
    assert formula.variables + 1 in model
    assert insanity.verify(classic, formula.decode(model))
    with pytest.raises(insanity.InputError, match="does not fit"):
        formula.decode([-literal for literal in model])
    output = subprocess.run(["cadical", "exported.cnf"], capture_output=True).stdout
    assert insanity.verify(classic, insanity.decode(classic, io.BytesIO(output), encoding=encoding))


@pytest.mark.parametrize("shape", ["cube", "prism:5"])
def test_verifying(shape):
    puzzle = insanity.generate("planted", 12, shape=shape)
    result = insanity.solve(puzzle)
    sides = [[piece[side] for side in puzzle.sides] for piece in result.tower]
    for tower in (result, result.tower, list(result.tower), sides, io.StringIO(result.to_json()),
                  io.StringIO(str(result.tower))):
        assert insanity.verify(puzzle, tower)
    for tower in puzzle, sides[:-1], sides[::-1], []:
        verdict = insanity.verify(puzzle, tower)
        assert not verdict and verdict.fault


def test_certificates(program, classic, unsolvable):
    assert insanity.solve(unsolvable, proof="no.proof.xz").evidence == "certificate"
    assert insanity.check(unsolvable, "no.proof.xz", vipr="no.vipr")
    assert "VER" in Path("no.vipr").read_text()
    assert "no tower" in program("check", "instances/coursework-8.txt", "no.proof.xz")
    assert not insanity.check(classic, "no.proof.xz", vipr="other.vipr")
    assert not Path("other.vipr").exists()
    with pytest.raises(insanity.InputError, match="would replace"):
        insanity.check(unsolvable, "no.proof.xz", vipr="./no.proof.xz")


def test_shards():
    puzzle = insanity.generate("balanced", 30)
    parts = [insanity.solve(puzzle, shard=(part, 3), proof=f"{part}.proof") for part in (1, 2, 3)]
    assert all(part.cause == "shard" and part.shard.exhausted for part in parts)
    assert insanity.merge(puzzle, parts[:2]).status == "unknown"
    Path("3.json").write_text(parts[2].to_json())
    assert insanity.merge(puzzle, [*parts[:2], "3.json"]).status == "unsolvable"
    assert insanity.check(puzzle, Path().glob("*.proof"))
    assert not insanity.check(puzzle, ["1.proof", "2.proof"])
