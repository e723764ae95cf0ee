"""Every answer, against brute force."""

import itertools
import math
import random
import subprocess
from collections import Counter

import pytest

import brute
import insanity


def test_the_brute_force_knows_the_classic(classic):
    assert len(brute.turns("cube")) == 24
    assert len(list(brute.arrangements(classic, "cube"))) == 8


@pytest.mark.parametrize("options", [
    {}, {"engine": "sat"}, {"engine": "backtrack"}, {"engine": "cover"}, {"backend": "cadical"},
    {"encoding": "orientation"}, {"cross_check": True}, {"certify": True},
    {"without": ["presolve", "graph"]}, {"without": "sat,local search"}, {"without": []},
    {"threads": 1, "seed": 7}, {"solver": "cadical {cnf}"}], ids=str)
def test_verdicts(options):
    seen = Counter()
    for rows, shape in brute.puzzles(150):
        result = insanity.solve(insanity.Puzzle(rows, shape), **options)
        seen[result.status] += 1
        assert bool(result) == brute.solvable(rows, shape), (rows, shape)
        assert brute.is_tower(rows, shape, result.tower) if result else not result.tower
        assert (result.evidence is None) == bool(result) and result.cause is None
    assert min(seen["solved"], seen["unsolvable"]) > 30


def test_counts_and_lists():
    for rows, shape in brute.puzzles(200):
        puzzle = insanity.Puzzle(rows, shape)
        every = list(brute.arrangements(rows, shape))
        assert insanity.count(puzzle).arrangements == len(every)
        listed = [[tuple(piece.values()) for piece in tower] for tower in insanity.towers(puzzle)]
        assert (sorted(brute.look(tower, shape) for tower in listed)
                == sorted({brute.look(tower, shape) for tower in set(every)})), (rows, shape)


def test_a_count_of_thousands_of_digits():
    counts = insanity.count([[cube] * 6 for cube in range(5000)])
    assert counts.arrangements == 24**5000
    assert "arrangements=<about 10**6901>" in repr(counts)


def test_obstacles_and_the_tallest_tower():
    for rows, shape in brute.puzzles(120):
        puzzle = insanity.Puzzle(rows, shape)
        sizes = range(1, len(rows) + 1)
        smallest = next(filter(None, (brute.subsets(rows, shape, n, False) for n in sizes)), [])
        assert sorted(one.cubes for one in insanity.obstacles(puzzle)) == smallest
        found = insanity.obstacle(puzzle, proof="obstacle.proof")
        assert found.cubes in smallest and found.smallest if smallest else found.status == "solved"
        if smallest:
            assert insanity.check(puzzle, "obstacle.proof") == insanity.Verdict(None, found.cubes)
            found = insanity.obstacle(puzzle, minimal=True, proof="minimal.proof")
            assert found.certified
            verdict = insanity.check(puzzle, "minimal.proof")
            assert verdict == insanity.Verdict(None, refuted_subset=found.cubes)
        best = insanity.tallest(puzzle)
        assert best.height == max(n for n in sizes if brute.subsets(rows, shape, n, True))
        assert best.optimal
        assert brute.is_tower([rows[i] for i in best.tower.cubes], shape, best.tower)


def test_repainting():
    for rows, shape in brute.puzzles(100):
        puzzle = insanity.Puzzle(rows, shape)
        found = insanity.repaint(puzzle)
        assert found.optimal and (not found.faces) == brute.solvable(rows, shape)
        for cube, face, color in found.faces:
            rows[cube][puzzle.positions.index(face)] = color
        assert insanity.Puzzle(rows, shape) == found.mended
        assert brute.is_tower(rows, shape, found.tower)


def test_moves_lead_to_their_tower(classic):
    found = insanity.moves(classic)
    pieces = [dict(zip(classic.positions, row)) for row in classic]
    opposite = dict(zip(classic.positions, (classic.positions[i ^ 1] for i in range(6))))
    for cube, start, end, _ in found.turns:
        ring = [start, end, opposite[start], opposite[end]]
        pieces[cube] |= {ring[i]: pieces[cube][ring[i - 1]] for i in range(4)}
    assert found.fewest and found.turns and pieces == list(found.tower)
    survey = insanity.survey(classic)
    assert survey[0] == 8 and sum(survey) == 24**4


