import assert from "node:assert/strict";
import { after, test } from "node:test";
import { driveToTheEnd, onShow } from "./drive.js";
import { DESKTOP, PHONE, builtBook, pageNames, read, repository, startSite } from "./site.js";

const site = await startSite();
after(site.close);

/** @param {string} name */
const steppersOn = (name) => read(builtBook, `${name}.html`).split('class="stepper"').length - 1;

test("the book has at least ten steppers", () => assert.ok(steppersOn("print") >= 10));

for (const name of pageNames().filter((name) => name !== "print" && steppersOn(name) > 0)) {
  for (const viewport of [PHONE, DESKTOP]) {
    test(`${name}: steppers show what was recorded, at ${viewport.width} px`, async (t) => {
      const { page, problems } = await site.open(name, { viewport });
      t.after(() => page.close());
      const steppers = await page.locator(".stepper.live").all();
      assert.equal(steppers.length, steppersOn(name));
      for (const stepper of steppers) await driveToTheEnd(stepper, repository);
      assert.deepEqual(problems, []);
    });
  }
}

test("the keyboard works a stepper, and turns no page", async (t) => {
  const { page } = await site.open("try-finally");
  t.after(() => page.close());
  const stepper = page.locator(".stepper").first();
  /** @param {string[]} keys */
  async function stateAfter(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    return (await onShow(stepper)).lit.join();
  }

  await stepper.getByRole("button", { name: "Reset" }).focus();
  assert.equal(await stateAfter("Tab", "Tab", "Enter"), "S1");
  assert.equal(await stateAfter("ArrowRight"), "S2");
  assert.equal(await stateAfter("ArrowLeft"), "S1");
  assert.equal(await stateAfter("Tab", "Space"), "Sm2");
  assert.equal(await stateAfter("Home"), "S0");
  assert.equal(await stateAfter("ArrowLeft"), "S0");
  assert.equal(page.url(), `${site.url}try-finally.html`);
});

for (const medium of ["without JavaScript", "in print"]) {
  test(`${medium}, a stepper is its listing and its output`, async (t) => {
    const { page } = await site.open("try-finally", { javaScriptEnabled: medium === "in print" });
    t.after(() => page.close());
    if (medium === "in print") await page.emulateMedia({ media: "print" });
    const stepper = page.locator(".stepper").first();

    const output = stepper.locator(".listing.output pre code");
    assert.ok(await output.isVisible());
    assert.equal(await output.innerText(), read("examples/finally_machine/output.txt"));
    const source = stepper.locator(".listing.rust pre code");
    assert.match(await source.innerText(), /fn move_next[^]*fn dispose/);
    assert.ok(await source.evaluate((code) => code.scrollHeight <= code.clientHeight));
    assert.equal(await stepper.getByRole("button", { name: "Next" }).count(), 0);
  });
}
