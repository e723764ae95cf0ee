// Questions to the server, which has all the answers.

/** @import { Answers, Plan, Work } from "./types" */
/** @import { Job } from "./notices" */
import { textOf } from "./puzzle.js";

const GONE = "the workbench does not answer; is `insanity serve` still running?";

/**
 * The server sends lines of progress, and then one with the answer or an error.
 * @template {keyof Answers} Name
 * @param {Job} job
 * @param {Name} name
 * @param {string | Blob} body
 * @param {Record<string, string>} settings
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(job, name, body, settings = {}) {
  const request = { method: "POST", body: new Blob([body]), signal: job.signal };
  const response = await fetch(`api/${name}?${new URLSearchParams(settings)}`, request).catch(
    () => null,
  );
  const reader = response?.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ""; ;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) throw new Error(GONE);
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines) {
      const { answer, error, stage, fraction } = JSON.parse(line);
      if (error) throw new Error(error);
      if (answer) return answer;
      job.report(stage, fraction);
    }
  }
}

/** @param {Job} job @param {Work} work @returns {Promise<Plan>} */
export async function askPlan(job, { puzzle, stances }) {
  const { status, reason, turns, fewest } = await ask(job, "moves", textOf(puzzle, stances));
  const { positions } = puzzle.shape;
  const moves = turns.map(({ cube, from, to, flips }) => ({
    cube: cube - 1,
    turn: { from: positions.indexOf(from), to: positions.indexOf(to), flips },
  }));
  return { status, reason, moves, fewest: fewest ?? false };
}
