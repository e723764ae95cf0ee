// The opposite-face graph, drawn where the library laid it out.

/** @import { Layout, Point, Puzzle } from "./types" */
/** @import { Role } from "./steps" */
import { html, svg } from "./dom.js";
import { inkOn } from "./face.js";

/** Below this scale the numbers cannot be read, so a large graph scrolls. */
const LEAST_SCALE = 0.75;

/** The corners of an arrowhead that touches the vertex at the end. @param {Point[]} curve @param {number} radius */
function arrowhead(curve, radius) {
  const [x, y] = curve[curve.length - 1];
  const near = curve.findLast(([a, b]) => Math.hypot(a - x, b - y) >= radius + 10) ?? curve[0];
  const degrees = (Math.atan2(near[1] - y, near[0] - x) * 180) / Math.PI;
  return {
    d: "M0 0 17 -9 17 9z",
    transform: `translate(${x} ${y}) rotate(${degrees}) translate(${radius} 0)`,
  };
}

export class Graph {
  #layout;

  /** @param {Puzzle} puzzle @param {Layout} layout */
  constructor(puzzle, layout) {
    this.#layout = layout;
    /** Three for each cube. */
    this.edges = layout.edges.map(({ curve, tag: [x, y] }, edge) =>
      svg(
        "g",
        {},
        svg("polyline", { class: "halo", points: curve.join(" ") }),
        svg("polyline", { class: "line", points: curve.join(" ") }),
        svg("rect", { x: x - 9, y: y - 9, width: 18, height: 18, rx: 2 }),
        svg("text", { x, y }, String(Math.floor(edge / 3) + 1)),
      ),
    );
    const vertices = layout.vertices.map(({ name, at: [x, y] }) => {
      const color = puzzle.colors.find((other) => other.name === name);
      const size = Math.min(17, (2.8 * layout.radius) / [...name].length);
      return svg(
        "g",
        { class: "vertex" },
        svg("circle", { cx: x, cy: y, r: layout.radius, fill: color?.paint ?? "" }),
        svg("text", { x, y, fill: inkOn(color?.paint ?? ""), "font-size": size }, name),
      );
    });
    const viewBox = [-1, -1, 2, 2].map((share) => share * layout.extent).join(" ");
    const picture = svg(
      "svg",
      { viewBox, role: "img", "aria-label": "The opposite-face graph" },
      ...this.edges,
      ...vertices,
    );
    picture.style.minWidth = `${2 * layout.extent * LEAST_SCALE}px`;
    this.caption = html("strong");
    this.element = html(
      "div",
      { class: "card graph", tabindex: 0, role: "group", "aria-label": "The graph" },
      this.caption,
      picture,
    );
  }

  /** @param {number} edge */
  scrollTo(edge) {
    const { extent, edges } = this.#layout;
    const [x, y] = edges[edge].tag.map((at) => (at + extent) * LEAST_SCALE);
    this.element.scrollTo(x - this.element.clientWidth / 2, y - this.element.clientHeight / 2);
  }

  /** @param {number} edge @param {Role} role @param {number} [from] The end, 0 or 1, that its arrow leaves. */
  show(edge, role, from) {
    const group = this.edges[edge];
    group.setAttribute("class", `edge ${role}`);
    group.querySelector("path")?.remove();
    if (from === undefined) return;
    const curve = [...this.#layout.edges[edge].curve];
    group.append(svg("path", arrowhead(from === 0 ? curve : curve.reverse(), this.#layout.radius)));
  }
}
