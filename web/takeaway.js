// What can be taken away: things to print, files, and the race.

/** @import { Panel } from "./types" */
/** @import { Store } from "./store" */
import { ask } from "./api.js";
import { button, field, html, row, select } from "./dom.js";
import { download, save } from "./download.js";
import { runAside } from "./notices.js";
import { raceTrack } from "./race.js";
import { FAMILIES, numberUpTo, recipe } from "./recipe.js";

/** @param {string} title @param {string} text @param {Node[]} controls */
function offer(title, text, ...controls) {
  return html("div", { class: "card" }, html("h2", {}, title), html("p", {}, text), ...controls);
}

/** @param {Store} store @param {"worksheet" | "page"} kind @param {string} choice */
function handout(store, kind, choice) {
  const answer = html("input", { type: "checkbox", checked: true });
  const write = () => download(store.work, kind, { answer: answer.checked ? "yes" : "no" });
  return row(button(`Save the ${kind}`, write), field(choice, answer));
}

function classSet() {
  const { unique, ...others } = FAMILIES;
  const wanted = recipe("set", {
    family: ["Kind of set", select({ unique, ...others })],
    cubes: ["Cubes", numberUpTo(4, 30)],
    count: ["Sheets", numberUpTo(30, 200)],
  });
  const write = async () => {
    const settings = wanted.settings();
    const set =
      settings && (await runAside("Making the set", (job) => ask(job, "set", "", settings)));
    if (set) save(`set-${settings.seed}.html`, set.texts[0]);
  };
  return row(...wanted.fields, button("Save the set", write));
}

/** @param {Store} store @returns {Panel} */
export function takeawayPanel(store) {
  const paper = select({ a4: "A4", letter: "Letter" });
  const morePages = row();
  const nets = button("Save the nets", async () => {
    const [{ work }, size] = [store, paper.value];
    const pages = await download(work, "nets", { paper: size });
    if (work !== store.work || size !== paper.value) return;
    const rest = pages
      .map((text, page) => button(`Page ${page + 1}`, () => save(`nets-${page + 1}.svg`, text)))
      .slice(1);
    morePages.replaceChildren(...(rest.length > 0 ? ["Save the rest too:", ...rest] : []));
  });
  paper.addEventListener("change", () => morePages.replaceChildren());
  const worksheet = handout(store, "worksheet", "With the key");
  const race = raceTrack(store);
  return {
    element: html(
      "section",
      { class: "takeaway" },
      offer(
        "Nets",
        "Cubes to cut out and glue, an inch on each edge, four to a page. Open the file in your browser, and print it at 100%.",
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
        "One file that works offline, to hand to a class. Handouts have the pieces as they stand in Play, but never solved.",
        handout(store, "page", "With hints"),
      ),
      offer(
        "A formula",
        "The puzzle as a problem in logic, in the DIMACS format that SAT solvers read. Those are programs that solve such problems.",
        row(button("Save the formula", () => download(store.work, "dimacs"))),
      ),
      offer(
        "A set for a class",
        "Numbered worksheets, no two with the same puzzle, and their keys after them all. The file's name has the seed, which gives the same set again.",
        classSet(),
      ),
      offer(
        "SAT against backtracking",
        "A SAT solver works on that formula, and backtracking tries one turn after another. Each gets ten seconds. Backtracking wins on a few cubes, and SAT from about a dozen on.",
        row(race.start),
        race.lanes,
      ),
    ),
    render() {
      morePages.replaceChildren();
    },
  };
}
