// Messages to the user, and the one job that may be running, with its progress.

import { button, byId, html } from "./dom.js";
import { sentence } from "./words.js";

/** A job that ends sooner would only make the bar flash. */
const PATIENCE_MILLISECONDS = 250;

/** @typedef {{ signal: AbortSignal, report: (stage: string, fraction: number | null) => void }} Job */

/** @type {AbortController | undefined} */
let running;

/** @param {string[]} messages None clears the notice. @param {"note" | "error"} kind */
export function notify(messages, kind = "note") {
  const notice = byId("notice");
  notice.className = kind;
  notice.replaceChildren();
  if (messages.length === 0) return;
  const lines = messages.map((message) => html("p", {}, message));
  notice.append(
    html("div", {}, ...lines),
    button("Dismiss", () => notify([])),
  );
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

export function cancelJob() {
  running?.abort();
}

/**
 * Cancels the last job and runs this one. Gives nothing if it is canceled or fails.
 * @template T
 * @param {string} title
 * @param {(job: Job) => Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function runJob(title, work) {
  cancelJob();
  const controller = new AbortController();
  running = controller;
  const stage = html("span", {}, `${title}…`);
  const bar = html("progress", { "aria-label": title });
  const line = html(
    "div",
    {},
    stage,
    bar,
    button("Cancel", () => controller.abort()),
  );
  const timer = setTimeout(() => byId("job").append(line), PATIENCE_MILLISECONDS);
  /** @type {Job["report"]} */
  const report = (words, fraction) => {
    stage.textContent = `${title}: ${words}…`;
    if (fraction === null) bar.removeAttribute("value");
    else bar.value = fraction;
  };
  if (byId("notice").className === "error") notify([]);
  try {
    const result = await work({ signal: controller.signal, report });
    return controller.signal.aborted ? undefined : result;
  } catch (error) {
    if (!controller.signal.aborted) notify([sentence(messageOf(error))], "error");
    return undefined;
  } finally {
    clearTimeout(timer);
    line.remove();
  }
}
