// Which paint a color gets, where CSS knows its name and the library does not.

/** @import { Color, Puzzle, Reading } from "./types" */
import { html } from "./dom.js";
import { withoutColor } from "./puzzle.js";

/** The library has gentler paints for these than CSS. They are offered in this order. */
export const PLAIN_NAMES =
  "red green blue yellow white orange purple pink brown cyan black gray".split(" ");
/** Hues that step by this many degrees stay far apart. */
const GOLDEN_ANGLE = 137.5;
const HEX_CODE = /^([\da-f]{3}){1,2}$/i;

/** In six hexadecimal digits, if CSS knows it. @param {string} text */
export function cssPaint(text) {
  const pen = html("canvas").getContext("2d");
  if (!pen || /^currentcolor$/i.test(text)) return undefined;
  pen.fillStyle = "transparent";
  pen.fillStyle = text;
  return pen.fillStyle.startsWith("#") ? pen.fillStyle : undefined;
}

/** A file's hex codes have lost their #. @param {string} name @param {boolean} short Whether three digits are one. */
export function paintNamed(name, short = false) {
  if (PLAIN_NAMES.includes(name.toLowerCase())) return undefined;
  const hex = HEX_CODE.test(name) && (short || name.length === 6);
  return cssPaint(hex ? `#${name}` : name.replace(/[ _-]/g, ""));
}

/** The wanted paint, unless a color has it. @param {Color[]} colors @param {string} [wanted] */
export function unusedPaint(colors, wanted) {
  for (let step = 0; !wanted || colors.some(({ paint }) => paint === wanted); ++step)
    wanted = cssPaint(`hsl(${step * GOLDEN_ANGLE} 60% ${35 + (step % 41)}%)`);
  return wanted;
}

/** With the paints, the spare colors and the blank faces that it was saved with. @param {Reading} reading @param {string} name */
export function opened({ puzzle, saved, unfinished }, name) {
  const paints = new Map(saved);
  // Beside other names, 100 and c12 are only names.
  const short = puzzle.colors.every(({ name }) => HEX_CODE.test(name));
  const colors = puzzle.colors.map(({ name, paint }) => ({
    name,
    paint: paints.get(name) ?? paintNamed(name, short) ?? paint,
  }));
  for (const [name, paint] of saved)
    if (!colors.some((color) => color.name === name)) colors.push({ name, paint });
  /** @type {Puzzle} */
  const whole = { ...puzzle, colors, name };
  const blank = colors.findIndex(({ name }) => /^\?+$/.test(name) && !paints.has(name));
  return unfinished && blank >= 0 && colors.length > 1 ? withoutColor(whole, blank) : whole;
}
