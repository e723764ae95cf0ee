"""Rules of one's own."""

import pickle
from pathlib import Path

import pytest

import insanity


def test_every_call_takes_them(classic):
    rules = {"require": [(2, "front", "G")], "forbid": [(-1, "left", "R")]}
    ruled = classic.under(**rules)
    result = insanity.solve(classic, **rules)
    assert result.tower[2]["front"] == "G" and result.tower[3]["left"] != "R"
    assert result.puzzle == ruled != classic
    assert insanity.verify(classic, result) and insanity.verify(classic, result, **rules)
    assert "forbid 3:front=G" in insanity.verify(classic, result, forbid=[(2, "front", "G")]).fault

    towers = list(insanity.towers(classic, **rules))
    assert result.tower in towers
    assert insanity.count(classic, **rules) == insanity.Counts(len(towers), len(towers), None)

    Path("mine").write_text("require 3:front=G\nforbid 4:left=R\n")
    assert classic.under(rules="mine") == ruled
    assert insanity.encode(classic, rules="mine").clauses == insanity.encode(ruled).clauses
    insanity.export(classic, "p.cnf", rules="mine")
    assert "c insanity: require 3:front=G" in Path("p.cnf").read_text()


def test_a_verdict_stays_tied_to_them(classic):
    clash = {"require": [(0, "front", "R"), (1, "front", "R")]}
    assert insanity.solve(classic, proof="proof", **clash).evidence == "certificate"
    assert insanity.check(classic, "proof", **clash) and not insanity.check(classic, "proof")

    shard = pickle.loads(pickle.dumps(insanity.solve(classic, shard=(1, 1), **clash)))
    assert shard.puzzle == classic.under(**clash)
    assert insanity.merge(classic, [shard], **clash).status == "unsolvable"
    with pytest.raises(insanity.InputError, match="other rules"):
        insanity.merge(classic, [shard])
    with pytest.raises(insanity.InputError, match="without rules"):
        insanity.tallest(shard.puzzle)


@pytest.mark.parametrize("rules, cause", [
    ([(4, "front", "R")], "from 0 to 3"), ([(0, "top", "R")], "no real side"),
    ([(0, "front", "pink")], "no real color"), ((0, "front", "R"), "a list of rules"),
    ("1:front=R", "a list of rules"), ([(True, "front", "R")], "from 0 to 3")])
def test_bad_rules(classic, rules, cause):
    with pytest.raises(insanity.InputError, match=cause):
        insanity.solve(classic, require=rules)
