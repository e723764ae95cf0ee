// Files that the library writes and the browser saves.

/** @import { Puzzle } from "./types" */
import { ask } from "./api.js";
import { html } from "./dom.js";
import { runAside } from "./notices.js";
import { textOf } from "./puzzle.js";

const FILE_NAMES = {
  puzzle: "puzzle.txt",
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
 * @param {Puzzle} puzzle
 * @param {keyof FILE_NAMES} kind
 * @param {Record<string, string>} settings
 */
export async function download(puzzle, kind, settings = {}) {
  const answer = await runAside("Writing", (job) =>
    ask(job, "file", textOf(puzzle), { kind, ...settings }),
  );
  if (answer) save(FILE_NAMES[kind], answer.texts[0]);
  return answer?.texts ?? [];
}
