// What can be taken away: things to print, files, and the race.

/** @import { Panel } from "./types" */
/** @import { Store } from "./store" */
import { button, field, html, row, select } from "./dom.js";
import { download, save } from "./download.js";
import { raceTrack } from "./race.js";

/** @param {string} title @param {string} text @param {Node[]} controls */
function offer(title, text, ...controls) {
  return html("div", { class: "card" }, html("h3", {}, title), html("p", {}, text), ...controls);
}

/** @param {Store} store @param {"worksheet" | "page"} kind @param {string} choice */
function handout(store, kind, choice) {
  const answer = html("input", { type: "checkbox", checked: true });
  const write = () => download(store.work.puzzle, kind, { answer: answer.checked ? "yes" : "no" });
  return row(button(`Save the ${kind}`, write), field(choice, answer));
}

/** @param {Store} store @returns {Panel} */
export function takeawayPanel(store) {
  const paper = select({ a4: "A4", letter: "Letter" });
  const morePages = row();
  const nets = button("Save the nets", async () => {
    const { puzzle } = store.work;
    const pages = await download(puzzle, "nets", { paper: paper.value });
    if (puzzle !== store.work.puzzle) return;
    const rest = pages
      .map((text, page) => button(`Page ${page + 1}`, () => save(`nets-${page + 1}.svg`, text)))
      .slice(1);
    morePages.replaceChildren(...(rest.length > 0 ? ["Save the rest too:", ...rest] : []));
  });
  const worksheet = handout(store, "worksheet", "With the key");
  const race = raceTrack(store);
  return {
    element: html(
      "section",
      { class: "takeaway" },
      offer(
        "Nets",
        "Cubes to cut out and glue, an inch on each edge, four to a page.",
        row(nets, field("Paper", paper)),
        morePages,
      ),
      offer(
        "Worksheet",
        "The nets and an empty graph to fill in, with the key on a page of its own. Open the file and print it.",
        worksheet,
      ),
      offer(
        "A page to play in",
        "One file that works offline, to hand to a class.",
        handout(store, "page", "With hints"),
      ),
      offer(
        "DIMACS",
        "The puzzle as a formula for any SAT solver. “insanity decode” turns the solver's answer into a tower.",
        row(button("Save the formula", () => download(store.work.puzzle, "dimacs"))),
      ),
      offer(
        "SAT against backtracking",
        "Each gets one thread and ten seconds. Backtracking wins on a few cubes, and SAT from about ten on.",
        row(race.start),
        race.lanes,
      ),
    ),
    render() {
      morePages.replaceChildren();
      race.lanes.replaceChildren();
    },
  };
}
