// The real program, a real browser, and reading the page as a user would.

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const HEADER = "front back left right top bottom";
export const PARKER = `${HEADER}\nB Y R R R G\nR B G G Y B\nR Y B R G Y\nG Y B Y R G\n`;

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = join(root, "build/insanity");
const folder = mkdtempSync(join(tmpdir(), "insanity-browser-"));
const downloads = mkdtempSync(join(folder, "downloads-"));
const inFirefox = process.env.INSANITY_BROWSER === "firefox";
/** For what Playwright can do only there, such as printing and touch. */
export const CHROMIUM_ONLY = { skip: inFirefox };
export const PHONE = { viewport: { width: 390, height: 720 } };

/** @param {string} name */
const onPath = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
// An ordinary Firefox is driven through WebDriver BiDi, which cannot yet emulate media or go offline.
// Playwright from 1.65 on sends a command for that, and so does not work with Firefox 153.
const browser = await (inFirefox
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
      downloadsPath: downloads,
      // The panel of downloads would take the keys from the page.
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1, "browser.download.alwaysOpenPanel": false },
    })
  : chromium.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--disable-gpu"],
    }));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The program's output. @param {string} words @param {string} [input] */
export function insanity(words, input) {
  const { status, stdout, stderr } = spawnSync(program, words.split(" "), {
    input,
    cwd: root,
    encoding: "utf8",
  });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/** Why the program refuses. @param {string} words @param {string} input */
export function refusal(words, input) {
  const { status, stderr } = spawnSync(program, words.split(" "), { input, encoding: "utf8" });
  assert.equal(status, 2);
  return stderr;
}

/** Gives the path of a new file. @param {string} name @param {string | Buffer} content */
export function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Playwright hears of no download in Firefox, which makes an empty file and then replaces it. */
async function awaitDownload() {
  for (let waits = 0; waits < 300; ++waits) {
    await setTimeout(100);
    const [name, ...others] = readdirSync(downloads);
    if (!name || others.length > 0 || name.endsWith(".part")) continue;
    const text = readFileSync(join(downloads, name), "utf8");
    if (!text) continue;
    rmSync(join(downloads, name));
    return text;
  }
  throw new Error("Nothing was saved.");
}

/** A page that fails the test if it throws, breaks its policy, or loads from elsewhere. */
export class User {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {TestContext} test @param {string} url @param {BrowserContextOptions} options */
  static async visit(test, url, options) {
    const context = await browser.newContext({
      viewport: { width: 1100, height: 800 },
      ...(inFirefox ? {} : { reducedMotion: "reduce" }),
      ...options,
    });
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content.Security/.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => {
      if (!request.url().startsWith(url) && !/^(data|blob):/.test(request.url()))
        faults.push(request.url());
    });
    test.after(async () => {
      await context.close();
      // In Firefox, taking a screenshot adds a style of its own.
      assert.deepEqual(
        faults.filter((fault) => !(inFirefox && fault.includes("style-src-elem"))),
        [],
      );
    });
    await page.goto(url);
    return new User(page);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string[]} names */
  async click(...names) {
    for (const name of names) {
      // A key between them keeps two quick clicks from being a double tap.
      await this.page.keyboard.press("Shift");
      await this.button(name).click();
    }
  }

  /** @param {string} name */
  async tab(name) {
    await this.page.getByRole("tab", { name }).click();
    await this.page.getByRole("tabpanel", { name }).waitFor();
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Types over a field's value, which `fill` keeps in Firefox if it is a number. @param {string} label @param {string} text */
  async retype(label, text) {
    await this.page.getByLabel(label, { exact: true }).filter({ visible: true }).press("Control+a");
    await this.page.keyboard.type(text);
  }

  /** Waits for a text, and gives all of its element's. @param {string | RegExp} text */
  sees(text) {
    return this.page.getByText(text).first().innerText();
  }

  /** @param {string} name */
  async download(name) {
    if (inFirefox) {
      await this.click(name);
      return awaitDownload();
    }
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return readFileSync(await download.path(), "utf8");
  }

  /** @param {string} text */
  async paste(text) {
    await this.click("Open…");
    await this.page.getByLabel("paste its text").fill(text);
    await this.click("Read");
  }

  /** The saved puzzle, as the program reads it. */
  async save() {
    return insanity("show -", await this.download("Save"));
  }

  /** @param {string} typed @param {string} [paint] @param {string} name What it is then called. */
  async addColor(typed, paint, name = typed) {
    await this.page.getByLabel("Name of a color").fill(typed);
    if (paint) await this.page.locator("[type=color]").fill(paint);
    await this.click("Add color");
    await this.page.getByRole("radio", { name, checked: true }).waitFor();
  }

  /** What the Paint tab shows. @returns {Promise<{ cubes: string[][], paints: Record<string, string> }>} */
  async painted() {
    await this.page.locator(".swatches").waitFor();
    return this.page.evaluate(() => ({
      cubes: [...document.querySelectorAll(".net")].map((net) =>
        [...net.querySelectorAll("bdi")].map((name) => name.textContent ?? ""),
      ),
      paints: Object.fromEntries(
        [
          .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".swatches .face")),
        ].map((face) => [face.textContent, face.style.getPropertyValue("--paint")]),
      ),
    }));
  }

  /** Waits until the dialog has loaded a puzzle. */
  opened() {
    return this.page.getByRole("dialog").waitFor({ state: "hidden" });
  }

  /** Each piece's flat faces: the sides going around, and then the hidden ones. */
  async rows() {
    await this.page.locator(".level").first().waitFor();
    return this.page
      .locator(".level .flat")
      .evaluateAll((rows) =>
        rows.map((row) => [...row.children].map((face) => face.textContent ?? "")),
      );
  }

  /** The cubes as they stand, as a puzzle file. */
  async position() {
    const lines = (await this.rows()).map(([f, r, k, l, t, b]) => [f, k, l, r, t, b].join(" "));
    return [HEADER, ...lines, ""].join("\n");
  }

  /** How many moves the next hint says are left. */
  async hint() {
    await this.click("Hint");
    return Number(/(\d+) moves? to go/.exec(await this.sees(/to go/))?.[1]);
  }
}

/**
 * @param {TestContext} test
 * @param {string} [puzzle] The text of the file to serve.
 * @param {BrowserContextOptions} options
 * @param {string[]} flags
 */
export async function workbench(test, puzzle, options = {}, flags = []) {
  const server = spawn(program, ["serve", "--port", "0", ...flags, ...(puzzle ? ["-"] : [])]);
  test.after(() => void server.kill());
  server.stdin.end(puzzle);
  const [line] = await once(server.stdout, "data");
  const user = await User.visit(test, /http\S+/.exec(String(line))?.[0] ?? "", options);
  await user.page.locator(".level").first().waitFor();
  return Object.assign(user, { server });
}

/** Opens a saved file, with no network. @param {TestContext} test @param {string} text */
export function saved(test, text, name = "saved.html") {
  return User.visit(test, pathToFileURL(file(name, text)).href, inFirefox ? {} : { offline: true });
}
