// The dialog that brings in a puzzle: a classic, a file, pasted text, or a new one.

/** @import { Answers } from "./types" */
/** @import { Job } from "./notices" */
/** @import { Store } from "./store" */
import { ask, fetchText } from "./api.js";
import { button, dialog, field, html, row, select } from "./dom.js";
import { cancelJobs, messageOf, notify, runJob } from "./notices.js";
import { opened } from "./paints.js";
import { freshWork, washed } from "./puzzle.js";
import { FAMILIES, numberUpTo, recipe, shapeChoices } from "./recipe.js";
import { sentence } from "./words.js";

const CLASSICS = {
  "parker-1967": "Instant Insanity, 1967",
  "katzenjammer-1900": "Katzenjammer, 1900",
  "tantalizer-1947": "The Tantalizer, 1947",
  mutando: "Mutando",
  "knuth-five": "Knuth's five cubes",
  "drive-ya-crazy": "Drive Ya Crazy",
  "sheffield-impossible": "Four with no tower",
  "coursework-8": "Eight with no tower",
};
const ORDERS = {
  "": "as the file says",
  pairs: "pairs: front back left right top bottom",
  ring: "ring: front right back left top bottom",
  cap: "cap: top front right back left bottom",
  cross: "cross: top left front right bottom back",
};
const LAYOUTS = {
  "": "rows: a piece on each line",
  columns: "columns: a piece in each column",
  lines: "lines: a piece over several lines",
  nets: "nets: each cube unfolded",
};

/** Gives the function that shows it. @param {Store} store @param {number} most How many pieces the page holds. */
export function openerDialog(store, most) {
  const message = html("p", { role: "alert" });
  const text = html("textarea", {
    rows: 3,
    spellcheck: "false",
    placeholder: "front back left right top bottom\nB Y R R R G",
  });
  const file = html("input", { type: "file" });
  const order = select(ORDERS);
  const layout = select(LAYOUTS);
  const orders = html("div", { class: "orders" });
  const shape = shapeChoices("cubes, or as the file says");
  const number = html("input", { type: "number", min: 1, value: 1 });
  const numberField = field("Which puzzle", number);
  const more = html(
    "details",
    {},
    html("summary", {}, "If the file does not tell how to read it"),
    row(field("Order of the faces", order), field("Layout", layout), field("Shape", shape)),
  );
  const family = select({ ...FAMILIES, blank: "blank, to paint" });
  const pieces = shapeChoices("cubes");
  const wanted = recipe("one", {
    family: ["Kind", family],
    shape: ["Pieces", pieces],
    cubes: ["How many", numberUpTo(4, most)],
  });

  /**
   * An error stays in the dialog, next to what caused it.
   * @param {string} name
   * @param {(job: Job) => Promise<Answers["read"]>} fetchPuzzle
   */
  function load(name, fetchPuzzle) {
    return runJob("Opening", async (job) => {
      orders.replaceChildren();
      message.className = "";
      message.textContent = "Working… Closing this cancels it.";
      try {
        const answer = await fetchPuzzle(job);
        if ("opposites" in answer) return askOrder(answer.opposites);
        const { puzzles, warnings } = answer;
        if (puzzles > 1 && numberField.hidden) {
          numberField.hidden = false;
          message.textContent = `There are ${puzzles} puzzles here. Choose one, and press Read again.`;
          number.focus();
          return;
        }
        message.textContent = "";
        element.close();
        store.commit(freshWork(opened(answer, name)));
        notify(warnings);
        // Left as they are, these would silently hold for the next file too.
        order.value = layout.value = shape.value = "";
      } catch (error) {
        message.className = "error";
        message.textContent = job.signal.aborted ? "" : sentence(messageOf(error));
        more.open ||= /“(Order|Layout|Shape)/.test(message.textContent);
      }
    });
  }

  /** @param {Record<string, string>} opposites By the name of the order. */
  function askOrder(opposites) {
    message.textContent =
      "The order of the faces is not told. Which colors are opposite each other on your first cube? For any other order, put a header above the cubes.";
    const choices = Object.entries(opposites).map(([name, pairs]) =>
      button(`${pairs} (${name})`, () => {
        order.value = name;
        return read();
      }),
    );
    orders.replaceChildren(...choices);
    choices[0].focus();
  }

  const read = () => {
    const chosen = file.files?.[0];
    const settings = {
      name: chosen?.name ?? "",
      faces: order.value,
      layout: layout.value,
      shape: shape.value,
      puzzle: number.value,
    };
    return load(chosen?.name ?? "Pasted", async (job) => {
      if (!chosen && !text.value.trim()) throw new Error("choose a file, or paste its text");
      // A browser will not read a file that has changed since it was chosen.
      await chosen
        ?.slice(0, 1)
        .arrayBuffer()
        .catch(() => {
          file.value = "";
          throw new Error(`${chosen.name} has changed or moved; choose it again`);
        });
      return ask(job, "read", chosen ?? text.value, settings);
    });
  };
  const forgetNumber = () => {
    orders.replaceChildren();
    numberField.hidden = true;
    number.value = "1";
  };
  forgetNumber();
  text.addEventListener("input", () => {
    file.value = "";
    forgetNumber();
  });
  file.addEventListener("change", () => {
    text.value = "";
    forgetNumber();
    if (file.files?.length) read();
  });
  // Otherwise choosing the same file again would be no change.
  file.addEventListener("click", () => (file.value = ""));

  const generate = () => {
    const settings = wanted.settings();
    if (!settings) return undefined;
    const [kind, shaped] = [family, pieces].map((own) => own.selectedOptions[0].text);
    const blank = settings.family === "blank";
    const name = blank
      ? "Painted by you"
      : `${settings.cubes} ${shaped}, ${kind}, seed ${settings.seed}`;
    // A set of one has letters for its colors.
    const asked = blank ? { ...settings, family: "planted", count: "1" } : settings;
    return load(name, async (job) => {
      const made = await ask(job, "generate", "", asked);
      if (!blank) return { ...made, puzzles: 1, warnings: [`To get it again, generate ${name}.`] };
      location.hash = "paint";
      return { ...made, puzzle: washed(made.puzzle), puzzles: 1, warnings: [] };
    });
  };
  const classics = Object.entries(CLASSICS).map(([name, title]) =>
    button(title, () =>
      load(title, async (job) => ask(job, "read", await fetchText(`${name}.txt`))),
    ),
  );

  const element = dialog(
    "Open a puzzle",
    [message, orders],
    html("h3", {}, "A classic"),
    row(...classics),
    html("h3", {}, "Your own"),
    field("Choose a file", file),
    field("Or paste its text", text),
    more,
    row(numberField, button("Read", read, { class: "primary" })),
    html("h3", {}, "A new one"),
    row(...wanted.fields, button("Generate", generate, { class: "primary" })),
  );
  element.addEventListener("close", () => element.open || cancelJobs("Opening"));
  return () => {
    message.textContent = "";
    forgetNumber();
    element.showModal();
  };
}
