// Undo and redo as the user meets them, and work that survives a reload.

/** @import { Store } from "./store" */
import { button } from "./dom.js";
import { textOf } from "./puzzle.js";

/** The version of what is stored. A new form needs a new one, and a migration. */
const STORED_FORMAT = "insanity-work-1";

/** @param {Store} store */
export function historyButtons(store) {
  const undo = button("Undo", () => store.undo());
  const redo = button("Redo", () => store.redo());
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

/**
 * Brings back the work that began with the store's present puzzle, as a step that can be undone,
 * and keeps each change from now on. Tells whether there was any.
 * @param {Store} store
 * @param {() => void} warn Called if the browser will not keep a change.
 */
export function keepWork(store, warn) {
  const key = `${STORED_FORMAT}\n${textOf(store.work.puzzle)}`;
  /** @param {() => void} action */
  const guarded = (action) => {
    try {
      action();
    } catch {
      warn();
    }
  };
  guarded(() => {
    const stored = localStorage.getItem(key);
    if (stored && stored !== JSON.stringify(store.work)) store.commit(JSON.parse(stored));
  });
  store.subscribe(() => guarded(() => localStorage.setItem(key, JSON.stringify(store.work))));
  return store.canUndo;
}
