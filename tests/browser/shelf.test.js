// The user's puzzles stay until they are deleted, and a saved file has all of the work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { file, HEADER, insanity, PARKER, refusal, workbench } from "./support.js";

/** @import { User } from "./support.js" */

const MINE = insanity("generate --cubes 5 --seed 3");

/** @param {User} user @param {RegExp} name */
async function goBackTo(user, name) {
  await user.click("Puzzles");
  await user.page.getByRole("button", { name }).first().click();
}

/** The puzzles that the list leads to, as they are written. @param {User} user */
async function listed(user) {
  const texts = [];
  for (let index = 0; ; ++index) {
    await user.click("Puzzles");
    const choices = user.page.locator(".shelf li > :first-child");
    const last = index + 1 === (await choices.count());
    await choices.nth(index).press("Enter");
    texts.push(await user.save());
    if (last) return texts;
  }
}

/** @param {User} user @param {string} color @param {number} face */
async function paint(user, color, face) {
  await user.page.getByRole("radio", { name: color, exact: true }).check();
  await user.page.locator(".net button").nth(face).press("Enter");
}

test("no turn, undo or opening drops a puzzle, and only Delete does", async (t) => {
  const user = await workbench(t);
  await user.paste(MINE);
  await user.opened();
  await user.click("Undo", "Tip up");
  await user.tab("Paint");
  // A slip that is painted over leaves no puzzle of its own.
  await paint(user, "G", 0);
  await paint(user, "G", 3);
  await user.click("Undo");
  await paint(user, "G", 1);
  const painted = PARKER.replace("B Y R", "G G R");
  await user.click("Clear all paint");
  await user.paste(insanity("generate --cubes 100"));
  await user.opened();
  await user.tab("Solve");
  await user.click("Solve from here");
  await user.button("Next turn").evaluate((/** @type {HTMLElement} */ next) => {
    for (let turn = 0; turn < 50; ++turn) next.click();
  });
  await user.page.reload();
  await user.sees("Turn 51 comes next");
  await user.button("Undo").evaluate((/** @type {HTMLElement} */ undo) => {
    while (document.querySelectorAll(".level").length > 4) undo.click();
    undo.click();
  });
  assert.equal(await user.save(), painted);
  assert.deepEqual(await listed(user), [insanity("generate --cubes 100"), painted, MINE, PARKER]);

  await user.click("Puzzles");
  for (const name of ["Delete", "Delete", "Restore"])
    await user.button(name).first().press("Enter");
  await user.page.reload();
  assert.equal((await listed(user)).length, 3);
});

test("work and a solution in the second stored format open whole", async (t) => {
  const user = await workbench(t);
  const { puzzle } = await user.page.evaluate(async () => (await fetch("api/start")).json());
  const written = Array(4).fill([0, 1, 2, 3, 4, 5]);
  const pasted = { ...puzzle, cubes: puzzle.cubes.toReversed() };
  const half = { ...pasted, cubes: pasted.cubes.with(0, [0, null, 1, 1, 1, 1]) };
  const steps = [1, 2, 0].map((own) => [own, written, 0]);
  steps.push([0, written.with(0, [3, 2, 0, 1, 4, 5]), 1]);
  const moves = [{ cube: 0, turn: { from: 0, to: 2 } }];
  // A tower that is wrong shows that it is the stored one.
  const looks = { all: false, towers: [] };
  const solution = { status: "solved", reason: "", moves, fewest: true, start: written, looks };
  await user.page.evaluate(
    (items) => Object.entries(items).forEach(([key, value]) => localStorage.setItem(key, value)),
    {
      [`insanity-work-2\n${PARKER.replace(/([A-Z])\n/g, "$1 # a cube\n")}`]: JSON.stringify({
        puzzles: [puzzle, pasted, half],
        steps,
        at: 2,
      }),
      "insanity-solution-1": JSON.stringify([[PARKER.trim().replace(/\n/g, " "), solution]]),
    },
  );
  await user.page.reload();
  await user.tab("Solve");
  await user.sees("It takes 1 move, and no fewer");
  await user.click("Redo");
  await user.page.locator(".turns .done").waitFor();
  await user.click("Undo", "Undo");
  assert.match(await user.position(), /B \? G G G G/);
  await user.click("Undo", "Puzzles");
  assert.equal(await user.page.locator(".shelf li").count(), 3);
  await user.click("Close");
  await goBackTo(user, /needs more paint/);
  assert.match(await user.position(), /B \? G G G G/);
});

