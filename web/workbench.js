// Starts the workbench.

/** @import { Puzzle } from "./types" */
import { askPlan } from "./api.js";
import { button, byId } from "./dom.js";
import { download } from "./download.js";
import { historyButtons, keepWork } from "./history.js";
import { cancelJob, notify, runJob } from "./notices.js";
import { openerDialog } from "./opener.js";
import { paintPanel } from "./paint.js";
import { playPanel } from "./play.js";
import { freshWork } from "./puzzle.js";
import { solvePanel } from "./solve.js";
import { Store } from "./store.js";
import { showTabs } from "./tabs.js";
import { takeawayPanel } from "./takeaway.js";
import { understandPanel } from "./understand.js";

/** @type {{ puzzle: Puzzle, most: number }} */
const start = await (await fetch("api/start")).json();
const store = new Store(freshWork(start.puzzle));
const warn = () => notify(["This browser will not keep your work, so save it before you leave."]);
if (keepWork(store, warn))
  notify(["This is where you left off. Undo goes back to the puzzle that you started with."]);

const dialog = openerDialog(store);
document.body.append(dialog);
byId("tools").append(
  button("Open…", () => dialog.showModal()),
  button("Save", () => download(store.work.puzzle, "puzzle")),
  ...historyButtons(store),
);

const render = showTabs(
  [
    { id: "paint", title: "Paint", panel: paintPanel(store, start.most) },
    {
      id: "play",
      title: "Play",
      panel: playPanel(store, (work) => runJob("Thinking", (job) => askPlan(job, work))),
    },
    { id: "solve", title: "Solve", panel: solvePanel(store) },
    { id: "understand", title: "Understand", panel: understandPanel(store) },
    { id: "takeaway", title: "Take away", panel: takeawayPanel(store) },
  ],
  "play",
);

let { puzzle } = store.work;
store.subscribe((motion) => {
  // An answer about the last puzzle must never be shown next to this one.
  if (puzzle !== store.work.puzzle) {
    cancelJob();
    notify([]);
  }
  puzzle = store.work.puzzle;
  render(motion);
});
