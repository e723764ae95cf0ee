// One large piece that can be looked at from all sides.

/** @import { Puzzle } from "./types" */
import { html } from "./dom.js";
import { onDrag } from "./drag.js";
import { paintFace } from "./face.js";
import { anglesOf } from "./geometry.js";
import { colorAt } from "./puzzle.js";
import { Solid } from "./solid.js";

/** Enough off the axis to show three faces, in degrees. */
const ASKEW = { yaw: -28, pitch: -22 };
const DEGREES_PER_PIXEL = 0.7;
/** @type {Record<string, [number, number] | undefined>} */
const KEY_DEGREES = {
  ArrowLeft: [-30, 0],
  ArrowRight: [30, 0],
  ArrowUp: [0, 30],
  ArrowDown: [0, -30],
};

export class Viewer {
  element = html("div", {
    class: "viewer",
    tabindex: 0,
    role: "img",
    "aria-label": "The piece in three dimensions. The arrow keys turn it.",
  });
  /** @type {Solid | undefined} */ #solid;
  #yaw = ASKEW.yaw;
  #pitch = ASKEW.pitch;

  constructor() {
    let start = ASKEW;
    onDrag(
      this.element,
      (x, y) => {
        this.#look(start.yaw + x * DEGREES_PER_PIXEL, start.pitch - y * DEGREES_PER_PIXEL);
        return false;
      },
      () => (start = { yaw: this.#yaw, pitch: this.#pitch }),
    );
    this.element.addEventListener("keydown", (event) => {
      const degrees = KEY_DEGREES[event.key];
      if (!degrees) return;
      event.preventDefault();
      this.#look(this.#yaw + degrees[0], this.#pitch + degrees[1]);
    });
  }

  /** @param {Puzzle} puzzle @param {number} cube */
  show(puzzle, cube) {
    if (this.#solid?.shape.header !== puzzle.shape.header) {
      this.#solid = new Solid(puzzle.shape);
      this.element.replaceChildren(this.#solid.element);
      this.#look(ASKEW.yaw, ASKEW.pitch);
    }
    this.#solid.faces.forEach((element, face) => {
      if (!element.firstChild) element.append(html("small", {}, puzzle.shape.positions[face]));
      paintFace(element, colorAt(puzzle, cube, face));
    });
  }

  /** Turns the shorter way until that face is in sight. @param {number} face */
  turnTo(face) {
    if (!this.#solid) return;
    const { yaw, pitch } = anglesOf(this.#solid.shape, face);
    const goal = ASKEW.yaw - yaw;
    this.#look(
      goal + 360 * Math.round((this.#yaw - goal) / 360),
      pitch === 0 ? ASKEW.pitch : -0.6 * pitch,
    );
  }

  /** @param {number} yaw @param {number} pitch */
  #look(yaw, pitch) {
    this.#yaw = yaw;
    this.#pitch = Math.max(-90, Math.min(90, pitch));
    this.#solid?.view.style.setProperty(
      "transform",
      `rotateX(${this.#pitch}deg) rotateY(${yaw}deg)`,
    );
  }
}
