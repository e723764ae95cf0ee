import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { CHROMIUM_ONLY, file, insanity, PARKER, workbench } from "./support.js";

const HARD = insanity("generate --family balanced --cubes 150");

test("the turns play by themselves, unless motion is to be reduced", CHROMIUM_ONLY, async (t) => {
  const lively = await workbench(t, PARKER, { reducedMotion: "no-preference" });
  await lively.tab("Solve");
  await lively.click("Solve from here");
  await lively.sees("It takes 5 moves, and no fewer will do");
  await lively.page.waitForFunction(() => document.getAnimations().length > 0);
  await lively.page.locator(".turns .done").nth(4).waitFor();
  assert.match(insanity("verify instances/parker-1967.txt -", await lively.position()), /^valid/);

  const still = await workbench(t);
  await still.tab("Solve");
  await still.click("Solve from here");
  await still.button("Play").waitFor();
  const animations = await still.button("Next turn").evaluate((/** @type {HTMLElement} */ next) => {
    next.click();
    return document.getAnimations().length;
  });
  assert.equal(animations, 0);
  assert.equal(await still.page.locator(".turns .done").count(), 1);
});

test("without a tower it shows why, the obstacle, and the faces to repaint", async (t) => {
  const user = await workbench(t, insanity("show instances/coursework-8.txt"));
  await user.click("Tip up", "Tower right");
  await user.tab("Solve");
  await user.click("Solve from here");
  await user.sees("There is no tower.");
  await user.sees("each of the 4 sides must show it");
  await user.sees("Repaint 3 faces, and no fewer will do");
  assert.deepEqual(await user.page.locator(".level.obstacle .number").allTextContents(), [
    "1",
    "2",
    "3",
    "5",
    "8",
  ]);
  const marked = user.page.locator(".flat .face");
  const before = await marked.evaluateAll((faces) =>
    faces.map((face) => ({ name: face.textContent, marked: face.matches(".repaint") })),
  );
  const columns = ["front", "right", "back", "left", "top", "bottom"];
  assert.deepEqual(
    (await user.page.locator(".outcome li").allTextContents()).map((line) => line.split(":")[0]),
    before.flatMap(({ marked }, face) =>
      marked ? [`Cube ${Math.floor(face / 6) + 1}, ${columns[face % 6]}`] : [],
    ),
  );
  await user.click("Repaint");
  const after = await marked.allTextContents();
  assert.deepEqual(
    before.map(({ marked }) => marked),
    before.map(({ name }, face) => name !== after[face]),
  );
  assert.match(insanity("solve -", await user.save()), /^solved/);
});

test("a long solve shows progress, and canceling it stops the server's work", async (t) => {
  const user = await workbench(t, HARD);
  const threads = () =>
    Number(/Threads:\s+(\d+)/.exec(readFileSync(`/proc/${user.server.pid}/status`, "utf8"))?.[1]);
  const idle = threads();
  await user.tab("Solve");
  await user.click("Solve from here");
  await user.sees("Looking for a tower");
  assert.equal(await user.save(), HARD);
  assert.ok(threads() > idle);
  await user.click("Cancel");
  await user.page.getByRole("progressbar").waitFor({ state: "detached" });
  // Half of the time limit, which would end the work too.
  for (let waits = 0; threads() > idle && waits < 300; ++waits) await setTimeout(100);
  assert.equal(threads(), idle);
});

test("a time limit gives no verdict, and a server that has gone is named", async (t) => {
  const user = await workbench(t, HARD, {}, ["--time-limit", "0.2"]);
  await user.tab("Solve");
  await user.click("Solve from here");
  await user.sees("It is not known whether there is a tower");
  await user.sees("insanity solve FILE");
  user.server.kill("SIGKILL");
  await user.click("Solve from here");
  await user.sees("still running?");
});

test("a hundred cubes are painted, solved and explained", async (t) => {
  const puzzle = insanity("generate --cubes 100");
  const user = await workbench(t, puzzle);
  await user.tab("Solve");
  await user.click("Solve from here", "Finish");
  assert.match(insanity(`verify ${file("100.txt", puzzle)} -`, await user.position()), /^valid/);
  await user.tab("Understand");
  await user.click("Tower");
  assert.equal(await user.page.locator(".edge.second").count(), 100);
  await user.tab("Paint");
  await user.click("Remove cube 100");
  await user.sees("99 cubes in");
});

test("the graph method lights an edge with its two faces, and ends in a tower", async (t) => {
  const user = await workbench(t);
  const { page } = user;
  const graph = page.locator(".graph").first();
  const lit = async () =>
    [
      await graph.locator(".edge.lit text").allTextContents(),
      await page.locator(".face.lit").evaluateAll((faces) => faces.map((face) => face.ariaLabel)),
    ].join(" ");
  await user.tab("Understand");
  await user.click("Next", "Next", "Next", "Next");
  assert.equal(await lit(), "2 front: R,back: B");
  assert.equal(await graph.locator(".edge:not(.absent)").count(), 4);
  await user.click("Factors");
  await user.sees("This graph has 3 factors");
  await graph.locator(".edge rect").nth(8).hover();
  assert.equal(await lit(), "3 top: G,bottom: Y");
  await page
    .getByRole("group", { name: "Cube 4" })
    .getByRole("button", { name: "left: B" })
    .focus();
  assert.equal(await lit(), "4 left: B,right: Y");

  // Each edge must join the colors of its faces, and the arrows must enter every color once.
  const ends = () =>
    graph.locator(".edge").evaluateAll((edges) => {
      /** @param {number} x @param {number} y */
      const colorAt = (x, y) =>
        [...document.querySelectorAll("circle")].find(
          ({ cx, cy }) => Math.hypot(cx.baseVal.value - x, cy.baseVal.value - y) < 1,
        )?.parentElement?.textContent;
      return edges.map((edge) => {
        const points = [...(edge.querySelector("polyline")?.points ?? [])];
        const head = edge.querySelector("path")?.transform.baseVal[0].matrix;
        return {
          colors: [points[0], points[points.length - 1]].map(({ x, y }) => colorAt(x, y)),
          head: head && colorAt(head.e, head.f),
        };
      });
    });
  assert.deepEqual(
    (await ends()).flatMap(({ colors }) => colors),
    PARKER.trim().split(/\s/).slice(6),
  );
  await user.click("Tower");
  for (const side of ["back", "right"]) {
    await user.click("Next");
    /** @type {{ tower: Record<string, string>[] }} */
    const { tower } = JSON.parse(insanity("explain - --json", PARKER));
    assert.deepEqual(
      (await ends()).flatMap(({ head }) => head ?? []),
      tower.map((row) => row[side]),
    );
  }
});
