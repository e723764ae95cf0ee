// The fields that describe puzzles to generate. All but the seed are kept over a reload.

import { field, html, select } from "./dom.js";
import { keep, recall } from "./kept.js";

export const FAMILIES = {
  planted: "random, with a tower",
  unique: "with exactly one tower",
  "planted-balanced": "hard, with a tower",
  balanced: "hard, and likely without one",
};

/** @param {string} cubes What to call the first choice. */
export function shapeChoices(cubes) {
  /** @type {Record<string, string>} */
  const choices = { "": cubes };
  for (let sides = 3; sides <= 12; ++sides) {
    choices[`prism:${sides}`] = `prisms of ${sides} sides`;
    choices[`prism:${sides} no-flip`] = `prisms of ${sides} sides, never turned over`;
  }
  return select(choices);
}

/** @param {number} value @param {number} max */
export function numberUpTo(value, max) {
  return html("input", { type: "number", min: 1, max, value, required: true });
}

/**
 * @param {string} name Under which they are kept.
 * @param {Record<string, [string, HTMLInputElement | HTMLSelectElement]>} fields Each setting's label and control.
 */
export function recipe(name, fields) {
  const key = `insanity-choices-1\n${name}`;
  const entries = Object.entries(fields);
  const values = () => Object.fromEntries(entries.map(([own, [, { value }]]) => [own, value]));
  const seed = html("input", { type: "number", min: 0, placeholder: "any" });
  for (const [own, [, control]] of entries) control.value = recall(key)?.[own] ?? control.value;
  return {
    fields: [...entries.map(([, pair]) => field(...pair)), field("Seed", seed)],
    /** Nothing if a field is wrong, which the browser then points out. @returns {Record<string, string> | undefined} */
    settings() {
      const controls = [...entries.map(([, [, control]]) => control), seed];
      if (!controls.every((control) => control.reportValidity())) return undefined;
      keep(key, values());
      return { ...values(), seed: seed.value || String(Math.floor(Math.random() * 1e6)) };
    },
  };
}
