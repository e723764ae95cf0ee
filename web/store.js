// The work in hand, with undo and redo. Work is never changed in place.

/** @import { Motion, Work } from "./types" */
import { turned } from "./geometry.js";

/** Enough for a long game. Steps share most of their data. */
const MOST_STEPS = 2000;

export class Store {
  /** @type {Work[]} */ #past = [];
  /** @type {Work[]} */ #future = [];
  /** @type {((motion?: Motion) => void)[]} */ #listeners = [];

  /** @param {Work} work */
  constructor(work) {
    this.work = work;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Where redoing everything would lead, if anywhere. @returns {Work | undefined} */
  get furthest() {
    return this.#future[0];
  }

  /** @param {(motion?: Motion) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Work} work @param {Motion} [motion] What to animate. */
  commit(work, motion) {
    this.#past = [...this.#past.slice(1 - MOST_STEPS), this.work];
    this.#future = [];
    this.#show(work, motion);
  }

  /** Turning the whole tower is no move. @param {Motion} motion */
  turn(motion) {
    const { puzzle, stances, moves } = this.work;
    const after = stances.map((stance, cube) =>
      (motion.cube ?? cube) === cube ? turned(puzzle.shape, stance, motion.turn) : stance,
    );
    this.commit({ puzzle, stances: after, moves: moves + (motion.cube === null ? 0 : 1) }, motion);
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  /** @param {Work[]} from @param {Work[]} to */
  #step(from, to) {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.#show(work);
  }

  /** @param {Work} work @param {Motion} [motion] */
  #show(work, motion) {
    this.work = work;
    for (const listener of this.#listeners) listener(motion);
  }
}
