// The numbers on the page, under each way of narrowing it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest } from "./driver.js";
/** @import { Driver } from "./driver.js" */

/**
 * What `stackcollapse` printed.
 * @param {string} name
 */
function readFolded(name) {
  const lines = readFileSync(`${name}.folded`, "utf8").trim().split("\n");
  return lines.map((line) => ({
    frames: line.slice(0, line.lastIndexOf(" ")).split(";").slice(1),
    weight: Number(line.slice(line.lastIndexOf(" "))),
  }));
}

/**
 * For each key, the weight of the stacks that have it.
 * @param {string} name
 * @param {(frames: string[]) => string[]} keysOf
 */
function sumFolded(name, keysOf) {
  /** @type {Record<string, number>} */
  const sums = {};
  for (const { frames, weight } of readFolded(name)) {
    for (const key of new Set(keysOf(frames))) sums[key] = (sums[key] ?? 0) + weight;
  }
  return sums;
}

/**
 * @param {Driver} user
 * @param {string} name
 */
async function assertTableEquals(user, name) {
  const self = sumFolded(name, (frames) => frames.slice(-1));
  const totals = Object.entries(sumFolded(name, (frames) => frames));
  const expected = totals.map(([routine, total]) => [routine, [self[routine] ?? 0, total]]);
  assert.deepEqual(await user.costs(), Object.fromEntries(expected));
}

// In the page: visits every box by its keys, and gives each one's weight by its path.
function walkGraph(/** @type {string[]} */ [outwards, inwards]) {
  /** @param {string} key */
  const press = (key) => {
    const outline = document.getElementById("outline");
    const place = () => outline?.style.cssText + location.hash;
    const before = place();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    return place() !== before;
  };
  const text = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";
  /** @type {Record<string, number>} */
  const weights = {};
  /** @param {string[]} path */
  const visitChildren = (path) => {
    if (!press(outwards)) return;
    do {
      const own = [...path, text("status-name")];
      weights[own.join(";")] = parseInt(text("status-cost").replaceAll(",", ""));
      visitChildren(own);
    } while (press("d"));
    press(inwards);
  };
  press(inwards);
  visitChildren([]);
  return weights;
}

/** @param {string[]} frames */
const prefixesOf = (frames) => frames.map((_, last) => frames.slice(0, last + 1).join(";"));

pageTest("every box weighs what stackcollapse says", async (user, page) => {
  await user.open("few", "together=true");
  assert.deepEqual(await page.evaluate(walkGraph, ["w", "s"]), sumFolded("few", prefixesOf));
  await user.open("few", "together=true&view=inverted");
  const inverted = sumFolded("few", (frames) => prefixesOf([...frames].reverse()));
  assert.deepEqual(await page.evaluate(walkGraph, ["s", "w"]), inverted);
});

pageTest("the table equals stackcollapse for each event and thread", async (user, page) => {
  await user.open("random", "view=table");
  await page.getByLabel("Event").selectOption("instructions");
  await assertTableEquals(user, "instructions");
  await page.getByLabel("Event").selectOption("cpu-cycles");
  await assertTableEquals(user, "cycles");
  await user.click("render (101)");
  await page.getByLabel("Include child (200)").check();
  await assertTableEquals(user, "two-threads");
  await page.getByLabel("Include All 4 threads").check();
  await assertTableEquals(user, "cycles");
});

pageTest("a typed range equals stackcollapse --time", async (user, page) => {
  await user.open("random", "view=table&event=0");
  await page.getByLabel("From, in seconds").fill("0.01");
  await page.getByLabel("To, in seconds").fill("0.04");
  await user.press("Enter");
  await assertTableEquals(user, "range");
});

pageTest("callers and callees count a recursive stack once", async (user, page) => {
  await user.open("random", "view=table&event=0");
  await user.click("lib0_fn0");
  for (const [table, step] of Object.entries({ callers: -1, callees: 1 })) {
    const sums = sumFolded("cycles", (frames) =>
      frames.filter((_, i) => frames[i - step] === "lib0_fn0"),
    );
    const expected = Object.entries(sums).map(([routine, sum]) => [routine, [sum]]);
    assert.deepEqual(await user.costs(`#${table}`), Object.fromEntries(expected));
  }
  assert.equal(await page.locator("#details h2").textContent(), "lib0_fn0");
});

pageTest("the table sorts, shows short labels and follows the arrows", async (user, page) => {
  await user.open("known", "view=table");
  const labels = () => page.locator("#rows .name").allTextContents();
  assert.deepEqual((await labels()).slice(0, 2), ["copy", "sys_write"]);
  await page.locator("#sort-name").click();
  assert.deepEqual(await labels(), [
    "copy",
    "loop",
    "main",
    "parse",
    "sys_write",
    "ui::View::draw",
  ]);
  await user.press("Enter");
  assert.equal((await labels())[0], "ui::View::draw");
  await user.press("Tab", "Tab", "ArrowDown");
  await page.locator("#details h2", { hasText: "sys_write" }).waitFor();
});

pageTest("dragging over the timeline narrows every view", async (user, page) => {
  await user.open("known", "together=true");
  const strip = await page.locator(".lane .strip").first().boundingBox();
  assert.ok(strip);
  await page.mouse.move(strip.x + strip.width * 0.55, strip.y + 5);
  await page.mouse.down();
  await page.mouse.move(strip.x - 20, strip.y + 5, { steps: 3 });
  await page.mouse.up();
  await user.press("w");
  assert.equal(await user.status(), "90.000 ms (100.00%) main");
  await user.press("3");
  assert.deepEqual((await user.costs()).copy, [70e6, 70e6]);
  await user.click("Clear");
  assert.deepEqual((await user.costs()).copy, [120e6, 120e6]);
});

pageTest("on-CPU and off-CPU time equal stackcollapse's", async (user) => {
  await user.open("waits", "view=table");
  await assertTableEquals(user, "mixed-on-off-cpu");
  await user.click("On-CPU");
  await assertTableEquals(user, "on-cpu");
  await user.click("Off-CPU");
  await assertTableEquals(user, "off-cpu");
});

pageTest("a range inside a wait holds that much of it", async (user) => {
  await user.open("waits", "view=table&range=200000.300000");
  assert.deepEqual(await user.costs(), { sleep: [100e6, 100e6], main: [0, 100e6] });
});

pageTest("no samples is said in words", async (user, page) => {
  await user.open("known");
  await page.getByLabel("Include All 2 threads").uncheck();
  await user.press("w", "2", "3", "1");
  assert.ok(await page.getByText("No samples").isVisible());
  await user.open("empty");
  assert.ok(await page.getByText("No samples").isVisible());
});
