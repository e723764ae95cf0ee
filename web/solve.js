// Solving: the turns that lead to a tower, or why there is none.

/** @import { Motion, Panel } from "./types" */
/** @import { Store } from "./store" */
import { Board } from "./board.js";
import { button, dock, html, prefersStillness, reveal, row } from "./dom.js";
import { describeMend, findMend, repaint } from "./mend.js";
import { notify } from "./notices.js";
import { replayOf } from "./replay.js";
import { findSolution, solutionOf } from "./solutions.js";

/** @param {Store} store @returns {Panel} */
export function solvePanel(store) {
  const board = new Board(store);
  const replay = replayOf(store, board);
  const start = button("Solve from here", solve, { class: "primary" });
  const mend = button("Repaint", () => repaint(store));
  const headline = html("p", { role: "status" });
  const outcome = html("div", { class: "card outcome" });
  let mending = 0;

  /** @param {Motion} [motion] */
  function render(motion) {
    board.render(motion);
    const solution = solutionOf(store.work.puzzle);
    const solved = solution?.status === "solved";
    start.hidden = solved || Boolean(solution?.mend);
    mend.hidden = !solution?.mend;
    replay.controls.hidden = !solved;
    headline.className = solution ? `state ${solved ? "won" : ""}` : "quiet";
    if (solved) {
      if (!replay.list.parentNode) outcome.replaceChildren(replay.list);
      outcome.hidden = false;
      headline.textContent = replay.render(solution);
    } else if (solution) {
      headline.textContent = "There is no tower.";
      outcome.replaceChildren(...describeMend(store.work, solution, board, mending > 0));
    } else {
      headline.textContent = "Watch the turns that lead to a tower, or learn why there is none.";
    }
    outcome.hidden = !solution || (solved && Boolean(replay.list.hidden));
  }

  async function solve() {
    const { puzzle } = store.work;
    const solution = await findSolution(store.work);
    if (solution?.status === "unknown") {
      notify([
        `It is not known whether there is a tower: ${solution.reason}. Try a smaller puzzle, or save this one for the command line, where “insanity solve FILE” goes on for as long as you like.`,
      ]);
    } else if (solution?.status === "solved") {
      render();
      replay.next.focus({ preventScroll: true });
      if (start.isConnected && !prefersStillness()) replay.play();
    } else if (solution) {
      ++mending;
      render();
      reveal(outcome);
      await findMend(puzzle, solution, render);
      --mending;
      render();
    }
  }

  const controls = dock(headline, row(start, mend), replay.controls);
  return {
    element: html(
      "section",
      { class: "split solve" },
      html("div", { class: "card" }, board.element),
      html("div", { class: "aside" }, controls, outcome),
    ),
    render,
    leave: replay.pause,
  };
}
