// The colors of the puzzle: choosing the brush, and adding, renaming and removing colors.

/** @import { Puzzle } from "./types" */
/** @import { Store } from "./store" */
import { ask } from "./api.js";
import { button, field, html, row } from "./dom.js";
import { paintFace } from "./face.js";
import { notify, runJob } from "./notices.js";
import { countOf } from "./words.js";

/** Offered in this order for a color that is given no name. */
const PLAIN_NAMES = [
  "red",
  "green",
  "blue",
  "yellow",
  "white",
  "orange",
  "purple",
  "pink",
  "brown",
  "cyan",
  "black",
  "gray",
];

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
  /** @type {Puzzle["colors"] | undefined} */ #listed;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.remove = button("Remove", () => this.#remove(), { "aria-label": "Remove color" });
    const form = html(
      "form",
      {},
      field("Name of a color", this.#name),
      row(
        html("button", {}, "Add color"),
        button("Rename", () => this.#rename()),
        this.remove,
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#add();
    });
    const more = html(
      "details",
      { open: matchMedia("(min-width: 50rem)").matches },
      html("summary", {}, "Edit the colors"),
      form,
    );
    this.element = html("div", { class: "palette" }, this.#swatches, more);
  }

  /** @param {number} color */
  choose(color) {
    this.brush = color;
    this.#swatches.querySelectorAll("input")[color].checked = true;
  }

  render() {
    const { colors, cubes } = this.#store.work.puzzle;
    if (this.#listed !== colors) {
      this.#listed = colors;
      this.#swatches.replaceChildren(
        ...colors.map((color, index) => {
          const input = html("input", { type: "radio", name: "brush", "aria-label": color.name });
          input.addEventListener("change", () => (this.brush = index));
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

  async #add() {
    const names = [...this.#names(), this.#name.value.trim() || this.#name.placeholder];
    if (await this.#replace(names, (color) => color)) this.choose(names.length - 1);
  }

  #rename() {
    const names = this.#names();
    names[this.brush] = this.#name.value.trim();
    if (names[this.brush]) this.#replace(names, (color) => color);
    else notify(["Type the new name of the chosen color first."], "error");
  }

  /** Its faces are left without paint. */
  #remove() {
    const gone = this.brush;
    const names = this.#names().filter((_, color) => color !== gone);
    return this.#replace(names, (color) => (color === gone ? null : color - Number(color > gone)));
  }

  /**
   * The library checks the names and gives them their paints.
   * @param {string[]} names
   * @param {(color: number) => number | null} renumber
   */
  async #replace(names, renumber) {
    const answer = await runJob("Mixing paint", (job) =>
      ask(job, "paints", `${names.join("\n")}\n`),
    );
    if (!answer) return false;
    // Cube k of the answer is painted all over in name k.
    const colors = answer.puzzle.cubes.map(([color]) => answer.puzzle.colors[color ?? 0]);
    const { work } = this.#store;
    const cubes = work.puzzle.cubes.map((faces) =>
      faces.map((color) => (color === null ? null : renumber(color))),
    );
    this.#name.value = "";
    this.#store.commit({ ...work, puzzle: { ...work.puzzle, colors, cubes } });
    return true;
  }
}
