// What is around the text: search, themes, contents, tabs, and the ways to open the book.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, builtBook, settled, startSite } from "./site.js";

const site = await startSite();
after(site.close);

test("search finds a section and leads to it", async (t) => {
  const { page, problems } = await site.open("glossary");
  t.after(() => page.close());
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("searchbox").pressSequentially("fibonacci");
  await page.locator('#mdbook-searchresults a[href^="infinite-sequences"]').first().click();
  await page.waitForURL(/infinite-sequences\.html\?highlight=fibonacci/);
  await settled(page);

  assert.ok((await page.locator("main p mark").count()) > 0);
  assert.equal(await page.locator(".mermaid:not(:has(svg))").count(), 0);
  assert.deepEqual(problems, []);
});

test("words marked by a search spoil no diagram", async (t) => {
  const { page, problems } = await site.newTab();
  t.after(() => page.close());
  await page.goto(`${site.url}try-finally.html?highlight=state`);
  await settled(page);
  assert.equal(await page.locator(".mermaid:not(:has(svg))").count(), 0);
  assert.deepEqual(problems, []);
});

test("diagrams follow the system's theme, and then the reader's choice", async (t) => {
  const { page } = await site.open("try-finally", { colorScheme: "light" });
  t.after(() => page.close());
  const arrow = page.locator(".transition").first();
  const ink = () => arrow.evaluate((path) => getComputedStyle(path).stroke);
  const light = await ink();

  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForSelector("html.navy");
  assert.notEqual(await ink(), light);

  await page.getByRole("button", { name: "Light or dark" }).click();
  await page.getByRole("menuitem", { name: "Light" }).click();
  assert.equal(await ink(), light);
  await page.reload();
  assert.equal(await ink(), light);
});

test("a diagram's text alternative reads out its arrows", async (t) => {
  const { page } = await site.open("loops-and-locals");
  t.after(() => page.close());
  assert.equal(
    await page.locator(".stepper").first().getByRole("img").getAttribute("aria-label"),
    "From outside to 0 before. From 0 before to 1 suspended: first item. " +
      "From 0 before to -1 after: no items. From 1 suspended to itself: next item. " +
      "From 1 suspended to -1 after: i > limit.",
  );
});

test("the text and the steppers do not wait for mermaid", async (t) => {
  const { page } = await site.newTab();
  t.after(() => page.close());
  await page.route("**/mermaid.min.js", () => {});
  await page.goto(`${site.url}try-finally.html`, { waitUntil: "domcontentloaded" });

  const stepper = page.locator(".stepper").first();
  await stepper.getByRole("button", { name: "Next" }).click();
  assert.match(await stepper.locator(".stepper-fields").innerText(), /state\s*1/);
  assert.ok(await page.getByRole("heading", { level: 1 }).isVisible());
});

test("the print page asks to print once its diagrams are drawn", async (t) => {
  const { page } = await site.newTab();
  t.after(() => page.close());
  await page.addInitScript(() => {
    window.print = () => {
      const undrawn = document.querySelectorAll(".mermaid:not(:has(svg))").length;
      document.body.dataset.undrawn = String(undrawn);
    };
  });
  await page.goto(`${site.url}print.html`);
  assert.equal(await page.locator("body[data-undrawn]").getAttribute("data-undrawn"), "0");
});

test("twins are tabs that the arrow keys change, and both are printed", async (t) => {
  const { page } = await site.open("try-finally");
  t.after(() => page.close());
  const twins = page.locator("main > .twins").first();
  const shown = () =>
    twins.locator(".listing:visible").evaluateAll((all) => all.map((it) => it.className));

  assert.deepEqual(await shown(), ["listing csharp"]);
  await twins.getByRole("tab", { name: "C#" }).press("ArrowRight");
  assert.deepEqual(await shown(), ["listing rust"]);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await shown(), ["listing csharp", "listing rust"]);
});

for (const javaScriptEnabled of [true, false]) {
  test(`on a phone the contents open, ${javaScriptEnabled ? "with" : "without"} JavaScript`, async (t) => {
    const { page } = await site.open("glossary", { viewport: PHONE, javaScriptEnabled });
    t.after(() => page.close());
    await page.locator("#mdbook-sidebar-toggle:visible, label.icon-button").click();
    await page.locator("#mdbook-sidebar").getByRole("link", { name: "Recursion" }).click();
    await page.waitForURL(`${site.url}recursion.html`);
  });
}

test("the book works from a folder, with no server", async (t) => {
  const { page, problems } = await site.newTab();
  t.after(() => page.close());
  await page.goto(pathToFileURL(path.join(builtBook, "try-finally.html")).href);
  await settled(page);
  assert.equal(await page.locator(".stepper").first().locator(".node.lit").count(), 1);
  assert.deepEqual(problems, []);
});

test("the page for a missing address has the book's contents", async (t) => {
  // It alone must know where the site is: at the root, unless `site-url` says otherwise.
  const atRoot = await startSite(builtBook, "/");
  t.after(atRoot.close);
  const { page, problems } = await atRoot.open("404");
  assert.ok(await page.getByRole("link", { name: "Recursion" }).isVisible());
  assert.deepEqual(problems, []);
});
