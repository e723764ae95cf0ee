// Solving: the turns that lead to a tower, or why there is none and what would mend the puzzle.

/** @import { Answers, Panel, Puzzle } from "./types" */
/** @import { Job } from "./notices" */
/** @import { Store } from "./store" */
import { ask, askPlan } from "./api.js";
import { Board } from "./board.js";
import { button, html } from "./dom.js";
import { runJob } from "./notices.js";
import { textOf } from "./puzzle.js";
import { Replay } from "./replay.js";
import { capitalized, colorName, countOf, listOf, sentence } from "./words.js";

/** @param {Puzzle} puzzle @param {Answers["obstacle"]} obstacle */
function describeObstacle({ shape, cubes }, obstacle) {
  if (obstacle.status !== "unsolvable") return "There was no time to narrow it down.";
  if (obstacle.smallest && obstacle.cubes.length === cubes.length) {
    return `It takes all ${countOf(cubes.length, shape.piece)}: leave any one out, and the rest have a tower.`;
  }
  const claim = obstacle.smallest ? "Every smaller set has one." : "A smaller such set may exist.";
  return `Even ${shape.piece}s ${listOf(obstacle.cubes)} alone have no tower. ${claim}`;
}

/** @param {Store} store @returns {Panel} */
export function solvePanel(store) {
  const board = new Board(store);
  const outcome = html("div", { class: "outcome", "aria-live": "polite" });
  const intro = html(
    "p",
    { class: "quiet" },
    "Watch the turns that lead to a tower, or learn why there is none.",
  );
  const start = button("Solve from here", () => runJob("Solving", solve), { class: "primary" });
  /** @type {Replay | undefined} */
  let replay;
  /** What is known of a puzzle without a tower holds however it is turned. */
  let refuted = /** @type {{ puzzle: Puzzle, mark: () => void } | undefined} */ (undefined);

  function clear() {
    replay?.pause();
    replay = refuted = undefined;
    outcome.replaceChildren(intro);
  }

  /** @param {Job} job @param {Puzzle} puzzle */
  async function explainFailure(job, puzzle) {
    const { piece, positions } = puzzle.shape;
    /** @type {number[]} */
    let cubes = [];
    /** @type {{ cube: number, face: number }[]} */
    let faces = [];
    let nameFaces = () => {};
    // Both follow the faces as the pieces are turned.
    const mark = () => {
      board.mark(cubes, faces);
      nameFaces();
    };
    refuted = { puzzle, mark };

    const obstacle = await ask(job, "obstacle", textOf(puzzle));
    if (obstacle.status === "unsolvable") cubes = obstacle.cubes.map((number) => number - 1);
    outcome.append(
      html("h3", { class: "obstacle" }, "The obstacle"),
      html("p", {}, describeObstacle(puzzle, obstacle)),
    );
    mark();

    const best = await ask(job, "repaint", textOf(puzzle));
    faces = best.faces.map(({ cube, face }) => ({ cube: cube - 1, face: positions.indexOf(face) }));
    const list = html("ul");
    const names = puzzle.colors.map(({ name }) => name);
    nameFaces = () => {
      const items = best.faces.map(({ cube, from, to }, index) => {
        const place = positions[store.work.stances[cube - 1].indexOf(faces[index].face)];
        const paint = names.includes(to) ? colorName(to) : `a new color, ${to}`;
        return html(
          "li",
          {},
          `${capitalized(piece)} ${cube}, ${place}: ${colorName(from)} becomes ${paint}.`,
        );
      });
      list.replaceChildren(...items);
    };
    const mend = () => {
      store.commit({ ...store.work, puzzle: best.mended });
      start.focus();
    };
    const claim = best.optimal ? "and no fewer will do" : "though fewer might do";
    outcome.append(
      html("h3", { class: "repaint" }, "The mend"),
      html("p", {}, `Repaint ${countOf(faces.length, "face")}, ${claim}.`),
      list,
      button("Repaint", mend),
    );
    mark();
  }

  /** @param {Job} job */
  async function solve(job) {
    clear();
    const { work } = store;
    const plan = await askPlan(job, work);
    if (store.work !== work) throw new Error("the tower was turned meanwhile; solve it again");
    outcome.replaceChildren();
    if (plan.status === "unknown") {
      outcome.append(
        html("p", { class: "state" }, "It is not known whether there is a tower."),
        html(
          "p",
          {},
          `${sentence(plan.reason)} Save the puzzle, and “insanity solve FILE” will go on for as long as you like.`,
        ),
      );
    } else if (plan.status === "unsolvable") {
      outcome.append(
        html("p", { class: "state" }, "There is no tower."),
        html("p", {}, sentence(plan.reason)),
      );
      await explainFailure(job, work.puzzle);
    } else if (plan.moves.length === 0) {
      outcome.append(html("p", { class: "state won" }, "This is a tower already."));
    } else {
      replay = new Replay(store, board, plan);
      outcome.append(replay.element);
    }
  }

  return {
    element: html(
      "section",
      { class: "split solve" },
      html("div", { class: "card" }, board.element),
      html("div", { class: "aside" }, html("div", { class: "card controls" }, start, outcome)),
    ),
    render(motion) {
      board.render(motion);
      if (refuted?.puzzle === store.work.puzzle) refuted.mark();
      else if (!replay?.turning) clear();
    },
    leave() {
      replay?.pause();
    },
  };
}