test("a saved file keeps paints, spare colors and blank faces", async (t) => {
  const user = await workbench(t, `${HEADER}\nfront ? R R R R\n`);
  await user.tab("Paint");
  await user.addColor("spare", "#123456");
  await user.page.getByRole("radio", { name: "R", exact: true }).check();
  await user.page.locator("[type=color]").fill("#abcdef");
  await user.click("Change color");
  await user.page.locator(".swatches [style*=abcdef]").waitFor();
  const [whole, wholeText] = [await user.painted(), await user.download("Save")];
  await user.click("Add a cube");
  await paint(user, "spare", 7);
  const [half, halfText] = [await user.painted(), await user.download("Save")];

  assert.match(insanity("solve -", wholeText), /^solved/);
  for (const kind of ["nets", "page", "worksheet"])
    assert.match(insanity(`draw ${kind} -`, wholeText), /#abcdef/);
  assert.match(refusal("solve -", halfText), /some faces have no paint yet/);
  const other = await workbench(t, wholeText);
  await other.tab("Paint");
  assert.deepEqual(await other.painted(), whole);
  await other.click("Open…");
  const crlf = halfText.replaceAll("\n", "\r\n");
  await other.page.getByLabel("Choose a file").setInputFiles(file("half.txt", crlf));
  await other.opened();
  assert.deepEqual(await other.painted(), half);
  await other.sees("Cube 2 needs more paint");
});

test("a name or a hex code brings its paint, typed or read", async (t) => {
  const user = await workbench(t);
  await user.paste(`${HEADER.replaceAll(" ", ",")}\n#ff0000,crimson,c12,#00ff00,red,Sky Blue`);
  await user.opened();
  await user.tab("Paint");
  await user.addColor("Indigo");
  await user.addColor("#123", undefined, "112233");
  const { c12: number, ...paints } = (await user.painted()).paints;
  assert.notEqual(number, "#cc1122");
  assert.deepEqual(paints, {
    ff0000: "#ff0000",
    crimson: "#dc143c",
    "00ff00": "#00ff00",
    red: "#d62728",
    Sky_Blue: "#87ceeb",
    Indigo: "#4b0082",
    112233: "#112233",
  });
});

test("a new puzzle has any shape, and its settings outlive a reload", async (t) => {
  const user = await workbench(t);
  await user.click("Open…");
  await user.page.getByLabel("Pieces").selectOption("prism:5 no-flip");
  await user.page.getByRole("dialog").getByLabel("Kind").selectOption("balanced");
  await user.retype("How many", "6");
  await user.click("Generate");
  const seed = /seed (\d+)/.exec(await user.sees("To get it again"))?.[1] ?? "";
  const made = insanity(
    `generate --family balanced --cubes 6 --shape prism:5 --no-flip --seed ${seed}`,
  );
  assert.equal(await user.save(), made);
  await user.click("Undo");
  await user.page.reload();
  await user.click("Open…");
  await user.retype("Seed", seed);
  await user.click("Generate");
  await user.opened();
  assert.equal(await user.save(), made);

  await user.click("Open…");
  await user.page.getByRole("dialog").getByLabel("Kind").selectOption("blank");
  await user.click("Generate");
  await user.sees("Prism 1 needs more paint");
  assert.deepEqual((await user.painted()).cubes, Array(6).fill(Array(5).fill("?")));
});
