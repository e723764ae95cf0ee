// The tower beside all of its sides, and the ways to turn it by pointer, touch and keyboard.

/** @import { Motion, Shape } from "./types" */
/** @import { Store } from "./store" */
import { html, reveal } from "./dom.js";
import { onDrag } from "./drag.js";
import { paintFace } from "./face.js";
import { asWritten, turnsOf } from "./geometry.js";
import { colorAt, findRepeats } from "./puzzle.js";
import { Solid } from "./solid.js";
import { capitalized } from "./words.js";

/** A shorter drag is a tap, which only selects. */
const DRAG_PIXELS = 18;

/** The sides going around, and then the hidden faces. @param {Shape} shape */
function columnsOf(shape) {
  return [
    ...shape.sides,
    ...asWritten(shape).filter((position) => !shape.sides.includes(position)),
  ];
}

export class Board {
  element = html("div", { class: "board", role: "listbox", "aria-label": "The tower" });
  selected = 0;
  /** Called when another piece is selected. */
  onSelect = () => {};
  #store;
  #built = "";
  /** @type {{ element: HTMLElement, solid: Solid, cells: HTMLElement[], spoken: HTMLElement }[]} */ #levels =
    [];

  /** @param {Pick<Store, "work" | "turn">} store */
  constructor(store) {
    this.#store = store;
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {number} cube */
  select(cube) {
    this.selected = Math.max(0, Math.min(cube, this.#levels.length - 1));
    this.#levels.forEach(({ element }, index) => {
      element.ariaSelected = String(index === this.selected);
      element.tabIndex = index === this.selected ? 0 : -1;
    });
    this.onSelect();
  }

  /** @param {number} cube */
  reveal(cube) {
    this.select(cube);
    reveal(this.#levels[this.selected].element);
  }

  /**
   * @param {number[]} obstacle The pieces to point out.
   * @param {{ cube: number, face: number }[]} faces The faces, as written, to point out.
   */
  mark(obstacle, faces) {
    this.#levels.forEach(({ element, cells }, cube) => {
      element.classList.toggle("obstacle", obstacle.includes(cube));
      this.#store.work.stances[cube].forEach((face, position) => {
        const marked = faces.some((other) => other.cube === cube && other.face === face);
        cells[position].classList.toggle("repaint", marked);
      });
    });
  }

  /** @param {Motion} [motion] */
  render(motion) {
    const { work } = this.#store;
    const { shape } = work.puzzle;
    const form = `${work.stances.length} ${shape.header}`;
    if (this.#built !== form) this.#build(shape, work.stances.length);
    this.#built = form;
    const repeats = findRepeats(work);
    this.#levels.forEach(({ solid, cells, spoken }, cube) => {
      const words = columnsOf(shape).map((position) => {
        const color = colorAt(work.puzzle, cube, work.stances[cube][position]);
        const repeated = repeats[cube][position];
        paintFace(solid.faces[position], color);
        paintFace(cells[position], color).classList.toggle("repeat", repeated);
        return `${shape.positions[position]} ${color?.name ?? "unpainted"}${repeated ? " (repeated)" : ""}`;
      });
      spoken.textContent = `${capitalized(shape.piece)} ${cube + 1}: ${words.join(", ")}`;
      if (motion && (motion.cube ?? cube) === cube) solid.animate(motion.turn);
    });
    this.mark([], []);
  }

  /** @param {Shape} shape @param {number} count */
  #build(shape, count) {
    const columns = columnsOf(shape);
    /** @param {number} position */
    const kind = (position) => ({ class: shape.sides.includes(position) ? "side" : "end" });
    this.#levels = Array.from({ length: count }, (_, cube) => {
      const solid = new Solid(shape);
      const cells = shape.positions.map((_, position) => html("div", kind(position)));
      const flat = html(
        "div",
        { class: "flat", "aria-hidden": "true" },
        ...columns.map((position) => cells[position]),
      );
      const number = html("span", { class: "number", "aria-hidden": "true" }, String(cube + 1));
      const spoken = html("span", { class: "spoken" });
      const element = html(
        "div",
        { class: "level", role: "option" },
        number,
        solid.element,
        flat,
        spoken,
      );
      // A piece hides the top of the one below it.
      solid.element.style.zIndex = String(count - cube);
      for (const type of ["focus", "pointerdown"])
        element.addEventListener(type, () => this.select(cube));
      onDrag(
        solid.element,
        (x, y) => this.#drag(cube, x, y),
        () => element.focus({ preventScroll: true }),
      );
      onDrag(flat, (x) => this.#drag(null, x, 0));
      return { element, solid, cells, spoken };
    });
    const names = columns.map((position) =>
      html("span", kind(position), shape.positions[position].replace("side", "")),
    );
    const heading = html(
      "div",
      { class: "heading", "aria-hidden": "true" },
      html("div", { class: "flat" }, ...names),
    );
    this.element.classList.toggle("tall", count > 6);
    this.element.style.setProperty("--columns", String(columns.length));
    this.element.replaceChildren(heading, ...this.#levels.map(({ element }) => element));
    this.select(this.selected);
  }

  /** @param {number | null} cube @param {number} x @param {number} y */
  #drag(cube, x, y) {
    if (Math.hypot(x, y) < DRAG_PIXELS) return false;
    const sideways = x < 0 ? "ArrowLeft" : "ArrowRight";
    const upright = y < 0 ? "ArrowUp" : "ArrowDown";
    this.#turn(cube, Math.abs(x) > Math.abs(y) ? sideways : upright);
    return true;
  }

  /** Tells whether the key is that of a turn. @param {number | null} cube @param {string} key */
  #turn(cube, key) {
    const turns = turnsOf(this.#store.work.puzzle.shape);
    const turn =
      turns.find((named) => named.key === key) ??
      turns.find((named) => named.flips && key === "ArrowDown");
    if (turn) this.#store.turn({ cube, turn });
    return turn !== undefined;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    /** @type {Record<string, number | undefined>} */
    const goals = { w: this.selected - 1, s: this.selected + 1, Home: 0, End: Infinity };
    const goal = goals[key];
    if (goal !== undefined) {
      this.select(goal);
      this.#levels[this.selected].element.focus();
    } else if (!this.#turn(event.shiftKey && /Left|Right/.test(key) ? null : this.selected, key)) {
      return;
    }
    event.preventDefault();
  }
}
