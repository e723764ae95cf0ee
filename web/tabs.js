// The tabs. The open one is in the address, so a reload and the Back button keep it.

/** @import { Motion, Panel } from "./types" */
import { button, byId } from "./dom.js";
import { notify } from "./notices.js";

/**
 * Gives the function that renders the open tab.
 * @param {{ id: string, title: string, panel: Panel }[]} tabs
 * @param {string} first The one to open if the address names none.
 */
export function showTabs(tabs, first) {
  let open = tabs[0];
  const buttons = tabs.map(({ id, title }, index) => {
    const element = button(title, () => (location.hash = id), {
      role: "tab",
      id: `tab-${id}`,
      "aria-controls": "panel",
    });
    element.addEventListener("keydown", (event) => {
      const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
      if (step === 0) return;
      const neighbor = buttons[(index + step + tabs.length) % tabs.length];
      neighbor.focus();
      neighbor.click();
    });
    return element;
  });
  function follow() {
    open.panel.leave?.();
    notify([]);
    open = tabs.find(({ id }) => `#${id}` === (location.hash || `#${first}`)) ?? tabs[0];
    buttons.forEach((element, index) => {
      element.ariaSelected = String(tabs[index] === open);
      element.tabIndex = tabs[index] === open ? 0 : -1;
    });
    byId("panel").setAttribute("aria-labelledby", `tab-${open.id}`);
    byId("panel").replaceChildren(open.panel.element);
    open.panel.render();
  }
  byId("tabs").append(...buttons);
  addEventListener("hashchange", follow);
  follow();
  return (/** @type {Motion | undefined} */ motion) => {
    const focused = document.activeElement;
    open.panel.render(motion);
    if (!focused?.checkVisibility()) byId("panel").focus({ preventScroll: true });
  };
}
