import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { file, HEADER, insanity, PARKER, workbench } from "./support.js";

test("it opens with the puzzle of 1967, or with the user's file", async (t) => {
  assert.equal(await (await workbench(t)).position(), PARKER);
  const own = insanity("generate --cubes 6");
  assert.equal(await (await workbench(t, own)).position(), own);
});

test("painting, undo, redo, a reload and saving", async (t) => {
  const user = await workbench(t);
  await user.tab("Paint");
  await user.page.getByRole("radio", { name: "G" }).check();
  await user.page
    .getByRole("group", { name: "Cube 2" })
    .getByRole("button", { name: "back: B" })
    .click();
  const painted = PARKER.replace("R B G G", "R G G G");
  assert.equal(await user.save(), painted);
  await user.click("Undo");
  assert.equal(await user.save(), PARKER);
  await user.press("Control+Shift+Z");
  await user.page.reload();
  await user.sees("where you left off");
  assert.equal(await user.save(), painted);
  await user.click("Undo");
  assert.equal(await user.save(), PARKER);
  await user.page.reload();
  await user.click("Redo");
  assert.equal(await user.save(), painted);

  const other = await user.page.context().newPage();
  await other.goto(user.page.url());
  await other.getByRole("button", { name: "Add a cube" }).click();
  await user.sees("5 cubes in");
});

test("cubes and colors come and go, and an unpainted face is never guessed", async (t) => {
  const user = await workbench(t);
  const name = user.page.getByLabel("Name of a color");
  await user.tab("Paint");
  await name.fill("#two");
  await user.click("Add color");
  await user.sees("cannot have a #");
  await name.fill("teal");
  await user.click("Add color");
  await user.page.getByRole("radio", { name: "teal", checked: true }).waitFor();
  await user.click("Add a cube");
  await user.tab("Understand");
  await user.sees("Cube 5 has a face without paint");
  await user.tab("Paint");
  await user.button("front: unpainted").focus();
  await user.press("Enter", "ArrowUp", "1", "ArrowDown", "ArrowDown", "2", "ArrowUp");
  await user.press("ArrowLeft", "3", "ArrowRight", "ArrowRight", "4", "ArrowRight", "5");
  assert.equal(await user.save(), `${PARKER}teal teal R Y B G\n`);

  await name.fill("pink");
  await user.click("Change color");
  await user.page.getByRole("radio", { name: "pink" }).waitFor();
  await user.click("Remove cube 1");
  assert.equal(await user.save(), `${PARKER.replace("B Y R R R G\n", "")}pink pink R Y B G\n`);
  await user.page.getByRole("radio", { name: "B", exact: true }).check();
  await user.click("Remove color");
  await user.sees("Cube 1 needs more paint");
  await user.tab("Play");
  assert.equal(
    await user.position(),
    `${HEADER}\nR ? G G Y ?\nR Y ? R G Y\nG Y ? Y R G\npink pink R Y ? G\n`,
  );
});

test("pasted text and files are read as the program reads them", async (t) => {
  const user = await workbench(t);
  await user.paste("a b c d e f\na b c");
  await user.sees("Line 2 of the text");
  await user.page.getByLabel("paste its text").fill("a b c d e f");
  await user.click("Read");
  await user.sees("The order of the faces is not told");
  await user.click("a/c d/b e/f (ring)");
  await user.opened();
  assert.equal(await user.position(), `${HEADER}\na c d b e f\n`);

  await user.paste("  e\nc a d b\n  g");
  await user.sees("nets as the “Layout”");
  await user.page.getByLabel("Layout").selectOption("nets");
  await user.click("Read");
  await user.opened();
  assert.equal(await user.position(), `${HEADER}\na b c d e g\n`);

  const second = insanity("generate --cubes 3");
  await user.click("Open…");
  assert.equal(await user.page.getByLabel("Order of the faces").inputValue(), "");
  const packed = gzipSync(Buffer.from(`\ufeff${PARKER}${second}`));
  await user.page.getByLabel("Choose a file").setInputFiles(file("two.txt.gz", packed));
  await user.sees("There are 2 puzzles");
  await user.retype("Which puzzle", "2");
  await user.click("Read");
  await user.opened();
  assert.equal(await user.position(), second);

  await user.paste(insanity("generate --cubes 201"));
  await user.sees(/up to 200 cubes.*command line/);
  await user.page.getByLabel("Choose a file").setInputFiles(file("large.txt", "a".repeat(2e6)));
  await user.sees(/up to 1 MiB.*command line/);
  assert.equal(await user.position(), second);
});

test("each classic opens, and a seed gives the puzzle that it gives on the command line", async (t) => {
  const user = await workbench(t, insanity("generate"));
  const classics = await user.page
    .locator("dialog .row")
    .first()
    .locator("button")
    .allTextContents();
  const seen = new Set();
  for (const name of classics) {
    await user.click("Open…", name);
    await user.opened();
    seen.add(await user.position());
  }
  assert.equal(seen.size, 8);
  assert.ok(seen.has(PARKER));
  await user.click("Open…");
  await user.page.getByLabel("Seed").fill("7");
  await user.click("Generate");
  await user.opened();
  assert.equal(await user.position(), insanity("generate --seed 7"));
  await user.click("Open…");
  await user.page.getByLabel("Kind").selectOption("unique");
  await user.click("Generate");
  await user.opened();
  assert.equal(JSON.parse(insanity("count - --json", await user.position())).towers, "1");
});
