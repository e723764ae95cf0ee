// Undo and redo as the user meets them.

/** @import { Store } from "./store" */
import { button } from "./dom.js";

/** @param {Store} store */
export function historyButtons(store) {
  const undo = button("Undo", () => store.undo(), { "data-again": true });
  const redo = button("Redo", () => store.redo(), { "data-again": true });
  const update = () => {
    // A disabled button would drop the keyboard's focus.
    undo.ariaDisabled = String(!store.canUndo);
    redo.ariaDisabled = String(!store.canRedo);
  };
  store.subscribe(update);
  update();
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const typing =
      event.target instanceof Element && event.target.closest("input[type=text], dialog");
    if (!(event.ctrlKey || event.metaKey) || typing || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo).click();
  });
  return [undo, redo];
}
