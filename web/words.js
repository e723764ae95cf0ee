// Wording that several parts of the page share.

/** @import { Move, Puzzle, Stance } from "./types" */
import { describeTurn } from "./geometry.js";
import { colorAt } from "./puzzle.js";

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
  return text.endsWith(".") ? text : `${capitalized(text)}.`;
}

/** A bare number would be taken for a cube's. @param {string} name */
export function colorName(name) {
  return /^\d+$/.test(name) ? `color ${name}` : name;
}

/** @param {(string | number)[]} items */
export function listOf(items) {
  return new Intl.ListFormat("en-US").format(items.map(String));
}

/**
 * @param {Puzzle} puzzle
 * @param {Stance} stance How the piece stands before the move.
 * @param {Move} move
 */
export function describeMove(puzzle, stance, { cube, turn }) {
  const { shape } = puzzle;
  const name = colorAt(puzzle, cube, stance[turn.from])?.name;
  const place = turn.to === 0 ? "front" : shape.positions[turn.to];
  const effect = turn.flips ? "" : `, so that ${colorName(name ?? "")} goes to the ${place}`;
  const action = describeTurn(shape, turn).label.toLowerCase();
  return `${capitalized(shape.piece)} ${cube + 1}: ${action}${effect}.`;
}
