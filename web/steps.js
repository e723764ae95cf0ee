// The graph method as a list of steps: what each says, and how it shows each edge.

/** @import { Explanation, Puzzle } from "./types" */
import { colorAt } from "./puzzle.js";
import { colorName, countOf, sentence } from "./words.js";

/**
 * @typedef {"absent" | "plain" | "faint" | "first" | "second"} Role
 * @typedef {object} Step
 * @property {string} stage
 * @property {string} text
 * @property {(cube: number, pair: number) => Role} role
 * @property {number} [edge] The one to light.
 * @property {number[]} [factors] Indexes of those that the graphs show.
 * @property {boolean} [directed]
 * @property {Step["role"]} [beside] For a second graph, in place of the nets.
 * @property {boolean} [built] Whether the tower stands in place of the nets.
 */

const PAIR_NAMES = ["front and back", "left and right", "top and bottom"];

/** @param {Puzzle} puzzle @returns {Step[]} */
function edgeSteps(puzzle) {
  const stage = "Edges";
  const steps = puzzle.cubes.flatMap((_, cube) =>
    PAIR_NAMES.map((names, pair) => {
      const [a, b] = [0, 1].map((end) =>
        colorName(colorAt(puzzle, cube, 2 * pair + end)?.name ?? ""),
      );
      const edge = 3 * cube + pair;
      const result = a === b ? `a loop at ${a}` : `an edge from ${a} to ${b}`;
      /** @type {Step["role"]} */
      const role = (other, otherPair) => (3 * other + otherPair <= edge ? "plain" : "absent");
      return {
        stage,
        edge,
        role,
        text: `The ${names} of cube ${cube + 1} are ${a} and ${b}, which gives ${result}.`,
      };
    }),
  );
  const text =
    "Each color is a vertex. Each pair of opposite faces will be an edge, marked with its cube's number.";
  return [{ stage, text, role: () => "absent" }, ...steps];
}

/** @param {number[]} factor @returns {Step["role"]} */
function marking(factor) {
  return (cube, pair) => (factor[cube] === pair + 1 ? "first" : "faint");
}

/** @param {Explanation} method @returns {Step[]} */
function factorSteps({ factors, factor_pairs: pairs, all_factors: all, most_shown: most }) {
  const stage = "Factors";
  const tally = all
    ? `This graph has ${countOf(factors.length, "factor")}.`
    : `The search listed ${factors.length}, and there may be more.`;
  const shown = [...factors.keys()].filter(
    (index) => index < most || pairs[0]?.includes(index + 1),
  );
  const cut = shown.length < factors.length ? ` The next steps show ${shown.length} of them.` : "";
  const text = `Two opposite sides of a tower take one edge of every cube, and touch no color more than twice. A loop touches its color twice. Such a set is a factor. ${tally}${cut}`;
  const steps = shown.map((index) => ({
    stage,
    text: `Factor ${index + 1} has one edge of every cube, and at most two ends at each color.`,
    role: marking(factors[index]),
    factors: [index],
  }));
  return [{ stage, text, role: () => "plain" }, ...steps];
}

/** @param {Explanation} method @returns {Step[]} */
function towerSteps(method) {
  const stage = "Tower";
  const need =
    "A tower needs two factors that share no edge: one for front and back, and one for left and right.";
  if (method.status !== "solved") {
    const clashes = method.clashes.map(({ factors: [first, second], cube, words }) => ({
      stage,
      text: `${sentence(words)} A pair of faces cannot be in two places, so no two of these make a tower.`,
      factors: [first, second],
      edge: 3 * (cube - 1) + method.factors[first][cube - 1] - 1,
      role: marking(method.factors[first]),
      beside: marking(method.factors[second]),
    }));
    const few = method.all_factors && method.factors.length < 2;
    const lack = few ? "the graph does not have two factors" : "any two factors share an edge";
    const verdict =
      method.status === "unsolvable"
        ? `There is no tower, since ${lack}. The Solve tab has the details, and shows what to repaint.`
        : "No two such factors were found in time. Try a smaller puzzle.";
    return [
      { stage, text: need, role: () => "plain" },
      ...clashes,
      { ...clashes.at(-1), stage, text: verdict, role: clashes.at(-1)?.role ?? (() => "plain") },
    ];
  }
  /** @param {Role[]} roles For each factor. @returns {Step["role"]} */
  const showing = (roles) => (cube, pair) =>
    roles[method.near_faces[cube].findIndex((face) => face >> 1 === pair)] ?? "faint";
  const [first, second] = method.factor_pairs[0];
  return [
    {
      stage,
      text: `${need} Factors ${first} (solid) and ${second} (dashed) will do.`,
      role: showing(["first", "second"]),
    },
    {
      stage,
      directed: true,
      role: showing(["first"]),
      text: "Walk along the solid factor in one direction. Turn each cube so that its arrow runs from front to back. No color is left twice or entered twice, so neither side has a repeat.",
    },
    {
      stage,
      directed: true,
      role: showing(["faint", "second"]),
      text: "Walk along the dashed factor too. Roll each cube, keeping its front, until this arrow runs from left to right.",
    },
    {
      stage,
      directed: true,
      built: true,
      role: showing(["first", "second"]),
      text: "That is the tower. Each solid arrow runs from a cube's front to its back, and each dashed one from its left to its right.",
    },
  ];
}

/** @param {Puzzle} puzzle @param {Explanation} method */
export function stepsOf(puzzle, method) {
  return [...edgeSteps(puzzle), ...factorSteps(method), ...towerSteps(method)];
}
