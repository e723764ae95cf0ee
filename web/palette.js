// The colors of the puzzle: choosing the brush, and adding, changing and removing colors.

/** @import { Puzzle } from "./types" */
/** @import { Store } from "./store" */
import { ask } from "./api.js";
import { button, field, html, row } from "./dom.js";
import { paintFace } from "./face.js";
import { notify, runJob } from "./notices.js";
import { cssPaint, paintNamed, PLAIN_NAMES, unusedPaint } from "./paints.js";
import { withoutColor } from "./puzzle.js";
import { edit } from "./shelf.js";
import { countOf } from "./words.js";

/** As a file has it: with no blank, and a hex code in six digits without its #. @param {string} typed */
function spelled(typed) {
  const hex = typed.startsWith("#") && cssPaint(typed);
  return hex ? hex.slice(1) : typed.replace(/\s+/g, "_");
}

/** @param {string[]} names */
function freeName(names) {
  const taken = names.map((name) => name.toLowerCase());
  const numbered = taken.every((name) => /^\d+$/.test(name));
  const plain = PLAIN_NAMES.find((name) => !taken.includes(name) && !taken.includes(name[0]));
  if (plain && !numbered)
    return names.every((name) => /^[A-Z]$/.test(name)) ? plain[0].toUpperCase() : plain;
  let number = 1;
  while (taken.includes(String(number))) ++number;
  return String(number);
}

export class Palette {
  /** An index into the puzzle's colors. */
  brush = 0;
  #store;
  #swatches = html("div", { class: "swatches", role: "radiogroup", "aria-label": "Brush" });
  #name = html("input", { type: "text", autocomplete: "off", autocapitalize: "off" });
  #paint = html("input", { type: "color" });
  /** The paint that the user has picked, for the next color that they add or change. */
  #picked = "";
  /** @type {Puzzle["colors"] | undefined} */ #listed;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    const remove = () => edit(store, withoutColor(store.work.puzzle, this.brush));
    this.remove = button("Remove", remove, { "aria-label": "Remove color" });
    this.#paint.addEventListener("input", () => (this.#picked = this.#paint.value));
    this.#name.addEventListener("input", () => this.#showPaint());
    const form = html(
      "form",
      {},
      html(
        "div",
        { class: "names" },
        field("Name of a color", this.#name),
        field("Paint", this.#paint),
      ),
      row(
        html("button", {}, "Add color"),
        button("Change", () => this.#enter(this.brush), { "aria-label": "Change color" }),
        this.remove,
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enter(store.work.puzzle.colors.length);
    });
    const more = html(
      "details",
      { open: matchMedia("(min-width: 50rem) and (min-height: 30rem)").matches },
      html("summary", {}, "Edit the colors"),
      form,
    );
    // The swatches are on the side that grows, so that the buttons stay put as colors come and go.
    this.element = html("div", { class: "palette" }, more, this.#swatches);
  }

  /** @param {number} color */
  choose(color) {
    this.brush = color;
    this.#swatches.querySelectorAll("input")[color].checked = true;
    this.#showPaint();
  }

  render() {
    const { colors, cubes } = this.#store.work.puzzle;
    if (this.#listed !== colors) {
      this.#listed = colors;
      this.#swatches.replaceChildren(
        ...colors.map((color, index) => {
          const input = html("input", { type: "radio", name: "brush", "aria-label": color.name });
          input.addEventListener("change", () => this.choose(index));
          return html("label", {}, input, paintFace(html("span"), color), html("small"));
        }),
      );
    }
    const faces = cubes.flat();
    this.#swatches.querySelectorAll("small").forEach((count, color) => {
      count.textContent = countOf(faces.filter((face) => face === color).length, "face");
    });
    this.#name.placeholder = freeName(this.#names());
    this.remove.disabled = colors.length === 1;
    this.choose(Math.min(this.brush, colors.length - 1));
  }

  #names() {
    return this.#store.work.puzzle.colors.map(({ name }) => name);
  }

  #showPaint() {
    const named = paintNamed(spelled(this.#name.value.trim()));
    this.#paint.value = this.#picked || (named ?? this.#store.work.puzzle.colors[this.brush].paint);
  }

  /** Gives the name and the paint to a color, or to a new one after the last. @param {number} index */
  async #enter(index) {
    const { shape, colors } = this.#store.work.puzzle;
    const old = colors.at(index);
    const name = spelled(this.#name.value.trim()) || (old?.name ?? this.#name.placeholder);
    if (name === old?.name && !this.#picked)
      return notify(["Type a new name or pick a paint for the chosen color first."], "error");
    const stock = await runJob("Checking the name", async (job) => {
      if (name.includes("#"))
        throw new Error("a name cannot have a #, unless it is a hex code such as #ff8800");
      if (name !== old?.name && this.#names().includes(name))
        throw new Error(`there is already a color named ${name}; choose another name`);
      // The library knows which names a file can hold, and the paints of names such as R.
      const line = shape.positions.map(() => name).join(" ");
      const settings = { name: "the name" };
      const answer = await ask(job, "read", `${shape.header}\n${line} # a cube`, settings);
      return "puzzle" in answer ? answer.puzzle.colors[0].paint : undefined;
    });
    if (!stock || colors !== this.#store.work.puzzle.colors) return;
    const plain = PLAIN_NAMES.includes(name.toLowerCase()) ? stock : old?.paint;
    const paint = this.#picked || (paintNamed(name) ?? plain ?? unusedPaint(colors, stock));
    this.#name.value = this.#picked = "";
    this.brush = index;
    edit(this.#store, { colors: colors.toSpliced(index, 1, { name, paint }) });
  }
}
