// Files that the library writes and the browser saves.

/** @import { Work } from "./types" */
import { ask } from "./api.js";
import { html } from "./dom.js";
import { runAside } from "./notices.js";
import { fileOf, textOf } from "./puzzle.js";

const FILE_NAMES = {
  dimacs: "puzzle.cnf",
  nets: "nets.svg",
  worksheet: "worksheet.html",
  page: "puzzle.html",
};
/** A browser has begun to save a file well within this time. */
const SAVING_MILLISECONDS = 60000;

/** @param {string} name @param {string} text */
export function save(name, text) {
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), SAVING_MILLISECONDS);
}

/**
 * Saves the first page, and gives them all. Browsers refuse many downloads from one click.
 * A handout has the pieces as they stand, in their own paints.
 * @param {Work} work
 * @param {keyof FILE_NAMES} kind
 * @param {Record<string, string>} settings
 */
export async function download({ puzzle, stances }, kind, settings = {}) {
  const answer = await runAside("Writing", (job) => {
    const standing = textOf(puzzle, stances).replace(puzzle.shape.header, "# Puzzle 2");
    return ask(job, "file", fileOf(puzzle) + standing, { kind, ...settings });
  });
  if (answer) save(FILE_NAMES[kind], answer.texts[0]);
  return answer?.texts ?? [];
}
