// Starts the workbench.

/** @import { Reading } from "./types" */
import { chooserDialog } from "./chooser.js";
import { button, byId } from "./dom.js";
import { save } from "./download.js";
import { historyButtons } from "./history.js";
import { cancelJobs, notify } from "./notices.js";
import { openerDialog } from "./opener.js";
import { paintPanel } from "./paint.js";
import { opened } from "./paints.js";
import { playPanel } from "./play.js";
import { fileOf, freshWork, keyOf } from "./puzzle.js";
import { findSolution, followSolutions, planFrom } from "./solutions.js";
import { solvePanel } from "./solve.js";
import { keepWork } from "./storage.js";
import { Store } from "./store.js";
import { showTabs } from "./tabs.js";
import { takeawayPanel } from "./takeaway.js";
import { guardDoubleTaps } from "./taps.js";
import { understandPanel } from "./understand.js";

/** @type {Reading & { most: number }} */
const start = await (await fetch("api/start")).json();
const store = new Store(freshWork(opened(start, "The starting puzzle")));
const resumed = keepWork(store);
guardDoubleTaps();

async function planner() {
  const solution = await findSolution(store.work);
  return solution && planFrom(store.work, solution);
}

byId("tools").append(
  button("Open…", openerDialog(store, start.most)),
  button("Puzzles", chooserDialog(store)),
  button("Save", () => save("puzzle.txt", fileOf(store.work.puzzle))),
  ...historyButtons(store),
);

const render = showTabs(
  [
    { id: "paint", title: "Paint", panel: paintPanel(store, start.most) },
    { id: "play", title: "Play", panel: playPanel(store, planner, "The Solve tab shows why.") },
    { id: "solve", title: "Solve", panel: solvePanel(store) },
    { id: "understand", title: "Understand", panel: understandPanel(store) },
    { id: "takeaway", title: "Take away", panel: takeawayPanel(store) },
  ],
  "play",
);

if (resumed) notify(["This is where you left off. Undo goes back through your steps."]);
followSolutions(() => location.hash === "#solve" && render(undefined));

let key = keyOf(store.work.puzzle);
store.subscribe((motion) => {
  // An answer about the last puzzle must never be shown next to this one.
  if (key !== keyOf(store.work.puzzle)) cancelJobs();
  notify([]);
  key = keyOf(store.work.puzzle);
  render(motion);
});