@pytest.mark.parametrize("shape", brute.SHAPES)
def test_ones_own_rules(shape):
    pycryptosat = pytest.importorskip("pycryptosat")
    draw = random.Random(1)
    for rows, _ in brute.puzzles(25, most=3, shapes=[shape]):
        puzzle = insanity.Puzzle(rows, shape)
        cube, side = draw.randrange(len(rows)), draw.randrange(len(rows[0]))
        color = draw.choice(rows[0])
        wanted = Counter(tower for tower in brute.arrangements(rows, shape)
                         if tower[cube][side] == str(color))
        if wanted.total() > 500:
            continue
        formula = insanity.encode(puzzle, encoding="orientation", symmetry=False)
        solver = pycryptosat.Solver()
        for clause in [*formula.clauses, formula.showing(cube, puzzle.positions[side], color)]:
            solver.add_clause(clause)
        found = Counter()
        while (model := solver.solve()[1]) is not None:
            found[tuple(tuple(piece.values()) for piece in formula.decode(model).tower)] += 1
            solver.add_clause(formula.blocking(model))
        assert found == wanted


def test_reductions():
    draw = random.Random(2)
    for _ in range(60):
        clauses = [[draw.choice([-1, 1]) * variable for variable in draw.sample([1, 2, 3], 2)]
                   for _ in range(draw.randint(1, 10))]

        def holds(values):
            return all(any(values[abs(lit) - 1] == (lit > 0) for lit in one) for one in clauses)

        reduction = insanity.reduce(clauses)
        result = insanity.solve(reduction.puzzle)
        assert bool(result) == any(map(holds, itertools.product([False, True], repeat=3)))
        assert not result or holds(reduction.lift(result.tower))


def test_likeness(classic):
    names = dict(zip(classic.colors, "wxyz"))
    other = [[names[color] for color in brute.poses(row, "cube")[7]] for row in classic[::-1]]
    likeness = insanity.same(classic, other)
    for row, counterpart in zip(classic, likeness.cubes):
        assert sorted(likeness.colors[color] for color in row) == sorted(other[counterpart.cube])
    assert insanity.same(classic, insanity.read("instances/mutando.txt")) is None


def test_the_graph_method(classic):
    method = insanity.explain(classic)
    factors = [pairs for pairs in itertools.product(range(3), repeat=4) if max(Counter(
        color for row, pair in zip(classic, pairs) for color in row[2 * pair:][:2]).values()) == 2]
    assert list(method.factors) == factors and method.all_factors
    assert len(method.pairs) == 1 and method.result


def test_the_game():
    def value(rows, shape, played=()):
        """1 if the player to move wins, -1 if that player loses, and 0 for a draw."""
        if len(played) == len(rows):
            return 0
        shown = {pose[:brute.side_count(shape)] for pose in brute.poses(rows[len(played)], shape)}
        return max((-value(rows, shape, (*played, pose)) for pose in shown
                    if not any(a == b for old in played for a, b in zip(old, pose))), default=-1)

    for rows, shape in brute.puzzles(80):
        winner = insanity.game(insanity.Puzzle(rows, shape)).winner
        assert winner == ["draw", "first", "second"][value(rows, shape)]


def test_designs_and_the_census():
    puzzle = insanity.design(4, towers=3, all_colors=True)
    assert len(list(brute.arrangements(puzzle, "cube"))) == 3 * 8
    census = insanity.census()
    assert sum(census.sets.values()) == math.comb(census.cube_kinds, 4)
    assert len(census.unique) == census.classes[1]
    assert len(list(brute.arrangements(census.unique[-1], "cube"))) == 8


def test_an_encoding_with_options_goes_through_a_list_of_models():
    puzzle = insanity.read("instances/parker-1967.txt")
    name = "textbook+sequential+at-least-one"
    assert insanity.encode(puzzle, encoding=name).encoding == name
    assert insanity.solve(puzzle, encoding=name).status == "solved"
    insanity.export(puzzle, "f.cnf", encoding=name)
    with open("models", "w") as models:
        subprocess.run(["cryptominisat5", "--maxsol", "100", "f.cnf"], stdout=models)
    results = insanity.decode(puzzle, "models", encoding=name, all=True)
    assert len({result.tower.rotations for result in results}) == 8
    with pytest.raises(insanity.InputError, match="two ways"):
        insanity.encode(puzzle, encoding="textbook+product+pairwise")
