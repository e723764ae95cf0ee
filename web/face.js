// One face on the screen. It always carries its color's name as well as its paint.

/** @import { Color } from "./types" */
import { html } from "./dom.js";

/** @param {HTMLElement} element @param {Color | null} color */
export function paintFace(element, color) {
  const name = color?.name ?? "?";
  element.classList.add("face");
  element.classList.toggle("blank", !color);
  element.style.setProperty("--paint", color?.paint ?? "");
  element.style.setProperty("--letters", color?.ink ?? "");
  element.style.setProperty("--length", String([...name].length));
  element.title = color?.name ?? "no paint";
  const label = element.querySelector("bdi") ?? element.appendChild(html("bdi"));
  label.textContent = name;
  return element;
}
