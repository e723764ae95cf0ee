// No work is lost, or changed unasked.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHROMIUM_ONLY, HEADER, insanity, PARKER, PHONE, User, workbench } from "./support.js";

/** @typedef {{ cubes: string[][], paints: Record<string, string> }} Model */

test("random edits, undo, redo and reloads follow a simple model", async (t) => {
  const user = await workbench(t);
  const { page } = user;
  await user.tab("Paint");
  let seed = 27;
  const below = (/** @type {number} */ bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const steps = [await user.painted()];
  let at = 0;
  /** Each changes the page and the model alike. @type {((model: Model, name: string) => Promise<void>)[]} */
  const edits = [
    async ({ cubes }, name) => {
      const [cube, face] = [below(cubes.length), below(6)];
      await page.locator(".net").nth(cube).locator("button").nth(face).click();
      cubes[cube][face] = name;
    },
    async ({ cubes }) => {
      await user.click("Add a cube");
      cubes.push(Array(6).fill("?"));
    },
    async ({ cubes }) => {
      const cube = below(cubes.length);
      if (cubes.length > 1) await user.click(`Remove cube ${cube + 1}`);
      if (cubes.length > 1) cubes.splice(cube, 1);
    },
    async ({ cubes }) => {
      if (cubes.flat().every((name) => name === "?")) return;
      await user.click("Clear all paint");
      for (const cube of cubes) cube.fill("?");
    },
    async ({ paints }) => {
      const name = `wood${below(1e6)}`;
      await user.addColor(name);
      const paint = (await user.painted()).paints[name];
      assert.ok(!Object.values(paints).includes(paint));
      paints[name] = paint;
    },
    async ({ paints }, name) => {
      paints[name] = `#${(0x100000 + below(0xefffff)).toString(16)}`;
      await page.getByLabel("Paint", { exact: true }).and(page.locator("input")).fill(paints[name]);
      await user.click("Change color");
      await page.locator(`.swatches [style*="${paints[name]}"]`).waitFor();
    },
    async (model, name) => {
      const fresh = `tint${below(1e6)}`;
      await page.getByLabel("Name of a color").fill(fresh);
      await user.click("Change color");
      await page.getByRole("radio", { name: fresh }).waitFor();
      Object.assign(model, JSON.parse(JSON.stringify(model).replaceAll(`"${name}"`, `"${fresh}"`)));
    },
  ];
  for (let round = 0; round < 90; ++round) {
    const choice = below(edits.length + 9);
    if (choice < edits.length) {
      const model = structuredClone(steps[at]);
      const names = Object.keys(model.paints);
      const name = names[below(names.length)];
      await page.getByRole("radio", { name, exact: true }).check();
      await edits[choice](model, name);
      if (JSON.stringify(model) !== JSON.stringify(steps[at])) steps.splice(++at, Infinity, model);
    } else if (choice < edits.length + 2) {
      await page.reload();
    } else {
      const way = choice < edits.length + 6 ? -1 : 1;
      await user.button(way < 0 ? "Undo" : "Redo").click({ force: true });
      at = Math.max(0, Math.min(at + way, steps.length - 1));
    }
    assert.deepEqual(await user.painted(), steps[at], `round ${round}`);
    if (await user.button("Dismiss").isVisible()) await user.click("Dismiss");
  }
});

test("work in the first stored format opens, and a full storage is told", async (t) => {
  const user = await workbench(t);
  const colors = ["B", "G"].map((name) => ({ name, paint: "#1f5fd0", ink: "#ffffff" }));
  const positions = HEADER.split(" ");
  const shape = { header: HEADER, piece: "cube", positions, sides: [0, 3, 1, 2], flips: true };
  const stored = (/** @type {number[]} */ faces) => ({
    puzzle: { shape, colors, cubes: [faces] },
    stances: [[0, 1, 2, 3, 4, 5]],
    moves: 0,
  });
  await user.page.evaluate(
    ([key, value]) => localStorage.setItem(key, value),
    [
      `insanity-work-1\n${PARKER.replace(/([A-Z])\n/g, "$1 # a cube\n")}`,
      JSON.stringify({ work: stored([0, 1, 1, 1, 1, 1]), undone: stored([0, 0, 1, 1, 1, 1]) }),
    ],
  );
  await user.page.reload();
  assert.equal(await user.position(), `${HEADER}\nB G G G G G\n`);
  await user.click("Redo");
  assert.equal(await user.position(), `${HEADER}\nB B G G G G\n`);

  await user.page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size > 0;) {
      try {
        localStorage.setItem(String(count++), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await user.tab("Paint");
  await user.click("Add a cube", "Clear all paint");
  assert.ok(await user.page.getByText("will not keep your work").isVisible());
  assert.match(await user.download("Save"), /unfinished/);
});

test("names are spelled as a file has them, and paints reach the handouts", async (t) => {
  const user = await workbench(t, insanity("show instances/sheffield-impossible.txt"));
  const name = user.page.getByLabel("Name of a color");
  await user.tab("Paint");
  await user.page.getByRole("radio", { name: "R", exact: true }).check();
  await user.page.locator("[type=color]").fill("#123456");
  await user.click("Change color");
  await user.page.locator(".swatches [style*='123456']").waitFor();
  for (const [typed, cause] of [
    ["x".repeat(300), "256 bytes"],
    ["#1", "cannot have a #"],
    ["G", "already a color named G"],
  ]) {
    await name.fill(typed);
    await user.click("Add color");
    await user.sees(cause);
  }
  await name.fill("light green");
  await user.click("Add color");
  await user.page.getByRole("radio", { name: "light_green" }).waitFor();
  const { paints } = await user.painted();
  assert.equal(paints.light_green, "#90ee90");
  await user.page.locator(".net button").first().focus();
  await user.press("Meta+3");
  await user.tab("Solve");
  await user.click("Solve from here", "Repaint");
  await user.sees("now there is a tower");
  await user.tab("Paint");
  assert.deepEqual((await user.painted()).paints, paints);
  await user.click("Undo");
  assert.equal(await user.save(), insanity("show instances/sheffield-impossible.txt"));
  await user.tab("Play");
  await user.click("Tip up");
  await user.tab("Take away");
  for (const kind of ["nets", "worksheet"])
    assert.match(await user.download(`Save the ${kind}`), /fill="#123456"[^>]*>\n<text[^>]*>R</);
  assert.match(await user.download("Save the page"), /"name": "R", "paint": "#123456"/);
});

test("a double tap acts once, and messages move nothing", CHROMIUM_ONLY, async (t) => {
  for (const options of [{}, PHONE]) {
    const user = await workbench(t, PARKER, options);
    await user.click("Hint");
    await user.button("Do it").dblclick();
    await user.sees("1 move so far");
    await user.tab("Paint");
    const first = user.page.locator(".net button").first();
    const place = await first.boundingBox();
    await user.page.reload();
    await user.sees("where you left off");
    assert.deepEqual(await first.boundingBox(), place);
    if (options === PHONE) await user.page.getByText("Edit the colors").click();
    for (const name of [
      "Remove cube 1",
      "Remove color",
      "Add a cube",
      "Add color",
      "Clear all paint",
    ]) {
      const before = await user.painted();
      await user.button(name).dblclick({ delay: 40 });
      await user.page.waitForLoadState("networkidle");
      assert.notDeepEqual(await user.painted(), before, name);
      await user.click("Undo");
      assert.deepEqual(await user.painted(), before, name);
    }
    let files = 0;
    user.page.on("download", () => ++files);
    await user.button("Save").dblclick({ delay: 40 });
    await user.download("Save");
    assert.equal(files, 2);
  }
});

test("through random turns, hints, steps, windows and reloads, Solve tells what is so", async (t) => {
  const first = await workbench(t);
  const { page } = first;
  let searches = 0;
  page
    .context()
    .on("request", (request) => (searches += Number(request.url().includes("api/moves"))));
  await first.tab("Solve");
  await first.click("Solve from here");
  await first.sees("It takes 5 moves");
  const second = new User(await page.context().newPage());
  await second.page.goto(page.url());
  let seed = 11;
  const below = (/** @type {number} */ bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const turns = async (/** @type {User} */ user) => ({
    all: await user.page.locator(".turns li").allTextContents(),
    done: await user.page.locator(".turns .done").count(),
  });
  /** @param {User} user @param {string[]} names */
  const inPlay = async (user, ...names) => {
    await user.tab("Play");
    await user.click(...names);
    await user.tab("Solve");
  };
  let left = 5;
  for (let round = 0; round < 50; ++round) {
    const user = below(3) === 0 ? second : first;
    await user.page.bringToFront();
    const { all, done } = await turns(user);
    /** The ticks that the same list must have afterwards, if it must stay. @type {number | undefined} */
    let ticks;
    const choice = below(12);
    if (choice < 5) {
      const [name, to] = /** @type {const} */ ([
        ["Next turn", done + 1],
        ["Next turn", done + 1],
        ["Previous turn", done - 1],
        ["Finish", all.length],
        ["To the start", 0],
      ])[choice];
      await user.button(name).press("Enter");
      ticks = Math.max(0, Math.min(to, all.length));
    } else if (choice === 5) {
      await user.page.reload();
      ticks = done;
    } else if (choice === 6) {
      await inPlay(user, "Tower left");
      assert.equal((await turns(user)).done, done);
    } else if (choice === 7 && left > 0) {
      await inPlay(user, "Hint", "Do it");
    } else if (choice === 8) {
      await user.button("Undo").press("Enter");
    } else {
      await inPlay(user, ["Tip up", "Roll left", "Start over"][choice % 3]);
    }
    const position = await user.position();
    left = JSON.parse(insanity("moves - --json", position)).moves;
    const now = await turns(user);
    if (ticks !== undefined) assert.deepEqual([now.done, now.all.length], [ticks, all.length]);
    assert.equal(now.all.length - now.done, left, `round ${round}`);
    const headline = await user.page.locator(".controls .state").innerText();
    assert.match(headline, left ? new RegExp(`takes ${left} .* no fewer`) : /This is a tower/);
    assert.equal(await user.button("Next turn").getAttribute("aria-disabled"), String(left === 0));
    if (left > 0) {
      const lit = await user.page.locator("[aria-selected=true] .number").innerText();
      assert.match(now.all[now.done], new RegExp(`^Cube ${lit}:`));
    }
    // The other window follows.
    const other = user === first ? second : first;
    await other.page.bringToFront();
    for (let waits = 0; waits < 100; ++waits) {
      const seen = [await other.position(), await turns(other)];
      if (JSON.stringify(seen) === JSON.stringify([position, now])) break;
      await other.page.waitForTimeout(50);
    }
    assert.deepEqual([await other.position(), await turns(other)], [position, now]);
  }
  assert.equal(searches, 1);
});

test("what is known outlives a new name, another puzzle and a reload", async (t) => {
  const user = await workbench(t);
  await user.tab("Solve");
  await user.click("Solve from here", "Next turn");
  await user.tab("Paint");
  await user.page.getByLabel("Name of a color").fill("navy");
  await user.click("Change color");
  await user.page.getByRole("radio", { name: "navy" }).waitFor();
  await user.tab("Solve");
  await user.sees("Turn 2 comes next");
  await user.click("Open…", "Four with no tower", "Solve from here");
  await user.sees("The mend");
  await user.tab("Understand");
  await user.click("Factors");
  const step = await user.sees(/Step \d+ of/);
  await user.page.reload();
  assert.equal(await user.sees(/Step \d+ of/), step);
  await user.tab("Solve");
  await user.sees("The mend");
  await user.click("Undo");
  await user.sees("Turn 2 comes next");
});

test("a hint that comes after the win is not given", CHROMIUM_ONLY, async (t) => {
  const user = await workbench(t, insanity("show instances/tantalizer-1947.txt"));
  const held = new Promise((resolve) => user.page.route("**/api/moves*", resolve));
  await user.click("Tip up", "Hint", "Tip down");
  await (await held).continue();
  await user.sees("nothing left to do");
});

test("a search outlives a turn and a change of tab", async (t) => {
  const user = await workbench(t, insanity("generate --cubes 30 --colors 40"));
  await user.click("Hint", "Tip up");
  await user.sees(/to go/);
  const hard = await workbench(t, insanity("generate --family balanced --cubes 60"));
  await hard.tab("Solve");
  await hard.click("Solve from here");
  await hard.sees("More is on its way");
  await hard.tab("Play");
  await hard.tab("Solve");
  await hard.sees(/Repaint \d+ face/);
  assert.doesNotMatch(await hard.page.locator(".outcome").innerText(), /1, 2, 3.*59, and 60/);
});
