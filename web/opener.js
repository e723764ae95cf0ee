// The dialog that brings in a puzzle: a classic, a file, pasted text, or a new one.

/** @import { Answers } from "./types" */
/** @import { Job } from "./notices" */
/** @import { Store } from "./store" */
import { ask, fetchText } from "./api.js";
import { button, field, html, row, select } from "./dom.js";
import { cancelJobs, messageOf, notify, runJob } from "./notices.js";
import { freshWork } from "./puzzle.js";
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
const FAMILIES = {
  planted: "random, with a tower",
  unique: "with exactly one tower",
  "planted-balanced": "hard, with a tower",
  balanced: "hard, and likely without one",
};

function shapeChoices() {
  /** @type {Record<string, string>} */
  const choices = { "": "cubes, or as the file says" };
  for (let sides = 3; sides <= 12; ++sides) {
    choices[`prism:${sides}`] = `prisms of ${sides} sides`;
    choices[`prism:${sides} no-flip`] = `prisms of ${sides} sides, never turned over`;
  }
  return choices;
}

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
  const shape = select(shapeChoices());
  const number = html("input", { type: "number", min: 1, value: 1 });
  const numberField = field("Which puzzle", number);
  const family = select(FAMILIES);
  const cubes = html("input", { type: "number", min: 1, max: most, value: 4, required: true });
  const seed = html("input", { type: "number", min: 0, placeholder: "any" });

  /**
   * An error stays in the dialog, next to what caused it.
   * @param {(job: Job) => Promise<Answers["read"]>} fetchPuzzle
   */
  function load(fetchPuzzle) {
    return runJob("Opening", async (job) => {
      orders.replaceChildren();
      message.className = "";
      message.textContent = "Working… Closing this cancels it.";
      try {
        const answer = await fetchPuzzle(job);
        if ("opposites" in answer) return askOrder(answer.opposites);
        const { puzzle, puzzles, warnings } = answer;
        if (puzzles > 1 && numberField.hidden) {
          numberField.hidden = false;
          message.textContent = `There are ${puzzles} puzzles here. Choose one, and press Read again.`;
          number.focus();
          return;
        }
        message.textContent = "";
        dialog.close();
        store.commit(freshWork(puzzle));
        notify(warnings);
        // Left as they are, these would silently hold for the next file too.
        order.value = layout.value = shape.value = "";
      } catch (error) {
        message.className = "error";
        message.textContent = job.signal.aborted ? "" : sentence(messageOf(error));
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
    return load(async (job) => {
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
    if (!cubes.reportValidity() || !seed.reportValidity()) return undefined;
    const settings = {
      family: family.value,
      cubes: cubes.value,
      seed: seed.value || String(Math.floor(Math.random() * 1e6)),
    };
    const warnings = [
      `This puzzle has the seed ${settings.seed}. Enter that number under Open to get it again.`,
    ];
    return load(async (job) => ({
      ...(await ask(job, "generate", "", settings)),
      puzzles: 1,
      warnings,
    }));
  };
  const classics = Object.entries(CLASSICS).map(([name, title]) =>
    button(title, () => load(async (job) => ask(job, "read", await fetchText(`${name}.txt`)))),
  );

  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { "aria-label": "Open a puzzle" },
    html(
      "div",
      { class: "top" },
      html("h2", {}, "Open a puzzle"),
      button("Close", () => dialog.close()),
      message,
      orders,
    ),
    html("h3", {}, "A classic"),
    row(...classics),
    html("h3", {}, "Your own"),
    field("Choose a file", file),
    field("Or paste its text", text),
    row(
      field("Order of the faces", order),
      field("Layout", layout),
      field("Shape", shape),
      numberField,
      button("Read", read, { class: "primary" }),
    ),
    html("h3", {}, "A new one"),
    row(
      field("Kind", family),
      field("Cubes", cubes),
      field("Seed", seed),
      button("Generate", generate, { class: "primary" }),
    ),
  );
  dialog.addEventListener("close", () => dialog.open || cancelJobs("Opening"));
  document.body.append(dialog);
  return () => {
    message.textContent = "";
    forgetNumber();
    dialog.showModal();
  };
}
