// What can be read off a puzzle and a position at a glance. There is no search here.

/** @import { Color, Puzzle, Stance, Work } from "./types" */
import { asWritten } from "./geometry.js";

/** @param {Puzzle} puzzle @param {number} cube @param {number} face @returns {Color | null} */
export function colorAt(puzzle, cube, face) {
  const color = puzzle.cubes[cube][face];
  return color === null ? null : puzzle.colors[color];
}

/** @param {Puzzle} puzzle @returns {Work} */
export function freshWork(puzzle, stances = puzzle.cubes.map(() => asWritten(puzzle.shape))) {
  return { puzzle, stances, start: stances, moves: 0 };
}

/** Equal for puzzles that differ at most in their paints and unused colors. @param {Puzzle} puzzle */
export function keyOf({ shape, colors, cubes }) {
  const names = cubes.flat().map((color) => (color === null ? "" : colors[color].name));
  return [shape.header, ...names].join(" ");
}

/** @param {Puzzle} puzzle @returns {Puzzle} */
export function washed(puzzle) {
  return { ...puzzle, cubes: puzzle.cubes.map((faces) => faces.map(() => null)) };
}

/** Its faces are left without paint. @param {Puzzle} puzzle @param {number} gone @returns {Puzzle} */
export function withoutColor(puzzle, gone) {
  const cubes = puzzle.cubes.map((faces) =>
    faces.map((color) => (color === null || color === gone ? null : color - Number(color > gone))),
  );
  return { ...puzzle, colors: puzzle.colors.toSpliced(gone, 1), cubes };
}

/** The first cube that has a face without paint, or -1. @param {Puzzle} puzzle */
export function firstUnpainted(puzzle) {
  return puzzle.cubes.findIndex((faces) => faces.includes(null));
}

/** For each cube and position, whether another cube has that color on that side. @param {Work} work */
export function findRepeats({ puzzle, stances }) {
  const shown = stances.map((stance, cube) => stance.map((face) => puzzle.cubes[cube][face]));
  return shown.map((colors, cube) =>
    colors.map(
      (color, position) =>
        color !== null &&
        puzzle.shape.sides.includes(position) &&
        shown.some((others, other) => other !== cube && others[position] === color),
    ),
  );
}

/**
 * The plain format, as the pieces stand or else as they are written.
 * @param {Puzzle} puzzle
 * @param {Stance[]} stances
 * @param {string} blank What stands for a face without paint, which is otherwise an error.
 */
export function textOf(puzzle, stances = freshWork(puzzle).stances, blank = "") {
  const unpainted = firstUnpainted(puzzle);
  if (unpainted >= 0 && !blank) {
    throw new Error(
      `${puzzle.shape.piece} ${unpainted + 1} has a face without paint; go to the Paint tab, and paint it first`,
    );
  }
  // The remark keeps a cube whose colors spell the header from being read as one.
  const lines = stances.map(
    (stance, cube) =>
      `${stance.map((face) => colorAt(puzzle, cube, face)?.name ?? blank).join(" ")} # a cube`,
  );
  return [puzzle.shape.header, ...lines, ""].join("\n");
}

/** The plain format with the comments of docs/formats.md, which keep all of the work. @param {Puzzle} puzzle */
export function fileOf(puzzle) {
  let blank = "?";
  while (puzzle.colors.some(({ name }) => name === blank)) blank += "?";
  const remarks = puzzle.colors.map(({ name, paint }) => `paint ${name} ${paint.slice(1)}`);
  if (firstUnpainted(puzzle) >= 0) remarks.push(`unfinished where a face is ${blank}`);
  const lines = remarks.map((remark) => `# workbench-1 ${remark}\n`);
  return textOf(puzzle, undefined, blank) + lines.join("");
}
