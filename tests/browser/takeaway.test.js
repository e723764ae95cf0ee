import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { CHROMIUM_ONLY, file, HEADER, insanity, PARKER, saved, workbench } from "./support.js";

test("each download is what the command line writes", async (t) => {
  const puzzle = insanity("generate --cubes 5");
  const user = await workbench(t, puzzle);
  await user.click("Tip up");
  await user.tab("Take away");
  assert.equal(await user.download("Save the formula"), insanity("encode -", puzzle));
  await user.click("Undo");
  await user.download("Save the nets");
  await user.button("Page 2").waitFor();
  await user.page.getByLabel("Paper").selectOption("letter");
  assert.equal(await user.button("Page 2").count(), 0);
  assert.match(await user.download("Save the nets"), /width="215.9mm"[^]*front of cube 4/);
  assert.match(await user.download("Page 2"), /front of cube 5/);
  assert.match(await user.download("Save the worksheet"), /5 cubes in 5 colors[^]*Answer key/);
  assert.equal(await (await saved(t, await user.download("Save the page"))).position(), puzzle);
  for (const choice of ["With the key", "With hints"]) await user.page.getByLabel(choice).uncheck();
  assert.doesNotMatch(await user.download("Save the worksheet"), /Answer key/);
  assert.doesNotMatch(await user.download("Save the page"), /"towers"/);
});

test("SAT and backtracking race to the same verdict", async (t) => {
  const user = await workbench(t, insanity("show instances/classroom-3.txt"));
  await user.tab("Take away");
  await user.click("Start the race");
  await user.sees(/wins\./);
  const [sat, backtracking] = await user.page.locator(".lanes p").allTextContents();
  assert.match(sat, /^SAT found that there is no tower in .* conflicts?$/);
  assert.match(backtracking, /^Backtracking found that there is no tower in .* nodes$/);
});

test(
  "a worksheet prints on A4 and Letter, with its key on a page of its own",
  CHROMIUM_ONLY,
  async (t) => {
    for (const [cubes, sheets, keys] of [
      [4, 1, 1],
      [6, 1, 1],
      [12, 2, 2],
    ]) {
      const { page } = await saved(
        t,
        insanity("draw worksheet -", insanity(`generate --cubes ${cubes}`)),
      );
      const sheet = page.locator("article").first();
      assert.equal(await sheet.locator(".nets svg").count(), cubes);
      assert.equal(await sheet.locator(".graph circle").count(), cubes);
      assert.equal(await sheet.locator("polyline").count(), 0);
      assert.equal((await sheet.locator("td").allTextContents()).join("").trim(), "");
      for (const format of ["A4", "Letter"]) {
        const text = execFileSync(
          "pdftotext",
          [file("sheet.pdf", await page.pdf({ format })), "-"],
          {
            encoding: "utf8",
          },
        );
        const pages = text.split("\f").slice(0, -1);
        assert.equal(pages.length, sheets + keys, `${cubes} cubes on ${format}`);
        assert.match(pages[sheets], /^Answer key/);
      }
    }
  },
);

test(
  "a set of thirty prints each sheet and each key on a page, by number",
  CHROMIUM_ONLY,
  async (t) => {
    const user = await workbench(t);
    await user.tab("Take away");
    await user.retype("Seed", "5");
    const text = await user.download("Save the set");
    const set = insanity("generate --towers 1 --all-colors --count 30 --seed 5");
    assert.equal(text, insanity("draw worksheet - --each", set));
    const { page } = await saved(t, text);
    const pdf = file("set.pdf", await page.pdf({ format: "Letter" }));
    const pages = execFileSync("pdftotext", [pdf, "-"], { encoding: "utf8" })
      .split("\f")
      .slice(0, -1);
    assert.equal(pages.length, 60);
    for (const [index, puzzle] of set
      .split(/# Puzzle.*\n/)
      .slice(1)
      .entries()) {
      assert.match(pages[index], new RegExp(`^Instant Insanity, no. ${index + 1}\\s`));
      assert.match(
        pages[30 + index],
        new RegExp(`^Answer key, no. ${index + 1}\\s[^]*the only one`),
      );
      const table = await page.locator(".key").nth(index).locator("tr").allInnerTexts();
      assert.match(insanity(`verify ${file("one.txt", puzzle)} -`, table.join("\n")), /^valid/);
    }
    await page.setViewportSize({ width: 320, height: 680 });
    const words = await page.getByText("For each pair of opposite").first().boundingBox();
    assert.ok(words && words.width > 250);
  },
);

test("a color's name stays text everywhere", async (t) => {
  const names = [
    "</script><i>x</i>",
    '"><i/onclick=x>',
    "<!--<script>",
    "{{data}}",
    "__proto__",
    "&amp;%41'\\",
  ];
  const puzzle = `${HEADER}\n${names.join(" ")}\n${names.join(" ")}\n`;
  const user = await workbench(t, puzzle);
  assert.equal(await user.position(), puzzle);
  for (const [tab, ...buttons] of [
    ["Play", "Hint"],
    ["Paint"],
    ["Solve"],
    ["Understand", "Next"],
    ["Take away"],
  ]) {
    await user.tab(tab);
    await user.click(...buttons);
    assert.equal(await user.page.locator("i").count(), 0);
  }
  assert.equal(await user.save(), puzzle);
  assert.equal(await (await saved(t, await user.download("Save the page"))).position(), puzzle);
  const { page } = await saved(t, await user.download("Save the worksheet"));
  assert.equal(await page.locator("i, script").count(), 0);
  assert.deepEqual(
    await page.locator(".nets svg").first().locator("text").allTextContents(),
    names,
  );
});

test("every part fits a phone, labels its faces, and is reached by the keyboard", async (t) => {
  for (const puzzle of [PARKER, insanity("generate --cubes 3 --shape prism:12")]) {
    const user = await workbench(t, puzzle, { viewport: { width: 320, height: 680 } });
    const { page } = user;
    for (const tab of ["Solve", "Understand", "Take away", "Paint", "Play"]) {
      await page.getByRole("tab", { selected: true }).focus();
      await user.press("ArrowRight");
      await page.getByRole("tabpanel", { name: tab }).waitFor();
      if (tab === "Understand" && puzzle === PARKER) await user.button("Next").waitFor();
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 320, tab);
      assert.ok(!(await page.locator(".face bdi").allTextContents()).includes(""));
      // Faces, colors and levels are reached by other keys from one of their kind.
      const controls = page.locator(
        "#panel :is(button, input, select, summary, .level):visible:not(:disabled, [tabindex='-1'], [type=radio]:not(:checked))",
      );
      const count = await controls.count();
      const reached = new Set();
      for (let stops = 0; stops < count + 5; ++stops) {
        await user.press("Tab");
        reached.add(
          await controls.evaluateAll((all) =>
            all.findIndex((one) => one === document.activeElement),
          ),
        );
      }
      reached.delete(-1);
      assert.equal(reached.size, count, tab);
    }
  }
});
