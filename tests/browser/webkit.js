// A saved page in WebKit, the engine of Safari and of all browsers on iPhones. Playwright drives
// only its own build of that, so this speaks WebDriver to the system's.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

const program = fileURLToPath(new URL("../../build/insanity", import.meta.url));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

test("a saved page plays, hints and undoes in WebKit", async (t) => {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const folder = mkdtempSync(join(tmpdir(), "insanity-webkit-"));
  let base = `http://127.0.0.1:${port}/session`;
  t.after(async () => {
    await fetch(base, { method: "DELETE" }).catch(() => {});
    driver.kill();
    rmSync(folder, { recursive: true });
  });
  /** @param {string} path @param {object} body */
  const post = async (path, body) => {
    const response = await fetch(base + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  for (let waits = 0; waits < 100 && !(await fetch(base).catch(() => null)); ++waits)
    await setTimeout(100);
  base += `/${(await post("", { capabilities: {} })).sessionId}`;
  await post("/timeouts", { implicit: 20000 });
  const find = async (/** @type {string} */ value) =>
    Object.values(await post("/element", { using: "xpath", value }))[0];
  const press = async (/** @type {string} */ name) =>
    post(`/element/${await find(`//button[contains(., "${name}")]`)}/value`, { text: "\uE007" });

  for (const shape of ["cube", "prism:5"]) {
    const input = execFileSync(program, ["generate", "--shape", shape]);
    const path = join(folder, `${shape.slice(0, 4)}.html`);
    writeFileSync(path, execFileSync(program, ["draw", "page", "-"], { input }));
    await post("/url", { url: pathToFileURL(path).href });
    await press("Spin left");
    await find(`//p[. = "1 move so far"]`);
    await press("Undo");
    const { moves } = JSON.parse(
      String(execFileSync(program, ["moves", "-", "--json"], { input })),
    );
    assert.ok(moves > 0);
    for (let left = moves; left > 0; --left) {
      await press("Hint");
      await find(`//p[contains(., " ${left} move") and contains(., "to go")]`);
      await press("Do it");
    }
    await find(`//p[starts-with(., "Solved!")]`);
  }
});
