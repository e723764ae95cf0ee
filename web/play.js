// The playing part, in the workbench and in a saved page alike.

/** @import { Motion, Panel, Plan, Work } from "./types" */
/** @import { Store } from "./store" */
import { Board } from "./board.js";
import { button, dock, html, row } from "./dom.js";
import { asWritten, turnsOf, waysFrom } from "./geometry.js";
import { findRepeats, firstUnpainted, freshWork } from "./puzzle.js";
import { capitalized, countOf, describeMove } from "./words.js";

/** @typedef {() => Promise<Plan | undefined>} Planner From where the pieces stand when it ends. Gives nothing if it is canceled. */

/** @param {Work} work */
function describeState(work) {
  if (firstUnpainted(work.puzzle) >= 0) return { text: "Some faces need paint.", won: false };
  const repeats = findRepeats(work).flat().filter(Boolean).length;
  if (repeats > 0) return { text: `${repeats} side faces repeat a color.`, won: false };
  return { text: "Solved! No side repeats a color.", won: true };
}

/** @param {Store} store @param {Board} board */
function turnPad(store, board) {
  const turns = turnsOf(store.work.puzzle.shape);
  /** @param {string} label @param {string} sign @param {() => Motion} motion */
  const key = (label, sign, motion) => {
    const element = button(label, () => store.turn(motion()), { "data-again": true });
    element.prepend(html("span", { "aria-hidden": "true" }, sign));
    return element;
  };
  return [
    ...turns.map((turn) => key(turn.label, turn.sign, () => ({ cube: board.selected, turn }))),
    key("Tower left", "⇇", () => ({ cube: null, turn: turns[0] })),
    key("Tower right", "⇉", () => ({ cube: null, turn: turns[1] })),
  ];
}

/** @param {Store} store */
function scramble(store) {
  const { puzzle } = store.work;
  const ways = waysFrom(puzzle.shape, asWritten(puzzle.shape));
  const stances = puzzle.cubes.map(() => ways[Math.floor(Math.random() * ways.length)].stance);
  store.commit(freshWork(puzzle, stances));
}

/** @param {Store} store @param {Board} board @param {Planner} planner @param {string} hopeless */
function hints(store, board, planner, hopeless) {
  const element = html("div", { class: "hint", role: "status" });
  const ask = button(
    "Hint",
    async () => {
      const plan = describeState(store.work).won ? undefined : await planner();
      // The pieces may have been turned during the search.
      if (describeState(store.work).won) {
        element.textContent = "There is nothing left to do. Scramble to play again.";
        return;
      }
      if (!plan) return;
      const { work } = store;
      const [move] = plan.moves;
      if (!move) {
        element.textContent =
          plan.status === "unsolvable"
            ? `No turns will help: this puzzle has no tower. ${hopeless}`
            : "There is no hint, since no tower was found in time. Try a smaller puzzle.";
        return;
      }
      const follow = () => {
        store.turn(move);
        ask.focus({ preventScroll: true });
      };
      const left = `${countOf(plan.moves.length, "move")} to go${plan.fewest ? "" : ", or maybe fewer"}.`;
      element.replaceChildren(
        html(
          "p",
          {},
          html("strong", {}, describeMove(work.puzzle, work.stances[move.cube], move)),
          ` ${left}`,
        ),
        button("Do it", follow),
      );
      board.reveal(move.cube);
    },
    { class: "primary" },
  );
  return { ask, element };
}

/**
 * @param {Store} store
 * @param {Planner | undefined} planner Without one there are no hints.
 * @param {string} hopeless What to do next if there is no tower.
 * @returns {Panel}
 */
export function playPanel(store, planner, hopeless) {
  const board = new Board(store);
  const state = html("p", { class: "state", role: "status" });
  const count = html("p", { class: "quiet" });
  const chosen = html("h2");
  const pad = html("div", { class: "pad" });
  const hint = planner && hints(store, board, planner, hopeless);
  const actions = row(
    button("Scramble", () => scramble(store)),
    button("Start over", () => store.commit(freshWork(store.work.puzzle))),
  );
  const help = html(
    "p",
    { class: "quiet" },
    "Drag a piece to turn it, or drag the flat sides to turn the whole tower. ",
    "On the tower, the arrow keys turn a piece, Q and E roll a cube, W and S choose another piece, and Shift with ← or → turns them all.",
  );
  board.onSelect = () => {
    chosen.textContent = `${capitalized(store.work.puzzle.shape.piece)} ${board.selected + 1}`;
  };
  let header = "";
  return {
    element: html(
      "section",
      { class: "split play" },
      html("div", { class: "card" }, board.element),
      html(
        "div",
        { class: "aside" },
        dock(html("header", {}, chosen, state, hint?.ask ?? ""), pad, hint?.element ?? ""),
        html("div", { class: "card" }, count, actions),
        help,
      ),
    ),
    render(motion) {
      const { work } = store;
      board.render(motion);
      if (header !== work.puzzle.shape.header) pad.replaceChildren(...turnPad(store, board));
      header = work.puzzle.shape.header;
      const { text, won } = describeState(work);
      state.textContent = text;
      state.classList.toggle("won", won);
      count.textContent = `${countOf(work.moves, "move")} so far`;
      hint?.element.replaceChildren();
    },
  };
}
