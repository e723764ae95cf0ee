"""Limits, progress, Ctrl-C, threads and processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import insanity

LONG_CALLS = {
    "solve": insanity.solve, "count": insanity.count, "obstacle": insanity.obstacle,
    "tallest": insanity.tallest, "repaint": insanity.repaint, "moves": insanity.moves,
    "game": insanity.game, "explain": insanity.explain,
    "sat": lambda puzzle, **limits: insanity.solve(puzzle, engine="sat", **limits),
    "outside": lambda puzzle, **limits: insanity.solve(puzzle, solver="cadical {cnf}", **limits),
    "proof": lambda puzzle, **limits: insanity.solve(puzzle, proof="proof", **limits),
    "towers": lambda puzzle, **limits: list(insanity.towers(puzzle, **limits)),
    "obstacles": lambda puzzle, **limits: list(insanity.obstacles(puzzle, **limits)),
    "estimate": lambda puzzle, **limits: insanity.estimate(puzzle, bundles=10**8, **limits),
}


def running():
    return set(os.listdir("/proc/self/task"))


def assert_nothing_runs_beyond(before):
    for _ in range(500):  # A thread is listed for a moment after it is joined.
        if running() <= before:
            break
        time.sleep(0.01)
    assert running() <= before
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_leaves_nothing_behind(hard, name):
    before = running()
    # The timer is a thread of Python's, which could not run if the call held the lock.
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        LONG_CALLS[name](hard)
    signal.signal(signal.SIGINT, previous)
    assert_nothing_runs_beyond(before)
    assert os.listdir() == ["instances"]


@pytest.mark.parametrize("call", [insanity.tallest, insanity.repaint, insanity.obstacle])
def test_ctrl_c_leaves_the_best_answer_so_far(call):
    def interrupt(_progress):
        if time.monotonic() > start + 0.2:
            raise KeyboardInterrupt

    puzzle = insanity.generate("uniform", 300)
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt, match="best answer so far") as caught:
        call(puzzle, progress=interrupt)
    best = caught.value.best
    if call is insanity.obstacle:
        assert not best.smallest and not insanity.solve(puzzle.select(best.cubes))
    else:
        assert not best.optimal and len(best.tower) > 150
        assert all(len(set(best.tower.side(side))) == len(best.tower) for side in puzzle.sides)


def test_a_limit_never_gives_a_verdict(hard):
    result = insanity.solve(hard, time_limit=0.05)
    assert (result.status, result.cause, len(result.tower)) == ("unknown", "time", 0)
    with pytest.raises(insanity.LimitReached, match="neither true nor false"):
        bool(result)
    for name in "count", "towers", "obstacles", "game":
        with pytest.raises(TimeoutError):
            LONG_CALLS[name](hard, time_limit=0.05)
    assert not insanity.obstacle(hard, time_limit=0.05).smallest
    assert not insanity.tallest(hard, time_limit=0.05).optimal
    assert not insanity.repaint(hard, time_limit=0.05).optimal
    assert insanity.moves(hard, time_limit=0.05).status == "unknown"


def test_a_checkpoint_is_saved_at_ctrl_c(tmp_path):
    puzzle, state = insanity.generate(family="balanced", cubes=150), tmp_path / "state"

    def interrupt(progress):
        if progress.stage == "searching factors":
            raise KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt):
        insanity.solve(puzzle, engine="graph", checkpoint=state, progress=interrupt)
    saved = state.read_text()
    assert "\nopen " in saved
    with pytest.raises(insanity.InputError, match="another puzzle.*`checkpoint`"):
        insanity.solve(insanity.generate(family="planted", cubes=4), checkpoint=str(state))
    with pytest.raises(insanity.InputError, match="`checkpoint` takes"):
        insanity.solve(puzzle, checkpoint=True)
    assert state.read_text() == saved


def test_a_finished_checkpoint_gives_its_answer_without_a_search():
    puzzle = insanity.generate(family="balanced", cubes=50)
    first, second = (insanity.solve(puzzle, engine="graph", checkpoint="state") for _ in range(2))
    assert first.status == second.status == "unsolvable"
    assert first.stats.nodes > second.stats.nodes == 0


def test_a_solver_that_gives_up(classic):
    result = insanity.solve(classic, solver=["sh", "-c", "echo s UNKNOWN", "{cnf}"])
    assert (result.status, result.cause) == ("unknown", "gave-up")


def test_progress_comes_on_the_calling_thread_and_can_stop_the_call(hard):
    before, seen = running(), []

    def watch(progress):
        seen.append((threading.get_ident(), progress.stage))
        if progress.fraction is not None:
            raise LookupError

    with pytest.raises(LookupError):
        insanity.solve(hard, engine="graph", progress=watch)
    assert all(thread == threading.get_ident() and stage for thread, stage in seen)
    assert_nothing_runs_beyond(before)


def test_a_dropped_iterator_ends_its_search():
    before = running()
    listing = insanity.towers(insanity.generate("planted", 40, colors=80))
    assert len({next(listing) for _ in range(50)}) == 50
    del listing
    assert_nothing_runs_beyond(before)


def everything(puzzle):
    return (insanity.solve(puzzle, threads=1), insanity.solve(puzzle, engine="sat").status,
            insanity.count(puzzle), len(insanity.obstacle(puzzle).cubes),
            insanity.same(puzzle, puzzle) is None)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("way", ["threads", "fork", "spawn"])
def test_side_by_side(way):
    puzzles = [insanity.generate(family, 12, seed=seed)
               for seed in range(15) for family in ("planted", "balanced")]
    wanted = list(map(everything, puzzles))
    with ThreadPoolExecutor(4) if way == "threads" else \
            multiprocessing.get_context(way).Pool(2) as pool:
        assert list(pool.map(everything, puzzles)) == wanted


def python(code):
    return subprocess.run([sys.executable, "-c", f"import insanity\n{code}"], text=True,
                          capture_output=True, timeout=60)


def test_a_child_that_is_forked_during_an_outside_solve_does_not_hold_it_up():
    ended = python("""
