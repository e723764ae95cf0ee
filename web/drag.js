// Dragging by mouse, pen or finger.

/**
 * Calls `move` with the way from where the drag began, until it returns true.
 * @param {HTMLElement} element
 * @param {(x: number, y: number) => boolean} move
 * @param {() => void} [begin]
 */
export function onDrag(element, move, begin) {
  element.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0) return;
    begin?.();
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    addEventListener(
      "pointermove",
      (event) => {
        if (move(event.clientX - down.clientX, event.clientY - down.clientY)) dragging.abort();
      },
      options,
    );
    addEventListener("pointerup", () => dragging.abort(), options);
    addEventListener("pointercancel", () => dragging.abort(), options);
  });
}
