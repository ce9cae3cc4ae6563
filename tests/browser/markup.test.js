// Source text that looks like markup stays text, all the way from an example to the screen.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { driveToTheEnd } from "./drive.js";
import { repository, startSite } from "./site.js";

/** Records and builds the book in fixture/, with the real theme and the real tools. */
function buildFixture() {
  // Cargo must find the workspace above it.
  const book = path.join(repository, "target/browser-fixture");
  rmSync(book, { recursive: true, force: true });
  cpSync(path.join(import.meta.dirname, "fixture"), book, { recursive: true });
  for (const name of ["book.toml", "theme"]) {
    cpSync(path.join(repository, name), path.join(book, name), { recursive: true });
  }
  const target = path.resolve(repository, process.env.CARGO_TARGET_DIR ?? "target");
  const env = { ...process.env, CARGO_TARGET_DIR: target };
  for (const command of ["bless", "build"]) {
    execFileSync("cargo", ["book", command], { cwd: book, env, stdio: "pipe" });
  }
  return book;
}

test("Vec<u8> and </script> stay text in a stepper", async (t) => {
  const book = buildFixture();
  const site = await startSite(path.join(book, "book"));
  t.after(site.close);
  const { page, problems } = await site.open("index");
  const stepper = page.locator(".stepper");

  await driveToTheEnd(stepper, book);
  await stepper.getByRole("button", { name: "Next" }).click();
  assert.match(await stepper.locator(".listing.rust").innerText(), /Vec<u8>[^]*"<\/script>/);
  assert.match(await stepper.locator(".stepper-status").innerText(), /<\/script><b>/);
  assert.match(await stepper.locator(".stepper-fields").innerText(), /<\/script><b>/);
  assert.match(await stepper.locator(".stepper-output").innerText(), /<\/script><b>/);
  assert.match(await stepper.locator(".mermaid").innerText(), /<\/script>/);
  assert.equal(await stepper.locator("script, b, u8").count(), 0);
  assert.deepEqual(problems, []);
});
