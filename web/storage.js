// The history, which survives a reload with its undo and redo.

/** @import { Puzzle, Stance, Work } from "./types" */
/** @import { Store } from "./store" */
import { keep, recall, watch } from "./kept.js";
import { textOf } from "./puzzle.js";
import { shelve, shelveAll } from "./shelf.js";

/** The steps to each side of the present one hold about this many pieces, so that saving is quick. */
const PIECES_KEPT = 4000;
/** Further back, Undo still reaches the last step of so many puzzles or edits. */
const PUZZLES_KEPT = 20;

/** @typedef {{ puzzles: Puzzle[], steps: [number, Stance[], number, Stance[]?][], at: number }} Stored */

/** The first step is always kept. @param {Store} store @returns {Stored} */
function pack({ steps, at, work }) {
  const reach = Math.ceil(PIECES_KEPT / Math.max(...steps.map(({ stances }) => stances.length)));
  const lasts = steps.filter(({ puzzle }, index) => puzzle !== steps[index + 1]?.puzzle);
  const marks = [steps[0], ...lasts.slice(-PUZZLES_KEPT)];
  const kept = steps.filter((step, index) => Math.abs(index - at) <= reach || marks.includes(step));
  const puzzles = [...new Set(kept.map(({ puzzle }) => puzzle))];
  return {
    puzzles,
    steps: kept.map((step) => [puzzles.indexOf(step.puzzle), step.stances, step.moves, step.start]),
    at: kept.indexOf(work),
  };
}

/** @param {Store} store @param {Stored} stored */
function unpack(store, { puzzles, steps, at }) {
  store.restore(
    steps.map(([own, stances, moves, start]) => ({ puzzle: puzzles[own], stances, moves, start })),
    at,
  );
}

/**
 * Brings back the work that began with the store's present puzzle, and keeps each change from now
 * on. Tells whether there was any.
 * @param {Store} store
 */
export function keepWork(store) {
  const keys = [1, 2, 3].map((format) => `insanity-work-${format}\n${textOf(store.work.puzzle)}`);
  /** @type {[{ work: Work, undone?: Work }?, Stored?, Stored?]} */
  const [first, second, stored] = [recall(keys[0]), recall(keys[1]), recall(keys[2])];
  const newer = stored ?? second;
  if (newer) unpack(store, newer);
  else if (first) store.restore([store.work, first.work, first.undone ?? []].flat(), 1);
  if (!stored && (first || second)) {
    shelveAll(store.steps);
    keep(keys[2], pack(store));
  }
  // Two windows on one puzzle follow each other, or one would overwrite the other's work.
  let following = false;
  watch(keys[2], () => {
    following = true;
    unpack(store, recall(keys[2]));
    following = false;
  });
  store.onCommit = (work) => new Set([store.work.puzzle, work.puzzle]).forEach(shelve);
  store.subscribe(() => following || keep(keys[2], pack(store)));
  return store.canUndo;
}
