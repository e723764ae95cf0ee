// Messages to the user, and the jobs that are running, with their progress.

import { bars, button, byId, html } from "./dom.js";
import { sentence } from "./words.js";

/** A job that ends sooner would only make the bar flash. */
const PATIENCE_MILLISECONDS = 250;

/** @typedef {{ signal: AbortSignal, report: (fraction: number | null) => void }} Job */

/** Those that answer something about the present puzzle, by their titles. @type {Map<string, AbortController>} */
const running = new Map();

bars.observe(byId("messages"));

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

/** @param {string} [title] Without one, all are canceled. */
export function cancelJobs(title) {
  for (const [name, controller] of running) if ((title ?? name) === name) controller.abort();
}

/**
 * Runs a job about the present puzzle, in place of any with the same title.
 * @template T
 * @param {string} title
 * @param {(job: Job) => Promise<T>} work
 */
export function runJob(title, work) {
  cancelJobs(title);
  const controller = new AbortController();
  running.set(title, controller);
  return runAside(title, work, controller);
}

/**
 * Runs a job that only its Cancel button stops. Gives nothing if it is canceled or fails.
 * @template T
 * @param {string} title
 * @param {(job: Job) => Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function runAside(title, work, controller = new AbortController()) {
  const origin = document.activeElement;
  const bar = html("progress", { "aria-label": title });
  const line = html(
    "div",
    {},
    html("span", {}, `${title}…`),
    bar,
    button("Cancel", () => controller.abort()),
  );
  const timer = setTimeout(() => byId("job").append(line), PATIENCE_MILLISECONDS);
  /** @type {Job["report"]} */
  const report = (fraction) => {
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
    if (line.contains(document.activeElement) && origin instanceof HTMLElement) origin.focus();
    line.remove();
  }
}