import multiprocessing, os, threading, time
wait = "touch started; until [ -e forked ]; do sleep 0.01; done; cadical $0"
call = threading.Thread(target=lambda: print(insanity.solve(
    insanity.generate("planted", 12), solver=["sh", "-c", wait, "{cnf}"]).status))
call.start()
while not os.path.exists("started"):
    time.sleep(0.01)
with multiprocessing.get_context("fork").Pool(1):
    open("forked", "w").close()
    call.join()""")
    assert (ended.returncode, ended.stdout) == (0, "solved\n")


@pytest.mark.parametrize("call", ["towers(insanity.generate('planted', 40, colors=80))",
                                  "obstacles([[1] * 6] * 4)"])
@pytest.mark.parametrize("use, said", [("next(started)", "refused"), ("started.close()", "done")])
def test_a_started_listing_stays_with_the_parent_of_a_fork(call, use, said):
    ended = python(f"""
import os, sys
started, fresh = insanity.{call}, insanity.{call}
next(started)
if os.fork() == 0:
    next(fresh)
    try:
        {use}
        print("done")
    except insanity.RunError as error:
        print("refused" if "fork" in str(error) else error)
    next(fresh)
    sys.exit()
print(os.wait()[1], bool(next(started)))""")
    assert (ended.returncode, ended.stdout) == (0, f"{said}\n0 True\n")


def test_the_child_of_a_fork_leaves_its_parent_a_file_in_the_making():
    ended = python("""
import glob, os, sys, threading, time
hard = insanity.generate("balanced", 150)
threading.Thread(target=insanity.solve, args=[hard], kwargs={"proof": "p", "threads": 1},
                 daemon=True).start()
while not glob.glob(".insanity-*"):
    time.sleep(0.01)
if os.fork() == 0:
    sys.exit()
print(os.wait()[1], len(glob.glob(".insanity-*")))""")
    assert (ended.returncode, ended.stdout) == (0, "0 1\n")


def test_the_interpreter_ends_cleanly_in_the_middle_of_calls():
    ended = python("""
import sys, threading, time
hard = insanity.generate("balanced", 150)
threading.Thread(target=insanity.solve, args=[hard], daemon=True).start()
listing = insanity.towers(insanity.generate("planted", 40, colors=80))
next(listing)
time.sleep(0.1)
print("numpy" in sys.modules or "pandas" in sys.modules)""")
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "False\n", "")


def test_a_lack_of_memory_is_no_crash():
    ended = python("""
import resource
puzzle = insanity.generate("planted", 300_000)
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 2**27,) * 2)
print(insanity.solve(puzzle, engine="sat", threads=1).cause)""")
    assert (ended.returncode, ended.stdout) == (0, "memory\n")
