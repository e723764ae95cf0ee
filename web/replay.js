// The turns that lead to a tower, played one after another.

/** @import { Plan } from "./types" */
/** @import { Board } from "./board" */
/** @import { Store } from "./store" */
import { button, html, prefersStillness, row } from "./dom.js";
import { turned } from "./geometry.js";
import { countOf, describeMove } from "./words.js";

/** A few turns can be followed by eye, and many should not take all day. */
const SLOWEST_MILLISECONDS = 1100;
const WHOLE_MILLISECONDS = 15000;

export class Replay {
  /** Whether the change that the store is announcing is one of these turns. */
  turning = false;
  #done = 0;
  /** @type {number | undefined} */ #timer;
  #store;
  #board;
  #moves;
  #items;
  #goal;
  #toggle = button("Play", () => (this.#timer === undefined ? this.#play() : this.pause()));

  /** @param {Store} store @param {Board} board @param {Plan} plan */
  constructor(store, board, plan) {
    this.#store = store;
    this.#board = board;
    this.#moves = plan.moves;
    const { puzzle, moves } = store.work;
    const stances = [...store.work.stances];
    this.#items = plan.moves.map((move) => {
      const item = html("li", {}, describeMove(puzzle, stances[move.cube], move));
      stances[move.cube] = turned(puzzle.shape, stances[move.cube], move.turn);
      return item;
    });
    this.#goal = { puzzle, stances, moves: moves + plan.moves.length };
    const next = button("Next turn", () => {
      this.pause();
      this.#step();
    });
    this.controls = row(
      this.#toggle,
      next,
      button("Finish", () => this.#finish()),
    );
    const claim = plan.fewest ? "and no fewer will do" : "though fewer might do";
    this.element = html(
      "div",
      {},
      html(
        "p",
        { class: "state won" },
        `It takes ${countOf(plan.moves.length, "move")}, ${claim}.`,
      ),
      this.controls,
      html("ol", { class: "turns", tabindex: 0, "aria-label": "The turns" }, ...this.#items),
    );
    if (!prefersStillness()) this.#play();
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#toggle.textContent = "Play";
  }

  #play() {
    if (this.#done === this.#moves.length) return;
    const pace = Math.min(SLOWEST_MILLISECONDS, WHOLE_MILLISECONDS / this.#moves.length);
    this.#timer = setInterval(() => this.#step(), pace);
    this.#toggle.textContent = "Pause";
  }

  #step() {
    const move = this.#moves[this.#done];
    if (!move) return;
    this.#board.reveal(move.cube);
    this.#advance(this.#done + 1, () => this.#store.turn(move));
  }

  #finish() {
    if (this.#done < this.#moves.length)
      this.#advance(this.#moves.length, () => this.#store.commit(this.#goal));
  }

  /** @param {number} done @param {() => void} change */
  #advance(done, change) {
    this.turning = true;
    change();
    this.turning = false;
    this.#done = done;
    this.#items.forEach((item, index) => item.classList.toggle("done", index < done));
    const last = this.#items[done - 1];
    last.parentElement?.scrollTo({ top: last.offsetTop - 2 * last.offsetHeight });
    if (done < this.#moves.length) return;
    this.pause();
    for (const control of this.controls.children) control.ariaDisabled = "true";
  }
}
