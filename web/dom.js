// Building elements. Strings only ever become text nodes and attribute values, never markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} text
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(text, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

/** @param {Record<string, string>} choices The text for each value. */
export function select(choices) {
  const options = Object.entries(choices).map(([value, text]) => html("option", { value }, text));
  return html("select", {}, ...options);
}

/** @param {string} text @param {HTMLElement} control */
export function field(text, control) {
  return html("label", { class: "field" }, html("span", {}, text), control);
}

/** @param {(Node | string)[]} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/** A dialog whose title and `messages` stay in sight as it scrolls. @param {string} title @param {Node[]} messages @param {Node[]} children */
export function dialog(title, messages, ...children) {
  const close = button("Close", () => element.close());
  const top = html("div", { class: "top" }, html("h2", {}, title), close, ...messages);
  /** @type {HTMLDialogElement} */
  const element = html("dialog", { "aria-label": title }, top, ...children);
  return document.body.appendChild(element);
}

/** What the user is working on. @type {Element | undefined} */
let watched;

/** Keeps it clear of the controls and the messages, also when those grow. @param {Element} element */
export function reveal(element) {
  watched = element;
  for (const [name, bar] of [
    ["--dock", ".controls"],
    ["--messages", ".messages"],
  ]) {
    const height = document.querySelector(bar)?.getBoundingClientRect().height ?? 0;
    document.documentElement.style.setProperty(name, `${height}px`);
  }
  element.scrollIntoView({ block: "nearest" });
}

addEventListener(
  "click",
  ({ target }) => {
    if (target instanceof Element && target.matches("#panel *:not(.controls, .controls *)"))
      watched = target.closest(".level, .net, button") ?? watched;
  },
  true,
);

/** The bars on the lower edge. What has been scrolled out of sight stays there. */
export const bars = new ResizeObserver(() => {
  const { top = 0, bottom = 0 } = watched?.getBoundingClientRect() ?? {};
  reveal(watched && bottom > 0 && top < innerHeight ? watched : html("div"));
});

/** The controls of a tab. On a phone they rest on the lower edge, and all else keeps clear of them. @param {(Node | string)[]} children */
export function dock(...children) {
  const element = html("div", { class: "card controls" }, ...children);
  bars.observe(element);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no ${id}.`);
  return element;
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
