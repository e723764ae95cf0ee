// What this browser keeps. Each key has the version of its format, and a new form needs a new one.

import { byId } from "./dom.js";

/** What the browser would not keep lasts as long as this window. @type {Map<string, string>} */
const refused = new Map();

/** Gives null for a key that has nothing. @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(refused.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Tells whether the browser took it. @param {string} key @param {unknown} value Null forgets. */
export function keep(key, value) {
  refused.delete(key);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    if (value !== null) refused.set(key, JSON.stringify(value));
  }
  byId("unkept").hidden = refused.size === 0;
  return !refused.has(key);
}

export function keptKeys() {
  try {
    return [...new Set([...refused.keys(), ...Object.keys(localStorage)])];
  } catch {
    return [...refused.keys()];
  }
}

/** Calls `follow` when another window has changed it. @param {string} key @param {() => void} follow */
export function watch(key, follow) {
  addEventListener("storage", (event) => {
    if (event.key === key && event.newValue && !refused.has(key)) follow();
  });
}
