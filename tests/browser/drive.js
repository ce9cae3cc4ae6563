// Drives a stepper through its recording, and holds what it shows against the example's files.

import assert from "node:assert/strict";
import path from "node:path";
import { read, readWithoutAnchors } from "./site.js";

/** @typedef {import("playwright-core").Locator} Locator */

/**
 * What a reader sees in a stepper.
 * @param {Locator} stepper
 */
export function onShow(stepper) {
  return stepper.evaluate((root) => {
    /** @param {string} selector */
    const texts = (selector) => Array.from(root.querySelectorAll(selector), (it) => it.textContent);
    const line = root.querySelector(".line[aria-current]")?.getBoundingClientRect();
    const pane = root.querySelector(".listing.rust pre")?.getBoundingClientRect();
    return {
      event: texts(".stepper-event")[0],
      line: texts(".line[aria-current]"),
      lineInSight: !line || (!!pane && pane.top <= line.top && line.bottom <= pane.bottom),
      lit: Array.from(root.querySelectorAll(".node.lit"), (node) => node.id.split("-")[1]),
      names: texts("dt"),
      values: texts("dd"),
      output: texts(".stepper-output pre")[0],
    };
  });
}

/**
 * Takes every step, and every way to clean up, then goes back.
 * @param {Locator} stepper
 * @param {string} book the folder that holds `examples/`
 */
export async function driveToTheEnd(stepper, book) {
  const example = (await stepper.locator(".listing.rust").getAttribute("data-example")) ?? "";
  const folder = path.join(book, "examples", example);
  const lines = readWithoutAnchors(folder, "main.rs").split(/(?<=\n)/);
  /** @type {Recording} */
  const { steps, clean_up: cleanUp } = JSON.parse(read(folder, "steps.json"));

  /** @param {string} name */
  const button = (name) => stepper.getByRole("button", { name, exact: true });
  /** @param {Step[]} taken */
  async function expectAfter(taken) {
    const step = taken[taken.length - 1];
    assert.deepEqual(await onShow(stepper), {
      event: step.event,
      line: step.line === null ? [] : [lines[step.line - 1]],
      lineInSight: true,
      lit: step.state === null ? [] : [step.state],
      names: step.fields.map(({ name }) => name),
      values: step.fields.map(({ value }) => value ?? "(not Debug)"),
      output: taken.map(({ printed }) => printed).join(""),
    });
  }

  assert.ok(await button("Back").isDisabled());
  assert.equal(await stepper.locator(".stepper-bar button:visible").count(), cleanUp ? 4 : 3);
  for (const [index, step] of steps.entries()) {
    const taken = steps.slice(0, index + 1);
    if (index > 0) await button("Next").click();
    await expectAfter(taken);
    if (cleanUp && step.clean_up) {
      await button(cleanUp).click();
      await expectAfter([...taken, step.clean_up]);
      assert.ok(await button("Next").isDisabled());
      await button("Back").click();
      await expectAfter(taken);
    }
  }
  assert.ok(await button("Next").isDisabled());
  assert.equal((await onShow(stepper)).output, read(folder, "output.txt"));

  await button("Back").click();
  await expectAfter(steps.slice(0, -1));
  await button("Reset").press("Enter");
  await expectAfter(steps.slice(0, 1));
}
