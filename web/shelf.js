// The user's puzzles. They are kept apart from the history, so no turn, undo or opening drops one.

/** @import { Puzzle, Work } from "./types" */
/** @import { Store } from "./store" */
import { keep, keptKeys, recall } from "./kept.js";

/** Each puzzle has a key of its own, so that two windows cannot overwrite each other's. */
const FORMAT = "insanity-puzzle-1\n";
const EDITED = ", edited";
/** Two that are shelved within a millisecond still keep their order. */
let time = 0;

/** @param {Puzzle} puzzle */
export function shelfKey({ shape, colors, cubes }) {
  return FORMAT + JSON.stringify({ shape, colors, cubes });
}

/** Tells whether the browser has it now. One with no paint is not worth that. @param {Puzzle} puzzle */
export function shelve(puzzle) {
  if (puzzle.cubes.flat().every((color) => color === null)) return false;
  const key = shelfKey(puzzle);
  time = Math.max(Date.now(), time + 1);
  return keep(key, recall(key) ?? { name: puzzle.name ?? "Earlier work", time });
}

/** The newest first. @returns {Puzzle[]} */
export function shelved() {
  return keptKeys()
    .filter((key) => key.startsWith(FORMAT))
    .map((key) => ({ key, ...recall(key) }))
    .sort((one, other) => other.time - one.time)
    .map(({ key, name }) => ({ ...JSON.parse(key.slice(FORMAT.length)), name }));
}

/** Whether it only paints one face, changes the palette, or adds a blank piece. @param {Puzzle} before @param {Puzzle} after */
function retouches(before, after) {
  const [old, fresh] = [before.cubes.flat(), after.cubes.flat()];
  const changed = fresh.filter((color, face) => color !== (old[face] ?? null));
  return (
    before.shape.header === after.shape.header && old.length <= fresh.length && changed.length <= 1
  );
}

/** For a history that was stored before there was a shelf. @param {Work[]} steps */
export function shelveAll(steps) {
  steps.forEach(({ puzzle }, index) => {
    if (!steps[index + 1] || !retouches(puzzle, steps[index + 1].puzzle)) shelve(puzzle);
  });
}

/**
 * Changes the puzzle in hand. On the shelf it replaces its last edit, but never what was opened.
 * @param {Store} store
 * @param {Partial<Puzzle>} change
 */
export function edit(store, change, stances = store.work.stances) {
  const { puzzle: before, moves } = store.work;
  const undone = store.steps[store.at + 1]?.puzzle ?? before;
  const name = (before.name ?? "Earlier work").replace(EDITED, "") + EDITED;
  const puzzle = { ...before, ...change, name };
  const start = stances === store.work.stances ? store.work.start : stances;
  store.commit({ puzzle, stances, start, moves });
  if (!shelve(puzzle)) return;
  // One stroke that was undone and then painted over was a slip.
  for (const key of [before, retouches(before, undone) ? undone : before].map(shelfKey)) {
    if (key !== shelfKey(puzzle) && recall(key)?.name.endsWith(EDITED)) keep(key, null);
  }
}
