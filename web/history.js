// Undo and redo as the user meets them, and work that survives a reload.

/** @import { Work } from "./types" */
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
  /** @param {string | null} stored */
  const restore = (stored) => {
    if (!stored) return;
    /** @type {{ work: Work, undone?: Work }} */
    const { work, undone } = JSON.parse(stored);
    if (JSON.stringify(work) !== JSON.stringify(store.work)) store.commit(work);
    if (!undone) return;
    store.commit(undone);
    store.undo();
  };
  guarded(() => restore(localStorage.getItem(key)));
  // Two windows on one puzzle follow each other, or one would overwrite the other's work.
  let following = false;
  addEventListener("storage", (event) => {
    following = true;
    if (event.key === key) guarded(() => restore(event.newValue));
    following = false;
  });
  store.subscribe(() => {
    if (following) return;
    guarded(() =>
      localStorage.setItem(key, JSON.stringify({ work: store.work, undone: store.furthest })),
    );
  });
  return store.canUndo;
}
