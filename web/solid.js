// A piece in three dimensions.

/** @import { Shape, Turn } from "./types" */
import { html, prefersStillness } from "./dom.js";
import { facing, rotationOf } from "./geometry.js";

const TURN_MILLISECONDS = 280;

export class Solid {
  /** @param {Shape} shape */
  constructor(shape) {
    this.shape = shape;
    const sides = shape.sides.length;
    // In edges. Every prism fits the circle around a cube.
    const width = Math.SQRT2 * Math.sin(Math.PI / sides);
    const depth = Math.SQRT1_2 * Math.cos(Math.PI / sides);
    /** By position. */
    this.faces = shape.positions.map((_, position) => {
      const face = html("div");
      face.style.transform = `${facing(shape, position)} translateZ(calc(var(--edge) * ${depth}))`;
      return face;
    });
    const caps = shape.piece === "prism" ? [90, -90].map((pitch) => capOf(sides, pitch)) : [];
    this.body = html("div", { class: "body" }, ...this.faces, ...caps);
    this.body.style.setProperty("--width", String(width));
    this.view = html("div", { class: "view" }, this.body);
    // From the usual angle, a triangle would show only one side.
    if (sides === 3) this.view.style.setProperty("--yaw", "-48deg");
    this.element = html("div", { class: "solid", "aria-hidden": "true" }, this.view);
  }

  /** Its faces already show where the turn leads, so it starts out turned back. @param {Turn} turn */
  animate(turn) {
    if (prefersStillness()) return;
    const { axis, degrees } = rotationOf(this.shape, turn);
    const transform = [-degrees, 0].map((angle) => `rotate3d(${axis.join()}, ${angle}deg)`);
    this.body.animate({ transform }, { duration: TURN_MILLISECONDS, easing: "ease-out" });
  }
}

/** The unpainted end of a prism. @param {number} sides @param {number} pitch */
function capOf(sides, pitch) {
  const corners = Array.from({ length: sides }, (_, corner) => {
    const angle = (Math.PI * (2 * corner + 1)) / sides;
    return `${50 + 50 * Math.sin(angle)}% ${50 + 50 * Math.sign(pitch) * Math.cos(angle)}%`;
  });
  const cap = html("div", { class: "cap" });
  cap.style.clipPath = `polygon(${corners.join()})`;
  cap.style.transform = `rotateX(${pitch}deg) translateZ(calc(var(--edge) / 2))`;
  return cap;
}
