// The lesson and the handouts are whole, and give nothing away.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { CHROMIUM_ONLY, file, insanity, PARKER, saved, workbench } from "./support.js";

/** @import { User } from "./support.js" */

/** The words of each further step. @param {User} user */
async function toTheEnd(user) {
  const words = [];
  while ((await user.button("Next").getAttribute("aria-disabled")) !== "true") {
    await user.click("Next");
    words.push(await user.page.locator(".lesson").innerText());
  }
  return words.join("\n");
}

test("the lesson ends on the tower, and shows the factors that it uses", async (t) => {
  const puzzle = insanity("generate --cubes 10 --seed 6");
  const user = await workbench(t, puzzle);
  await user.tab("Understand");
  await user.click("Factors");
  await user.sees("A loop touches its color twice");
  const words = await toTheEnd(user);
  const used = /Factors (\d+) \(solid\) and (\d+)/.exec(words)?.slice(1) ?? [];
  assert.ok(used.some((number) => Number(number) > 12));
  for (const number of used) assert.match(words, new RegExp(`Factor ${number} has`));
  assert.match(insanity(`verify ${file("ten.txt", puzzle)} -`, await user.position()), /^valid/);
});

test("without a tower, the lesson, the key and the program give one reason", async (t) => {
  for (const [name, clashes, drawn] of /** @type {const} */ ([
    ["sheffield-impossible", 1, 3],
    ["coursework-8", 0, 0],
    ["coursework-12", 1, 2],
  ])) {
    // The key would rename colors that are numbers.
    const text = insanity(`show instances/${name}.txt`).replace(/\d+/g, "c$&");
    const { reason } = JSON.parse(insanity("solve - --json", text));
    const program = insanity("explain -", text);
    const shared = program.match(/\d+ factors share .*/g) ?? [];
    assert.equal(shared.length, clashes);
    const user = await workbench(t, text);
    await user.click("Tip up", "Tower left");
    await user.tab("Take away");
    const key = (await saved(t, await user.download("Save the worksheet"))).page.locator(".key");
    await user.page.bringToFront();
    await user.tab("Understand");
    await user.click("Tower");
    const lesson = await toTheEnd(user);
    assert.match(lesson, /^There is no tower, since [\w ]+\. /m);
    for (const part of shared) assert.ok(lesson.includes(part), part);
    for (const words of [program, await key.innerText()])
      for (const part of [reason, ...shared]) assert.ok(words.includes(part), part);
    assert.equal(await key.getByText(/factor \d, in bold/).count(), drawn);
    assert.equal(await user.page.locator(".graph:visible .first.lit").count(), clashes && 2);
    assert.deepEqual(
      await user.page.locator(".graph:visible strong").allInnerTexts(),
      clashes ? ["Factor 1", "Factor 2"] : [""],
    );
    assert.equal(
      await key.innerHTML(),
      await (
        await saved(t, insanity("draw worksheet -", text), "own.html")
      ).page
        .locator(".key")
        .innerHTML(),
    );
  }
});

test("a handout has the pieces as they stand, but never as the answer", async (t) => {
  const path = "instances/tantalizer-1947.txt";
  assert.match(insanity(`verify ${path} ${path}`), /^valid/);
  const start = await (await saved(t, insanity(`draw page ${path}`))).position();
  assert.match(insanity(`verify ${path} -`, start), /^invalid: color .* repeats/);
  assert.ok(JSON.parse(insanity("moves - --json", start)).moves > 1);
  const { page } = await saved(t, insanity(`draw worksheet ${path}`));
  const nets = await page.locator(".nets text").allTextContents();
  assert.deepEqual(nets, start.trim().split(/\s/).slice(6));
  assert.equal(insanity(`draw nets ${path}`), insanity("draw nets -", start));
  const table = await page.locator(".key tr").allInnerTexts();
  assert.match(insanity(`verify ${file("handed.txt", start)} -`, table.join("\n")), /^valid/);

  const user = await workbench(t);
  await user.click("Tip up", "Tower left");
  const turned = await user.position();
  await user.tab("Take away");
  assert.equal(await (await saved(t, await user.download("Save the page"))).position(), turned);
});

test("printed nets have the edge that they state", CHROMIUM_ONLY, async (t) => {
  for (const [format, size] of /** @type {const} */ ([
    ["A4", 25.4],
    ["Letter", 20],
  ])) {
    const nets = insanity(`draw nets - --paper ${format} --size ${size}`, PARKER);
    const { page } = await saved(t, nets, "nets.svg");
    const margin = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };
    const pdf = file("nets.pdf", await page.pdf({ format, margin }));
    assert.match(execFileSync("pdfinfo", [pdf], { encoding: "utf8" }), /Pages: +1\n/);
    // Ten dots are a millimeter. The longest run of green along a line is a face, less its border.
    const picture = execFileSync("pdftoppm", ["-r", "254", pdf], { maxBuffer: 1 << 26 });
    let [run, longest] = [0, 0];
    for (let at = picture.indexOf("255\n", 4) + 4; at < picture.length; at += 3) {
      run = picture[at] < 80 && picture[at + 1] > 130 ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    assert.ok(Math.abs(longest / 10 + size / 85 - size) < 0.25, `${longest / 10} mm`);
  }
});

test("a key for twelve cubes with long names can be read", async (t) => {
  const puzzle = insanity("generate --cubes 12").replace(/\d+/g, "ultramarine$&");
  const { page } = await saved(t, insanity("draw worksheet -", puzzle));
  const heights = await page
    .locator(".key svg rect + text")
    .evaluateAll((all) => all.map((text) => text.getBoundingClientRect().height));
  // Six and a half points, with the line's spacing.
  assert.ok(heights.length === 60 && Math.min(...heights) > 9, String(Math.min(...heights)));
  const lines = await page.locator(".key td").evaluateAll((cells) =>
    cells.map((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }),
  );
  assert.equal(Math.max(...lines), 1);
});
