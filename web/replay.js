// The turns that lead to a tower, to be played, or stepped through in both directions. All of it
// follows from the work and the known towers, so there is no place in a list to go stale.

/** @import { Move, Solution, Work } from "./types" */
/** @import { Board } from "./board" */
/** @import { Store } from "./store" */
import { button, html, row } from "./dom.js";
import { after, turnsBetween } from "./geometry.js";
import { planFrom, solutionOf } from "./solutions.js";
import { countOf, describeMove } from "./words.js";

/** A few turns can be followed by eye, and many should not take all day. */
const SLOWEST_MILLISECONDS = 1100;
const WHOLE_MILLISECONDS = 15000;

/** The list begins at the work's start if no turn since was wasted, and otherwise here. @param {Work} work @param {Solution} solution */
function routeOf(work, solution) {
  const { shape } = work.puzzle;
  const { moves: coming, fewest } = planFrom(work, solution);
  const start = work.start ?? solution.start;
  const since = turnsBetween(shape, start, work.stances);
  const whole = planFrom({ ...work, stances: start }, solution).moves.length;
  const made = since.length + coming.length === whole ? since : [];
  const moves = [...made, ...coming];
  const path = [made.length > 0 ? start : work.stances];
  for (const move of moves) path.push(after(shape, path[path.length - 1], move));
  return { moves, path, done: made.length, fewest };
}

/** @param {Store} store @param {Board} board */
export function replayOf(store, board) {
  /** @type {number | undefined} */ let timer;
  const now = html("p", { class: "now", role: "status" });
  const list = html("ol", { class: "turns", tabindex: 0, "aria-label": "The turns" });
  const stepper = (/** @type {string} */ text, /** @type {number} */ way) =>
    button(text, () => step(way), { "data-again": true });
  const backs = [stepper("To the start", -Infinity), stepper("Previous turn", -1)];
  const [next, finish] = [stepper("Next turn", 1), stepper("Finish", Infinity)];
  const toggle = button("Play", () => (timer === undefined ? play() : pause()));
  next.className = "primary";

  function route() {
    const solution = solutionOf(store.work.puzzle);
    return solution?.status === "solved" ? routeOf(store.work, solution) : undefined;
  }

  function pause() {
    clearInterval(timer);
    timer = undefined;
    toggle.textContent = "Play";
  }

  function play() {
    const { moves = [], done = 0 } = route() ?? {};
    if (done === moves.length) return;
    pause();
    const pace = Math.min(SLOWEST_MILLISECONDS, WHOLE_MILLISECONDS / moves.length);
    timer = setInterval(() => step(1, true), pace);
    toggle.textContent = "Pause";
  }

  /** @param {number} way */
  function step(way, playing = false) {
    const { moves = [], path = [], done = 0 } = route() ?? {};
    const to = Math.max(0, Math.min(done + way, moves.length));
    if (!playing || to === moves.length) pause();
    if (to === done) return;
    const { cube, turn } = moves[Math.min(to, done)];
    /** @type {Move} */
    const move = { cube, turn: way > 0 ? turn : { ...turn, from: turn.to, to: turn.from } };
    const count = Math.max(0, store.work.moves + to - done);
    const work = { ...store.work, stances: path[to], start: path[0], moves: count };
    store.commit(work, Math.abs(to - done) === 1 ? move : undefined);
  }

  /** Gives the headline. @param {Solution} solution */
  function render(solution) {
    const { moves, path, done, fewest } = routeOf(store.work, solution);
    const words = moves.map((move, at) =>
      describeMove(store.work.puzzle, path[at][move.cube], move),
    );
    const items = words.map((text, at) => html("li", { class: at < done && "done" }, text));
    const left = moves.length - done;
    list.replaceChildren(...items);
    list.hidden = items.length === 0;
    for (const control of backs) control.ariaDisabled = String(done === 0);
    for (const control of [next, toggle, finish]) control.ariaDisabled = String(left === 0);
    if (left === 0) {
      now.textContent =
        done > 0 ? "Step back to copy the turns one by one." : "Scramble it in Play.";
      return "This is a tower.";
    }
    now.textContent = `Turn ${done + 1} comes next. ${words[done]}`;
    list.scrollTo({ top: items[done].offsetTop - 2 * items[done].offsetHeight });
    board.reveal(moves[done].cube);
    const claim = fewest ? "and no fewer will do" : "though fewer might do";
    return `It takes ${countOf(left, done > 0 ? "more move" : "move")}, ${claim}.`;
  }

  const rows = [row(backs[1], next), row(backs[0], toggle, finish)];
  return {
    controls: html("div", { class: "steps" }, ...rows, now),
    list,
    next,
    render,
    play,
    pause,
  };
}
