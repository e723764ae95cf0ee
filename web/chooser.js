// The dialog that lists the user's puzzles, to go back to one or delete it.

/** @import { Puzzle } from "./types" */
/** @import { Store } from "./store" */
import { button, dialog, html } from "./dom.js";
import { paintFace } from "./face.js";
import { keep } from "./kept.js";
import { colorAt, freshWork } from "./puzzle.js";
import { shelfKey, shelve, shelved } from "./shelf.js";
import { describePuzzle } from "./words.js";

/** Enough to know a puzzle by. */
const PIECES_SHOWN = 4;

/** @param {Puzzle} puzzle */
function thumbnail(puzzle) {
  const rows = puzzle.cubes
    .slice(0, PIECES_SHOWN)
    .map((faces, cube) => faces.map((_, face) => colorAt(puzzle, cube, face)))
    .map((colors) => html("span", {}, ...colors.map((color) => paintFace(html("span"), color))));
  return html("span", { class: "thumbnail", "aria-hidden": "true" }, ...rows);
}

/** Gives the function that shows it. @param {Store} store */
export function chooserDialog(store) {
  const list = html("ul", { class: "shelf" });
  const element = dialog("Your puzzles", [], list);

  /** @param {Puzzle} puzzle */
  function itemOf(puzzle) {
    const key = shelfKey(puzzle);
    const choose = button("", () => {
      element.close();
      const last = store.steps
        .slice(0, store.at + 1)
        .findLast((step) => shelfKey(step.puzzle) === key);
      if (last !== store.work) store.commit(last ?? freshWork(puzzle));
    });
    const words = [html("strong", {}, puzzle.name ?? ""), html("span", {}, describePuzzle(puzzle))];
    choose.append(thumbnail(puzzle), html("span", {}, ...words));
    // The row stays until the dialog closes, so that a slip can be taken back.
    const remove = button("Delete", () => {
      choose.disabled = !choose.disabled;
      remove.textContent = choose.disabled ? "Restore" : "Delete";
      if (choose.disabled) keep(key, null);
      else shelve(puzzle);
    });
    const inHand = key === shelfKey(store.work.puzzle);
    return html("li", {}, choose, inHand ? html("span", { class: "quiet" }, "open now") : remove);
  }

  return () => {
    shelve(store.work.puzzle);
    list.replaceChildren(...shelved().map(itemOf));
    element.showModal();
  };
}
