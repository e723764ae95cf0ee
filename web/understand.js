// Stepping through the graph method, with each edge lit together with its two faces.

/** @import { Explanation, Panel, Puzzle } from "./types" */
/** @import { Store } from "./store" */
import { ask } from "./api.js";
import { button, html, row } from "./dom.js";
import { Graph } from "./graph.js";
import { Net } from "./net.js";
import { runJob } from "./notices.js";
import { textOf } from "./puzzle.js";
import { stepsOf } from "./steps.js";

/** @param {Puzzle} puzzle @param {Explanation} method */
function lesson(puzzle, method) {
  const steps = stepsOf(puzzle, method);
  const graph = new Graph(puzzle, method.layout);
  const nets = puzzle.cubes.map((_, cube) => new Net(puzzle.shape, cube).paint(puzzle));
  const text = html("p", { class: "lesson", role: "status" });
  const place = html("span", { class: "quiet" });
  let current = 0;

  /** @param {number} edge */
  const facesOf = (edge) =>
    nets[Math.floor(edge / 3)].faces.slice(2 * (edge % 3), 2 * (edge % 3) + 2);

  /** @param {number | undefined} lit */
  function light(lit = steps[current].edge) {
    graph.edges.forEach((group, edge) => {
      for (const element of [group, ...facesOf(edge)])
        element.classList.toggle("lit", edge === lit);
    });
  }

  /** @param {number} index */
  function go(index) {
    current = Math.max(0, Math.min(index, steps.length - 1));
    const step = steps[current];
    graph.edges.forEach((_, edge) => {
      const cube = Math.floor(edge / 3);
      const role = step.role(cube, edge % 3);
      const arrow = step.directed && role !== "faint";
      graph.show(
        edge,
        role,
        arrow ? method.near_faces[cube][role === "first" ? 0 : 1] % 2 : undefined,
      );
      for (const face of facesOf(edge)) face.dataset.role = role;
    });
    light();
    text.textContent = step.text;
    place.textContent = `Step ${current + 1} of ${steps.length}`;
    back.ariaDisabled = String(current === 0);
    next.ariaDisabled = String(current === steps.length - 1);
    for (const stage of stages) stage.ariaPressed = String(stage.textContent === step.stage);
    if (step.edge !== undefined) graph.scrollTo(step.edge);
    const card = nets[Math.floor((step.edge ?? 0) / 3)].element.parentElement;
    sheet.scrollTo({ top: card?.offsetTop, left: card?.offsetLeft });
  }

  graph.edges.forEach((group, edge) => {
    for (const element of [group, ...facesOf(edge)]) {
      for (const type of ["pointerenter", "focus", "click"])
        element.addEventListener(type, () => light(edge));
      for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => light());
    }
  });
  const back = button("Back", () => go(current - 1));
  const next = button("Next", () => go(current + 1), { class: "primary" });
  const stages = [...new Set(steps.map(({ stage }) => stage))].map((name) =>
    button(name, () => go(steps.findIndex(({ stage }) => stage === name))),
  );
  const sheet = html(
    "div",
    { class: "nets" },
    ...nets.map((net) =>
      html("div", { class: "net-card" }, html("h3", {}, String(net.cube + 1)), net.element),
    ),
  );
  go(0);
  return [
    html(
      "div",
      { class: "card narration" },
      row(back, next, place, html("div", { class: "stages" }, ...stages)),
      text,
    ),
    graph.element,
    html(
      "div",
      { class: "card" },
      sheet,
      html("p", { class: "quiet" }, "Point at an edge or a face to light both."),
    ),
  ];
}

/** @param {Store} store @returns {Panel} */
export function understandPanel(store) {
  const element = html("section", { class: "understand" });
  /** @type {Puzzle | undefined} */
  let shown;
  /** @param {(Node | string)[]} content */
  const say = (...content) =>
    element.replaceChildren(html("div", { class: "card narration" }, ...content));

  async function render() {
    const { puzzle } = store.work;
    if (puzzle === shown) return;
    shown = undefined;
    if (puzzle.shape.piece !== "cube") {
      say("The graph method needs cubes, since it rests on their opposite faces.");
      return;
    }
    say(button("Work the graph method", render));
    const method = await runJob("Working the graph method", (job) =>
      ask(job, "explain", textOf(puzzle)),
    );
    if (!method) return;
    shown = puzzle;
    element.replaceChildren(...lesson(puzzle, method));
  }
  return { element, render };
}
