// The second half of a double tap was aimed at what the first half hit.

/** As browsers tell a double tap, or a little more. */
const DOUBLE = { milliseconds: 500, pixels: 24 };

/** Drops it if something else has moved under the finger, or on a button that is not marked `data-again`. */
export function guardDoubleTaps() {
  /** @type {{ event: MouseEvent, control: Element | null } | undefined} */
  let last;
  const guard = (/** @type {MouseEvent} */ event) => {
    // Keys, scripts and labels make clicks too.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const control = event.target.closest("button, label, summary, input, select");
    const gap =
      last && Math.hypot(event.x - last.event.x, event.y - last.event.y) < DOUBLE.pixels
        ? event.timeStamp - last.event.timeStamp
        : Infinity;
    const counted = event.detail > 1 || ("pointerType" in event && event.pointerType === "touch");
    const double = counted && gap < DOUBLE.milliseconds;
    // Not every browser counts a click on another element as the second.
    const unmeant =
      control && last?.control?.contains(control)
        ? double && control.matches("button:not([data-again])")
        : double || gap < DOUBLE.milliseconds / 2;
    if (unmeant) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { event, control };
    }
  };
  addEventListener("click", guard, true);
  for (const type of ["keydown", "input"]) addEventListener(type, () => (last = undefined), true);
}
