// One face on the screen. It always carries its color's name as well as its paint.

/** @import { Color } from "./types" */
import { html } from "./dom.js";

/** Black or white, whichever has more contrast by WCAG's luminance. @param {string} paint */
export function inkOn(paint) {
  const linear = (/** @type {number} */ at) =>
    ((parseInt(paint.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) > 0.179 ? "#000" : "#fff";
}

/** @param {HTMLElement} element @param {Color | null} color */
export function paintFace(element, color) {
  const name = color?.name ?? "?";
  // A long name takes several lines.
  const parts = name.split(/(?<=[_-])/);
  element.classList.add("face");
  element.classList.toggle("blank", !color);
  element.style.setProperty("--paint", color?.paint ?? "");
  element.style.setProperty("--letters", color ? inkOn(color.paint) : "");
  element.style.setProperty("--length", String(Math.max(...parts.map((part) => [...part].length))));
  element.title = color?.name ?? "no paint";
  const label = element.querySelector("bdi") ?? element.appendChild(html("bdi"));
  // Left alone, it needs no new layout.
  if (label.textContent !== name)
    label.replaceChildren(...parts.flatMap((part) => [part, html("wbr")]));
  return element;
}
