// What the page says, and whether it can be seen and reached.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import {
  CHROMIUM_ONLY,
  file,
  HEADER,
  insanity,
  PARKER,
  PHONE,
  saved,
  workbench,
} from "./support.js";

/** @import { Locator, Page } from "playwright-core" */

const IMPOSSIBLE = insanity("show instances/sheffield-impossible.txt");

/** Fails unless its middle is on the screen, with nothing over it. @param {Locator} locator */
async function inSight(locator) {
  const seen = await locator.first().evaluate(async (element) => {
    for (let frame = 0; frame < 3; ++frame) await new Promise(requestAnimationFrame);
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
  assert.ok(seen, String(locator));
}

test("messages name the cause in plain words, and say what to do", async (t) => {
  const user = await workbench(t);
  const alert = user.page.getByRole("dialog").getByRole("alert");
  for (const [text, cause] of /** @type {const} */ ([
    [`${HEADER}\na b c d e f\na b c`, /^Line 3 of the text: /],
    ["[[", /cut short\?$/],
    ["Cube,Front,Left,Right,Top,Bottom\n1,a,b,c,d,e", /'back' is missing/],
    [insanity("generate --cubes 201"), /choose a smaller puzzle/],
  ])) {
    await user.paste(text);
    await alert.getByText(cause).or(user.page.getByText(cause)).waitFor();
    assert.doesNotMatch(await alert.innerText(), /--|`|\?\.|:\d+:/);
    await user.click("Close");
  }
  await user.click("Open…");
  assert.equal(await alert.textContent(), "");
  await user.page.getByLabel("Kind").selectOption("unique");
  await user.retype("How many", "150");
  await user.click("Generate");
  await user.sees(/with one tower takes from 1 to 100 cubes/);
  await user.retype("How many", "6");
  await user.click("Generate");
  await user.opened();
  assert.equal(JSON.parse(insanity("count - --json", await user.position())).towers, "1");
  user.server.kill("SIGKILL");
  await user.click("Open…", "Mutando");
  await user.sees(/does not answer.*Start it again/);
});

test("a file that changed after it was chosen is asked for again", CHROMIUM_ONLY, async (t) => {
  const user = await workbench(t);
  const path = file("broken.txt", `${HEADER}\na b c d e f\na b`);
  await user.click("Open…");
  await user.page.getByLabel("Choose a file").setInputFiles(path);
  await user.sees("Line 3 of broken.txt");
  writeFileSync(path, IMPOSSIBLE);
  await user.click("Read");
  await user.sees("broken.txt has changed or moved; choose it again");
});

test("a hint names a place whose color changes", async (t) => {
  for (const [puzzle, columns] of /** @type {const} */ ([
    [PARKER, ["front", "right", "back", "left", "top", "bottom"]],
    [insanity("generate --cubes 4 --shape prism:5"), [1, 2, 3, 4, 5].map((n) => `side ${n}`)],
  ])) {
    const user = await workbench(t, puzzle);
    for (let left = Infinity; left > 1;) {
      left = await user.hint();
      const pattern = /(\d+): .*so that (?:color )?(\w+) goes to (?:the )?([\w ]+)\./;
      const [, cube, color, place] = pattern.exec(await user.sees(/to go/)) ?? [];
      const shown = async () =>
        (await user.rows())[Number(cube) - 1][columns.findIndex((name) => name === place)];
      assert.notEqual(await shown(), color);
      await user.click("Do it");
      assert.equal(await shown(), color);
    }
  }
});

test("a race keeps its lanes through an undo", async (t) => {
  const user = await workbench(t);
  await user.click("Tip up");
  await user.tab("Take away");
  await user.click("Start the race", "Undo");
  await user.sees(/wins\./);
  await user.click("Open…", "Mutando");
  await user.sees("before the puzzle changed");
});

test("on a phone, all that matters is in sight", async (t) => {
  const user = await workbench(t, IMPOSSIBLE, PHONE);
  const { page } = user;
  await user.tab("Solve");
  await user.click("Solve from here");
  await user.button("Repaint").waitFor();
  await inSight(user.button("Repaint"));
  await inSight(page.getByText("There is no tower."));
  await user.tab("Understand");
  await user.click("Factors");
  await page.locator(".graph:visible .edge rect").last().click();
  await inSight(page.locator(".face.lit"));
  assert.notEqual(await page.evaluate(() => document.activeElement?.tagName), "g");

  const names = ["brown", "white", "green", "black", "mauve", "amber"];
  await user.paste(`${HEADER}\n${names.join(" ")}\n${PARKER}`);
  await user.sees("There are 2 puzzles");
  await inSight(page.getByText("There are 2 puzzles"));
  await inSight(page.getByLabel("Which puzzle"));
  await user.click("Read");
  await user.opened();
  for (const tab of ["Play", "Paint"]) {
    await user.tab(tab);
    const cut = await page
      .locator("bdi")
      .evaluateAll(
        (all) =>
          all.filter(
            (name) =>
              name.scrollWidth > name.clientWidth ||
              parseFloat(getComputedStyle(name).fontSize) < 8.9,
          ).length,
      );
    assert.equal(cut, 0);
  }
  for (const name of names) await inSight(page.getByRole("radio", { name }));

  await user.paste(insanity("generate --cubes 12"));
  await user.opened();
  await user.page.locator(".net button").last().press("1");
  await inSight(user.button("Undo"));
  await user.click("Undo");
  await user.tab("Solve");
  await user.click("Solve from here", "Finish");
  await user.tab("Play");
  await inSight(page.getByText("Solved!"));
});

test("a notice covers neither a hinted cube nor a result, and leaves with the next step", async (t) => {
  const user = await workbench(t, PARKER, PHONE);
  await user.click("Open…");
  await user.retype("How many", "8");
  await user.retype("Seed", "1");
  await user.click("Generate");
  await user.sees("To get it again");
  for (let left = Infinity; left > 1;) {
    left = await user.hint();
    await inSight(user.page.getByRole("option", { selected: true }).locator(".flat"));
    await user.click("Do it");
    assert.ok(!(await user.button("Dismiss").isVisible()));
  }
  const wide = await workbench(t, PARKER, { viewport: { width: 1280, height: 800 } });
  await wide.tab("Take away");
  await wide.click("Open…", "Generate");
  await wide.opened();
  await wide.click("Start the race");
  await wide.sees(/wins\./);
  await inSight(wide.page.getByText(/wins\./));
});

test("a phone held sideways shows four cubes beside their controls", async (t) => {
  const user = await workbench(t, PARKER, { viewport: { width: 720, height: 390 } });
  await inSight(user.page.locator(".level .flat").last());
  await inSight(user.button("Tower right"));
});

test("the bar of a long job covers no control", async (t) => {
  for (const options of [{}, PHONE]) {
    const user = await workbench(t, insanity("generate --family balanced --cubes 150"), options);
    await user.page.getByRole("option").nth(50).click();
    await user.click("Hint");
    await user.button("Cancel").waitFor();
    for (const name of ["Cancel", "Hint", "Tip up"]) await inSight(user.button(name));
    await user.click("Cancel");
  }
});

/** @param {Page} page @param {string} what */
async function checkAccess(page, what) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations, passes } = await page.evaluate("axe.run()");
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], what);
  assert.ok(passes.length > 5);
}

test("axe-core finds no fault in any tab or handout", CHROMIUM_ONLY, async (t) => {
  for (const [puzzle, options] of /** @type {const} */ ([
    [PARKER, { colorScheme: "light" }],
    [IMPOSSIBLE, { colorScheme: "dark", ...PHONE }],
  ])) {
    const user = await workbench(t, puzzle, options);
    for (const [tab, awaited, ...buttons] of [
      ["Paint", "4 cubes"],
      ["Solve", /comes next|The mend/, "Solve from here"],
      ["Play", /to go|No turns/, "Hint"],
      ["Understand", /Step/, "Tower", "Next", "Next", "Next"],
      ["Take away", /wins\./, "Start the race"],
      ["Take away", "open now", "Puzzles"],
    ]) {
      await user.tab(String(tab));
      for (const name of buttons) await user.button(String(name)).press("Enter");
      await user.page.getByText(awaited).first().waitFor({ state: "attached" });
      await checkAccess(user.page, String(tab));
    }
    await user.click("Close", "Open…");
    await checkAccess(user.page, "Open");
    for (const kind of ["page", "worksheet"])
      await checkAccess((await saved(t, insanity(`draw ${kind} -`, puzzle))).page, kind);
  }
});
