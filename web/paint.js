// Entering a puzzle: every piece as a net to paint, beside the one in hand in three dimensions.

/** @import { Panel } from "./types" */
/** @import { Store } from "./store" */
import { button, dock, html, row } from "./dom.js";
import { asWritten } from "./geometry.js";
import { Net } from "./net.js";
import { notify } from "./notices.js";
import { Palette } from "./palette.js";
import { washed } from "./puzzle.js";
import { edit } from "./shelf.js";
import { Viewer } from "./viewer.js";
import { capitalized, describePuzzle } from "./words.js";

/** @param {Store} store @param {number} most How many pieces the page holds. @returns {Panel} */
export function paintPanel(store, most) {
  const palette = new Palette(store);
  const viewer = new Viewer();
  const title = html("h2");
  const summary = html("p", { role: "status" });
  const sheet = html("div", { class: "nets" });
  /** @type {Net[]} */
  let nets = [];
  let header = "";
  let inHand = 0;

  /** @param {number} cube */
  function pickUp(cube) {
    const { puzzle } = store.work;
    inHand = Math.min(cube, nets.length - 1);
    nets.forEach((net) =>
      net.element.parentElement?.classList.toggle("in-hand", net.cube === inHand),
    );
    title.textContent = `${capitalized(puzzle.shape.piece)} ${inHand + 1}`;
    viewer.show(puzzle, inHand);
  }

  /** @param {number} cube @param {number} face */
  function paint(cube, face) {
    const cubes = store.work.puzzle.cubes.map((faces) => [...faces]);
    if (cubes[cube][face] === palette.brush) return;
    cubes[cube][face] = palette.brush;
    edit(store, { cubes });
  }

  /** @param {Net} net */
  function cardOf(net) {
    const { cube } = net;
    const { piece } = store.work.puzzle.shape;
    net.faces.forEach((element, face) => {
      const look = () => {
        pickUp(cube);
        viewer.turnTo(face);
      };
      element.addEventListener("focus", look);
      element.addEventListener("click", () => {
        look();
        paint(cube, face);
      });
      element.addEventListener("keydown", (event) => {
        const color = "123456789".indexOf(event.key);
        if (event.ctrlKey || event.altKey || event.metaKey) return;
        if (color < 0 || color >= store.work.puzzle.colors.length) return;
        palette.choose(color);
        paint(cube, face);
      });
    });
    const remove = button(
      "×",
      () => {
        const { puzzle, stances } = store.work;
        edit(store, { cubes: puzzle.cubes.toSpliced(cube, 1) }, stances.toSpliced(cube, 1));
        nets[Math.min(cube, nets.length - 1)].faces[0].focus();
      },
      { class: "remove", "aria-label": `Remove ${piece} ${cube + 1}`, disabled: nets.length === 1 },
    );
    return html(
      "div",
      { class: "net-card" },
      html("h2", {}, String(cube + 1)),
      net.element,
      remove,
    );
  }

  const add = button("", () => {
    const { shape, cubes } = store.work.puzzle;
    if (cubes.length >= most) {
      notify([`The page holds up to ${most} pieces. Remove one to make room.`]);
      return;
    }
    const blank = shape.positions.map(() => null);
    edit(store, { cubes: [...cubes, blank] }, [...store.work.stances, asWritten(shape)]);
    nets[cubes.length].faces[0].focus();
  });
  const wash = button("Clear all paint", () => edit(store, washed(store.work.puzzle)));
  const help = html(
    "p",
    { class: "quiet" },
    "Choose a color, and click a face. The nets are seen from outside. ",
    "In a net, the arrow keys move, Enter paints, and the keys 1 to 9 paint in that color of the palette.",
  );

  return {
    element: html(
      "section",
      { class: "split paint" },
      html("div", { class: "card" }, summary, sheet, row(add, wash)),
      html(
        "div",
        { class: "aside" },
        dock(html("div", {}, title, viewer.element), palette.element),
        help,
      ),
    ),
    render() {
      const { puzzle } = store.work;
      if (header !== puzzle.shape.header || nets.length !== puzzle.cubes.length) {
        header = puzzle.shape.header;
        nets = puzzle.cubes.map((_, cube) => new Net(puzzle.shape, cube));
        sheet.classList.toggle("strips", puzzle.shape.sides.length > 5);
        sheet.replaceChildren(...nets.map(cardOf));
      }
      for (const net of nets) net.paint(puzzle);
      add.textContent = `Add a ${puzzle.shape.piece}`;
      summary.textContent = describePuzzle(puzzle);
      palette.render();
      pickUp(inHand);
    },
  };
}
