// Stepping through the graph method, with each edge lit together with its two faces.

/** @import { Explanation, Panel, Puzzle } from "./types" */
/** @import { Store } from "./store" */
import { ask } from "./api.js";
import { Board } from "./board.js";
import { button, html, row } from "./dom.js";
import { asWritten, waysFrom } from "./geometry.js";
import { Graph } from "./graph.js";
import { keep, recall } from "./kept.js";
import { Net } from "./net.js";
import { runJob } from "./notices.js";
import { keyOf, textOf } from "./puzzle.js";
import { stepsOf } from "./steps.js";

/** The puzzle of the last lesson, and its step. */
const PLACE = "insanity-lesson-1";

/** To look at, and not to turn. @param {Puzzle} puzzle @param {Explanation} method */
function builtTower(puzzle, method) {
  const ways = waysFrom(puzzle.shape, asWritten(puzzle.shape)).map(({ stance }) => stance);
  const stances = method.near_faces.flatMap(([front, left]) =>
    ways.filter((stance) => stance[0] === front && stance[2] === left),
  );
  const board = new Board({ work: { puzzle, stances, moves: 0 }, turn() {} });
  board.render();
  return html("div", { class: "card built" }, board.element);
}

/** @param {Puzzle} puzzle @param {Explanation} method */
function lesson(puzzle, method) {
  const steps = stepsOf(puzzle, method);
  const graph = new Graph(puzzle, method.layout);
  const twin = new Graph(puzzle, method.layout);
  const tower = method.status === "solved" ? builtTower(puzzle, method) : html("div");
  const nets = puzzle.cubes.map((_, cube) => new Net(puzzle.shape, cube).paint(puzzle));
  const text = html("p", { class: "lesson", role: "status" });
  const place = html("span", { class: "quiet" });
  let current = 0;
  /** The edge that stays lit when nothing is pointed at. @type {number | undefined} */
  let pinned;

  /** @param {number} edge */
  const facesOf = (edge) =>
    nets[Math.floor(edge / 3)].faces.slice(2 * (edge % 3), 2 * (edge % 3) + 2);

  /** @param {number | undefined} lit */
  function light(lit = pinned) {
    graph.edges.forEach((group, edge) => {
      for (const element of [group, twin.edges[edge], ...facesOf(edge)])
        element.classList.toggle("lit", edge === lit);
    });
  }

  /** @param {number} index */
  function go(index) {
    current = Math.max(0, Math.min(index, steps.length - 1));
    keep(PLACE, [keyOf(puzzle), current]);
    const step = steps[current];
    pinned = step.edge;
    graph.edges.forEach((_, edge) => {
      const cube = Math.floor(edge / 3);
      const role = step.role(cube, edge % 3);
      const arrow = step.directed && role !== "faint";
      graph.show(
        edge,
        role,
        arrow ? method.near_faces[cube][role === "first" ? 0 : 1] % 2 : undefined,
      );
      twin.show(edge, step.beside?.(cube, edge % 3) ?? "absent");
      for (const face of facesOf(edge)) face.dataset.role = role;
    });
    light();
    text.textContent = step.text;
    [graph, twin].forEach(({ caption }, index) => {
      const factor = step.factors?.[index];
      caption.textContent = factor === undefined ? "" : `Factor ${factor + 1}`;
    });
    place.textContent = `Step ${current + 1} of ${steps.length}`;
    back.ariaDisabled = String(current === 0);
    next.ariaDisabled = String(current === steps.length - 1);
    for (const stage of stages) stage.ariaPressed = String(stage.textContent === step.stage);
    twin.element.hidden = !step.beside;
    tower.hidden = !step.built;
    shelf.hidden = Boolean(step.beside || step.built);
    if (step.edge !== undefined) for (const each of [graph, twin]) each.scrollTo(step.edge);
    revealNet(step.edge ?? 0);
  }

  /** @param {number} edge */
  function revealNet(edge) {
    const card = nets[Math.floor(edge / 3)].element.parentElement;
    sheet.scrollTo({ top: card?.offsetTop, left: card?.offsetLeft });
  }

  graph.edges.forEach((group, edge) => {
    /** @type {(element: Element, types: string[], action: () => void) => void} */
    const on = (element, types, action) =>
      types.forEach((type) => element.addEventListener(type, action));
    // An edge that listened for the focus would get it, with a frame that looks like more edges.
    for (const element of [group, ...facesOf(edge)]) {
      on(element, ["click"], () => light((pinned = edge)));
      on(element, ["pointerenter", ...(element === group ? [] : ["focus"])], () => light(edge));
      on(element, ["pointerleave", ...(element === group ? [] : ["blur"])], () => light());
    }
    on(group, ["pointerenter", "click"], () => revealNet(edge));
    on(group, ["click"], () => shelf.scrollIntoView({ block: "nearest" }));
  });
  const back = button("Back", () => go(current - 1), { "data-again": true });
  const next = button("Next", () => go(current + 1), { class: "primary", "data-again": true });
  const stages = [...new Set(steps.map(({ stage }) => stage))].map((name) =>
    button(name, () => go(steps.findIndex(({ stage }) => stage === name))),
  );
  const sheet = html(
    "div",
    { class: "nets" },
    ...nets.map((net) =>
      html("div", { class: "net-card" }, html("h2", {}, String(net.cube + 1)), net.element),
    ),
  );
  const help = html("p", { class: "quiet" }, "Point at an edge or a face to light both.");
  const shelf = html("div", { class: "card" }, sheet, help);
  const [key, left] = recall(PLACE) ?? [];
  go(key === keyOf(puzzle) ? left : 0);
  return [
    html(
      "div",
      { class: "card narration" },
      row(back, next, place, html("div", { class: "stages" }, ...stages)),
      text,
    ),
    graph.element,
    twin.element,
    tower,
    shelf,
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
      say(
        "The graph method needs cubes, since it rests on their opposite faces. Open a puzzle of cubes to see it.",
      );
      return;
    }
    say(button("Work the graph method", render));
    const method = await runJob("Working the graph method", (job) =>
      ask(job, "explain", textOf(puzzle)),
    );
    if (!method || puzzle !== store.work.puzzle) return;
    shown = puzzle;
    element.replaceChildren(...lesson(puzzle, method));
  }
  return { element, render };
}
