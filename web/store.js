// The work in hand, with undo and redo. Work is never changed in place.

/** @import { Motion, Work } from "./types" */
import { after } from "./geometry.js";

/** Enough for a long game. Steps share most of their data. */
const MOST_STEPS = 2000;

export class Store {
  /** The place of the present work among the steps. */
  at = 0;
  /** Called before a step is added. @type {(work: Work) => void} */
  onCommit = () => {};
  /** @type {((motion?: Motion) => void)[]} */ #listeners = [];

  /** @param {Work} work */
  constructor(work) {
    this.steps = [work];
  }

  get work() {
    return this.steps[this.at];
  }

  get canUndo() {
    return this.at > 0;
  }

  get canRedo() {
    return this.at < this.steps.length - 1;
  }

  /** @param {(motion?: Motion) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Work} work @param {Motion} [motion] What to animate. */
  commit(work, motion) {
    this.onCommit(work);
    const steps = [...this.steps.slice(0, this.at + 1), work];
    if (steps.length > MOST_STEPS) steps.splice(1, 1);
    this.restore(steps, steps.length - 1, motion);
  }

  /** Turning the whole tower is no move, and turns the start along with it. @param {Motion} motion */
  turn(motion) {
    const { puzzle, stances, moves, start } = this.work;
    const work = { ...this.work, stances: after(puzzle.shape, stances, motion) };
    if (motion.cube === null) work.start = start && after(puzzle.shape, start, motion);
    else work.moves = moves + 1;
    this.commit(work, motion);
  }

  undo() {
    if (this.canUndo) this.restore(this.steps, this.at - 1);
  }

  redo() {
    if (this.canRedo) this.restore(this.steps, this.at + 1);
  }

  /** @param {Work[]} steps @param {number} at @param {Motion} [motion] */
  restore(steps, at, motion) {
    this.steps = steps;
    this.at = at;
    for (const listener of this.#listeners) listener(motion);
  }
}
