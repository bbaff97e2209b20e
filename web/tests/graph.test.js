// Moving about the graphs of known.html, whose stacks tests/clients/test_page.py lists.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest } from "./driver.js";

pageTest("W, A, S and D walk the boxes and the threads, the heaviest first", async (user) => {
  await user.open("known");
  const steps = [
    ["s", "120.000 ms (100.00%) render (101)"],
    ["w", "120.000 ms (100.00%) loop"],
    ["s", "120.000 ms (100.00%) render (101)"],
    ["d", "100.000 ms (100.00%) app (100)"],
    ["w", "100.000 ms (100.00%) main"],
    ["w", "60.000 ms (60.00%) parse"],
    ["d", "30.000 ms (30.00%) ui::View<int>::draw(Canvas&) const"],
    ["d", "30.000 ms (30.00%) ui::View<int>::draw(Canvas&) const"],
    ["ArrowLeft", "60.000 ms (60.00%) parse"],
    ["ArrowUp", "40.000 ms (40.00%) copy"],
  ];
  for (const [key, status] of steps) {
    await user.press(key);
    assert.equal(await user.status(), status);
  }
});

pageTest("zooms stack, and Backspace undoes one", async (user, page) => {
  await user.open("known");
  await user.press("d", "w", "w");
  assert.equal(await user.width(), 0.6);
  await user.press("Space", "w");
  assert.equal(await user.width(), 0.67);
  await user.press("Space");
  assert.equal(await user.width(), 1);
  await user.press("Backspace");
  assert.equal(await user.width(), 0.67);
  await user.click("Zoom out");
  assert.equal(await user.width(), 0.4);
  assert.ok(await page.locator("#zoom").isHidden());
});

pageTest("hovering gives the full name, and a click zooms", async (user, page) => {
  await user.open("known");
  await user.press("d", "w", "w", "d");
  const { x, y } = await user.outline();
  await user.press("s");
  await page.mouse.move(x + 9, y + 9);
  assert.deepEqual(await page.locator("#tooltip :is(strong, p, dd)").allTextContents(), [
    "ui::View<int>::draw(Canvas&) const",
    "Native · /lib/libapp.so",
    "30.000 ms (30.00%)",
    "0 (0.00%)",
  ]);
  await page.mouse.click(x + 9, y + 9);
  assert.equal(await user.width(), 1);
});

pageTest("the inverted graph starts from the sampled functions", async (user) => {
  await user.open("known", "together=true");
  await user.press("2", "s");
  assert.equal(await user.status(), "120.000 ms (54.55%) copy");
  await user.press("s");
  assert.equal(await user.status(), "50.000 ms (22.73%) loop");
  await user.press("d");
  assert.equal(await user.status(), "40.000 ms (18.18%) parse");
});

pageTest("search gives the share, marks the matches and steps through them", async (user, page) => {
  await user.open("known");
  await user.press("/");
  await page.keyboard.type("^(copy|PARSE)$");
  assert.equal(await page.locator("#match-share").textContent(), "54.55%");
  await page.locator("#search").fill("^(copy|parse)$");
  assert.equal(await page.locator("#match-share").textContent(), "63.64%");
  await user.press("Enter");
  assert.equal(await user.status(), "60.000 ms (60.00%) parse");
  assert.deepEqual(await user.color(), [230, 100, 230]);
  await user.press("Escape", "n");
  assert.equal(await user.status(), "50.000 ms (41.67%) copy");
  await user.press("Shift+N", "Shift+N");
  assert.equal(await page.locator("#match-position").textContent(), "3 of 3");
  await page.locator("#search").fill("draw(");
  assert.equal(await page.locator("#match-share").textContent(), "13.64%");
  await page.locator("#search").fill("nothing");
  assert.equal(await page.locator("#match-share").textContent(), "No match");
});

pageTest("the address keeps the view", async (user, page) => {
  await user.open("known");
  await user.click("Together");
  await user.click("Light or dark");
  await page.locator("#search").fill("a&b=#c");
  await page.locator("#graph").focus();
  await user.press("w", "w", "Space");
  await user.open("known", new URL(page.url()).hash.slice(1));
  await user.press("a");
  assert.equal(await user.status(), "70.000 ms (31.82%) sys_write");
  assert.equal(await user.width(), 1);
  assert.equal(await page.locator("#search").inputValue(), "a&b=#c");
  assert.match(String(await page.locator("html").getAttribute("style")), /dark/);
});

pageTest("an address that makes no sense gives the usual view", async (user) => {
  await user.open("known", "view=x&event=9&part=-1&range=5.1&zoom=99.99&selected=1e9&sort=x");
  await user.press("w");
  assert.equal(await user.status(), "120.000 ms (100.00%) loop");
});

pageTest("each scheme gives the colours of the picture", async (user) => {
  for (const scheme of ["kind", "hot", "dso", "legacy"]) {
    await user.open("known", `colors=${scheme}`);
    await user.press("w", "w");
    const box = /<title>sys_write .*?fill="rgb\((.*?)\)"/.exec(
      readFileSync(`${scheme}.svg`, "utf8"),
    );
    assert.equal(String(await user.color()), box?.[1]);
  }
});

pageTest("the legend names the kinds that occur", async (user, page) => {
  await user.open("known");
  assert.deepEqual(await page.locator("#legend li").allTextContents(), ["Native", "Kernel"]);
});

pageTest("--style old puts the main thread first and counts samples", async (user) => {
  await user.open("old");
  await user.press("w");
  assert.equal(await user.status(), "4 samples (100.00%) main");
});

pageTest("the limits on depth and share hide boxes but change no total", async (user) => {
  await user.open("limited");
  await user.press("d", "w", "w", "w");
  assert.equal(await user.status(), "60.000 ms (60.00%) parse");
  await user.press("d");
  assert.equal(await user.status(), "60.000 ms (60.00%) parse");
  await user.press("3");
  assert.deepEqual((await user.costs()).copy, [120e6, 120e6]);
});

pageTest("a stack thousands of frames deep can be searched to its end", async (user, page) => {
  await user.open("deep", "search=^leaf$");
  await user.press("n");
  assert.equal(await user.status(), "1 sample (100.00%) leaf");
  await page.waitForFunction(() => Number(document.getElementById("graph")?.scrollTop) < 50);
});

pageTest(
  "a narrow, dark window holds every view",
  async (user, page) => {
    await user.open("known");
    for (const view of ["1", "2", "3"]) {
      await user.press(view);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    }
    assert.match(String(await page.locator("html").getAttribute("style")), /dark/);
  },
  { viewport: { width: 340, height: 700 }, colorScheme: "dark" },
);
