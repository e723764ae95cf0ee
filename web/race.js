// SAT against plain backtracking, at the same time on the same puzzle.

/** @import { Answers } from "./types" */
/** @import { Store } from "./store" */
import { ask } from "./api.js";
import { button, html, reveal } from "./dom.js";
import { runJob } from "./notices.js";
import { keyOf, textOf } from "./puzzle.js";
import { countOf } from "./words.js";

const ENGINES = { sat: "SAT", backtrack: "Backtracking" };
const VERDICTS = {
  solved: "found a tower in",
  unsolvable: "found that there is no tower in",
  unknown: "gave up after",
};

/** @param {Answers["race"]} result */
function describeRun({ status, seconds, stats }) {
  const time = seconds < 1 ? `${(1000 * seconds).toPrecision(3)} ms` : `${seconds.toFixed(1)} s`;
  const count = stats.conflicts ?? stats.nodes;
  const work =
    count === null
      ? ""
      : `, with ${countOf(count, stats.conflicts === null ? "node" : "conflict")}`;
  return `${VERDICTS[status]} ${time}${work}`;
}

/** @param {Answers["race"][]} results */
function describeWinner(results) {
  if (
    results.every(
      ({ status, stats }) => status !== "unknown" && !stats.nodes && stats.conflicts === null,
    )
  ) {
    return "Neither had to search.";
  }
  const times = results.map(({ status, seconds }) => (status === "unknown" ? Infinity : seconds));
  const best = Math.min(...times);
  return best === Infinity
    ? "Neither finished."
    : `${Object.values(ENGINES)[times.indexOf(best)]} wins.`;
}

/** @param {Store} store */
export function raceTrack(store) {
  const lanes = html("div", { class: "lanes", role: "status" });
  let raced = "";
  // The lanes stay, since they are still true of the puzzle that was raced.
  const remark = html("p", { class: "quiet" });
  store.subscribe(() => {
    const changed = raced && raced !== keyOf(store.work.puzzle);
    remark.textContent = changed ? "That was before the puzzle changed. Start the race again." : "";
  });
  const start = button(
    "Start the race",
    async () => {
      const runners = Object.entries(ENGINES).map(([engine, name]) => ({
        engine,
        name,
        words: html("span", {}, "is running…"),
        bar: html("progress", { "aria-label": `Time of ${name}` }),
      }));
      const rows = runners.map(({ name, words, bar }) =>
        html("p", {}, html("strong", {}, name), " ", words, bar),
      );
      raced = keyOf(store.work.puzzle);
      remark.textContent = "";
      lanes.replaceChildren(...rows, remark);
      reveal(lanes);
      const results = await runJob("Racing", (job) =>
        Promise.all(
          runners.map(async ({ engine, words, bar }) => {
            const result = await ask({ ...job, report() {} }, "race", textOf(store.work.puzzle), {
              engine,
            });
            words.textContent = describeRun(result);
            bar.value = 0;
            return result;
          }),
        ),
      );
      if (!results) {
        for (const { words, bar } of runners.filter(({ bar }) => bar.position < 0)) {
          words.textContent = "was stopped";
          bar.value = 0;
        }
        return;
      }
      const longest = Math.max(...results.map(({ seconds }) => seconds));
      runners.forEach(
        ({ bar }, index) => (bar.value = longest > 0 ? results[index].seconds / longest : 0),
      );
      remark.before(html("p", { class: "state" }, describeWinner(results)));
      reveal(lanes);
    },
    { class: "primary" },
  );
  return { start, lanes };
}
