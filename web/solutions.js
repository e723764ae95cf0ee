// What is known of each puzzle. It is searched once, and all later hints and lists follow from that.

/** @import { Plan, Puzzle, Solution, Stance, Work } from "./types" */
import { ask } from "./api.js";
import { after, turnsBetween } from "./geometry.js";
import { keep, recall, watch } from "./kept.js";
import { nearestTower } from "./nearest.js";
import { runJob } from "./notices.js";
import { firstUnpainted, keyOf, textOf } from "./puzzle.js";

const FORMAT = "insanity-solution-1";
/** The latest are kept, in a fifth of what browsers allow. Losing one costs only a search. */
const MOST_CHARACTERS = 1e6;

/** @type {Map<string, Solution>} */
const known = new Map(recall(FORMAT));
/** @type {Map<string, Promise<Solution | undefined>>} */
const searching = new Map();

/** Each step asks again about the start and the last position. @type {WeakMap<Stance[], [Solution, Plan]>} */
const plans = new WeakMap();

/** Two windows share what they know. @param {() => void} changed */
export function followSolutions(changed) {
  watch(FORMAT, () => {
    for (const [key, solution] of recall(FORMAT)) known.set(key, solution);
    changed();
  });
}

/** @param {Puzzle} puzzle @param {Solution} solution */
export function remember(puzzle, solution) {
  known.delete(keyOf(puzzle));
  const entries = [...known.set(keyOf(puzzle), solution)];
  while (JSON.stringify(entries).length > MOST_CHARACTERS) entries.shift();
  keep(FORMAT, entries);
  return solution;
}

/** Towers hold whatever the colors are called, but a reason names them. @param {Puzzle} puzzle */
export function solutionOf(puzzle) {
  const [own, { header }] = [keyOf(puzzle), puzzle.shape];
  if (known.has(own) || firstUnpainted(puzzle) >= 0) return known.get(own);
  const patternOf = (/** @type {string} */ key) =>
    key
      .slice(header.length)
      .split(" ")
      .map((name, _, names) => names.indexOf(name))
      .join();
  const pattern = patternOf(own);
  return [...known].find(
    ([key, { status }]) =>
      status === "solved" && key.startsWith(`${header} `) && patternOf(key) === pattern,
  )?.[1];
}

/** From where the pieces stand to the nearest known tower. @param {Work} work @param {Solution} solution @returns {Plan} */
export function planFrom(work, solution) {
  if (solution.status !== "solved") return solution;
  const [planned, earlier] = plans.get(work.stances) ?? [];
  if (earlier && planned === solution) return earlier;
  const { shape } = work.puzzle;
  const { start, moves, fewest, looks } = solution;
  const found = moves.reduce((stances, move) => after(shape, stances, move), start);
  const plan = nearestTower(work, { ...looks, status: "solved", towers: [found, ...looks.towers] });
  // The rest of a shortest way is a shortest way.
  const whole = turnsBetween(shape, start, work.stances).length + plan.moves.length;
  plan.fewest ||= fewest && whole === moves.length;
  plans.set(work.stances, [solution, plan]);
  return plan;
}

/** @param {Work} work */
function search({ puzzle, stances }) {
  return runJob("Looking for a tower", async (job) => {
    const answer = await ask(job, "moves", textOf(puzzle, stances));
    const { status, reason, turns, fewest = false, looks } = answer;
    const { positions } = puzzle.shape;
    const moves = turns.map(({ cube, from, to, flips }) => ({
      cube: cube - 1,
      turn: { from: positions.indexOf(from), to: positions.indexOf(to), flips },
    }));
    // The server took the pieces as they stood for how they are written.
    const towers = (looks?.towers ?? []).map((tower) =>
      tower.map((stance, cube) => stance.map((face) => stances[cube][face])),
    );
    const all = looks?.all ?? false;
    /** @type {Solution} */
    const solution = { status, reason, moves, fewest, start: stances, looks: { all, towers } };
    return status === "unknown" ? solution : remember(puzzle, solution);
  });
}

/** Gives nothing if the search is canceled. @param {Work} work */
export async function findSolution(work) {
  const key = keyOf(work.puzzle);
  const solution = solutionOf(work.puzzle);
  if (!solution && !searching.has(key))
    searching.set(
      key,
      search(work).finally(() => searching.delete(key)),
    );
  return solution ?? searching.get(key);
}
