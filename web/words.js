// Wording that several parts of the page share.

/** @import { Move, Puzzle, Shape, Stance } from "./types" */
import { describeTurn, turned } from "./geometry.js";
import { colorAt, firstUnpainted } from "./puzzle.js";

/** @param {number} count @param {string} noun */
export function countOf(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The library's messages start in lower case and have no period. @param {string} text */
export function sentence(text) {
  return capitalized(/[.?!]$|\n/.test(text) ? text : `${text}.`);
}

/** A bare number would be taken for a cube's. @param {string} name */
export function colorName(name) {
  return /^\d+$/.test(name) ? `color ${name}` : name;
}

/** @param {(string | number)[]} items */
export function listOf(items) {
  return new Intl.ListFormat("en-US").format(items.map(String));
}

/** As the board heads its columns. @param {Shape} shape @param {number} position */
export function placeName(shape, position) {
  return shape.positions[position].replace("side", "side ");
}

/**
 * @param {Puzzle} puzzle
 * @param {Stance} stance How the piece stands before the move.
 * @param {Move} move
 */
export function describeMove(puzzle, stance, { cube, turn }) {
  const { shape } = puzzle;
  const after = turned(shape, stance, turn);
  const nameOf = (/** @type {number} */ face) => colorAt(puzzle, cube, face)?.name ?? "";
  // Only a place whose color changes tells whether the turn was made.
  const place = [turn.to, ...after.keys()].find((at) => nameOf(after[at]) !== nameOf(stance[at]));
  const article = shape.piece === "cube" ? "the " : "";
  const effect =
    place === undefined
      ? ""
      : `, so that ${colorName(nameOf(after[place]))} goes to ${article}${placeName(shape, place)}`;
  const action = describeTurn(shape, turn).label.toLowerCase();
  return `${capitalized(shape.piece)} ${cube + 1}: ${action}${effect}.`;
}

/** @param {Puzzle} puzzle */
export function describePuzzle(puzzle) {
  const { shape, cubes } = puzzle;
  const used = new Set(cubes.flat().filter((color) => color !== null)).size;
  const size = `${countOf(cubes.length, shape.piece)} in ${countOf(used, "color")}.`;
  const unpainted = firstUnpainted(puzzle);
  if (unpainted >= 0)
    return `${size} ${capitalized(shape.piece)} ${unpainted + 1} needs more paint.`;
  return used < cubes.length ? `${size} A tower needs as many colors as ${shape.piece}s.` : size;
}
