// For a puzzle with no tower: why, the pieces to blame, and the faces to repaint.

/** @import { Answers, Puzzle, Solution, Work } from "./types" */
/** @import { Board } from "./board" */
/** @import { Store } from "./store" */
import { ask } from "./api.js";
import { html } from "./dom.js";
import { notify, runJob } from "./notices.js";
import { unusedPaint } from "./paints.js";
import { textOf } from "./puzzle.js";
import { remember, solutionOf } from "./solutions.js";
import { capitalized, colorName, countOf, listOf, placeName, sentence } from "./words.js";

/** Adds what the solution lacks. @param {Puzzle} puzzle @param {Solution} solution @param {() => void} changed */
export function findMend(puzzle, solution, changed) {
  return runJob("Looking for the cause", async (job) => {
    const obstacle = solution.obstacle ?? (await ask(job, "obstacle", textOf(puzzle)));
    remember(puzzle, { ...solution, obstacle });
    changed();
    const { optimal, faces } = await ask(job, "repaint", textOf(puzzle));
    remember(puzzle, { ...solution, obstacle, mend: { optimal, faces } });
  });
}

/** @param {Puzzle} puzzle @param {Answers["obstacle"]} obstacle */
function describeObstacle({ shape, cubes }, obstacle) {
  if (obstacle.cubes?.length && obstacle.cubes.length < cubes.length) {
    const claim = obstacle.smallest ? "Every smaller set has one." : "A smaller set may have none.";
    return `Even ${shape.piece}s ${listOf(obstacle.cubes)} alone have no tower. ${claim}`;
  }
  return obstacle.smallest
    ? `It takes all ${countOf(cubes.length, shape.piece)}: leave any one out, and the rest have a tower.`
    : `No smaller set of ${shape.piece}s to blame was found in time.`;
}

/**
 * Marks them on the board too. The marks and the words follow the faces as the pieces are turned.
 * @param {Work} work
 * @param {Solution} solution
 * @param {Board} board
 * @param {boolean} searching
 */
export function describeMend({ puzzle, stances }, { reason, obstacle, mend }, board, searching) {
  const { shape } = puzzle;
  const [lead, ...details] = sentence(reason).split(/(?<=\.) /);
  /** @type {HTMLElement[]} */
  const parts = [html("p", {}, lead), html("p", { class: "quiet" }, details.join(" "))];
  if (obstacle) {
    parts.push(html("h2", { class: "obstacle" }, "The obstacle"));
    parts.push(html("p", {}, describeObstacle(puzzle, obstacle)));
  }
  const faces = (mend?.faces ?? []).map((change) => ({
    ...change,
    cube: change.cube - 1,
    face: shape.positions.indexOf(change.face),
  }));
  if (mend) {
    const items = faces.map(({ cube, face, from, to }) => {
      const old = puzzle.colors.some(({ name }) => name === to);
      const place = `${capitalized(shape.piece)} ${cube + 1}, ${placeName(shape, stances[cube].indexOf(face))}`;
      const becomes = old ? colorName(to) : `a new color, ${to}`;
      return html("li", {}, `${place}: ${colorName(from)} becomes ${becomes}.`);
    });
    const claim = mend.optimal ? "and no fewer will do" : "though fewer might do";
    parts.push(html("h2", { class: "repaint" }, "The mend"));
    parts.push(html("p", {}, `Repaint ${countOf(faces.length, "face")}, ${claim}.`));
    parts.push(html("ul", {}, ...items));
  } else {
    const words = searching
      ? "More is on its way…"
      : "This is not all: press “Solve from here” to learn what to repaint.";
    parts.push(html("p", { class: "quiet" }, words));
  }
  const blamed = obstacle?.cubes ?? [];
  const narrowed = obstacle?.smallest || blamed.length < stances.length;
  board.mark(narrowed ? blamed.map((number) => number - 1) : [], faces);
  return parts;
}

/** That makes another puzzle. The colors stay, whether they are in use or not. @param {Store} store */
export function repaint(store) {
  const { puzzle } = store.work;
  const faces = solutionOf(puzzle)?.mend?.faces ?? [];
  const colors = [...puzzle.colors];
  const cubes = puzzle.cubes.map((own) => [...own]);
  for (const { cube, face, to } of faces) {
    if (!colors.some(({ name }) => name === to))
      colors.push({ name: to, paint: unusedPaint(colors) });
    const color = colors.findIndex(({ name }) => name === to);
    cubes[cube - 1][puzzle.shape.positions.indexOf(face)] = color;
  }
  const name = `${puzzle.name ?? "Earlier work"}, repainted`;
  store.commit({ ...store.work, puzzle: { ...puzzle, colors, cubes, name } });
  notify([
    `That repainted ${countOf(faces.length, "face")}, and now there is a tower. Press “Solve from here” to see it, or Undo to go back.`,
  ]);
}
