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
    const place = () => outline?.style.cssText + text("status");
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
      weights[own.join(";")] = Number(
        /([\d,]+) events?, /.exec(text("status-cost"))?.[1].replaceAll(",", ""),
      );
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
  await page.getByLabel("Include All 4 threads of 2 processes").check();
  await assertTableEquals(user, "cycles");
});

pageTest("a typed range equals stackcollapse --time", async (user, page) => {
  await user.open("random", "view=table&event=cpu-cycles");
  await page.getByLabel("From, in seconds").fill("0.01");
  await page.getByLabel("To, in seconds").fill("0.04");
  await user.press("Enter");
  await assertTableEquals(user, "range");
});

pageTest(
  "callers and callees count a recursive stack once, and Back retraces them",
  async (user, page) => {
    await user.open("random", "view=table&event=cpu-cycles");
    await page.locator("#rows").getByRole("button", { name: "lib0_fn0" }).click();
    for (const [table, step] of Object.entries({ callers: -1, callees: 1 })) {
      const sums = sumFolded("cycles", (frames) =>
        frames.filter((_, i) => frames[i - step] === "lib0_fn0" && frames[i] !== "lib0_fn0"),
      );
      const expected = Object.entries(sums).map(([routine, sum]) => [routine, [sum]]);
      assert.deepEqual(await user.costs(`#${table}`), Object.fromEntries(expected));
    }
    assert.equal(await page.locator("#details h2").textContent(), "lib0_fn0");
    const callee = page.locator("#callees button").first();
    const name = String(await callee.textContent());
    await callee.click();
    assert.equal(await user.text("#rows [aria-current] .name"), name);
    await user.travel();
    assert.equal(await user.text("#rows [aria-current] .name"), "lib0_fn0");
  },
);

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
  assert.equal(await user.status(), "Total 90.000 ms, 100.00% of app (100) main");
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
  await user.open("waits", "view=table&time=0.2-0.3");
  assert.deepEqual(await user.costs(), { sleep: [100e6, 100e6], main: [0, 100e6] });
});

pageTest(
  "the heading and the lanes follow the range, and a bad one is refused",
  async (user, page) => {
    await user.open("known", "time=0-0.45");
    assert.deepEqual(await user.lanes(), [
      "All 2 threads100.00%",
      "app (100)58.82%",
      "render (101)41.18%",
    ]);
    assert.match(
      await user.text("#live-facts"),
      /Samples5Event.*Total time170.000 msRange0 to 0.45 s/,
    );
    await page.getByLabel("From, in seconds").fill("0.46");
    await user.press("Enter");
    assert.equal(await user.text("#range-problem"), "The range must end after it begins.");
  },
);

pageTest("a filter is stated, and the ruler starts where the recording does", async (user) => {
  await user.open("filtered", "view=table&time=0.35-0.45");
  assert.match(await user.text("#facts"), /Filters--include-tid 101/);
  assert.deepEqual((await user.costs()).loop, [0, 70e6]);
});

pageTest(
  "processes and pools fold, and a choice survives a change of event",
  async (user, page) => {
    await user.open("pools");
    const pool = "worker-* (5 threads)";
    assert.deepEqual(await user.lanes(), [
      "All 7 threads of 2 processes100.00%",
      "Process app (100)75.00%",
      `${pool}62.50%`,
      "app (100)12.50%",
      "other (200)25.00%",
    ]);
    await user.click(`Threads of ${pool}`);
    assert.equal((await user.lanes()).length, 10);
    await user.click("Process app (100)");
    assert.match(
      await user.text("#live-facts"),
      /^Processapp \(100\)Threads6Samples6Eventcpu-cycles/,
    );
    await user.click("Process app (100)");
    await page.getByLabel("Event").selectOption("instructions");
    assert.match(await user.text("#live-facts"), /Threads2Samples2EventinstructionsEvent count14/);
    await page.getByLabel("Include other (200)").uncheck();
    await page.getByLabel("Event").selectOption("cpu-cycles");
    assert.match(await user.text("#live-facts"), /Threads6Samples6/);
  },
);

pageTest("the chart draws each wait as long as it lasted, by its kind", async (user, page) => {
  await user.open("waits", "view=chart");
  await user.press("w");
  const root = await user.outline();
  for (const [share, state, length] of [
    [0.3, "Blocked", "500"],
    [0.8, "Preempted", "300"],
  ]) {
    await page.mouse.move(root.x + root.width * Number(share), root.y + root.height + 9);
    assert.equal(await user.text("#tooltip strong"), state);
    assert.match(await user.text("#tooltip dl"), new RegExp(`for ${length}.00\\d ms$`));
  }
  await page.mouse.click(root.x + root.width * 0.3, root.y + root.height + 45);
  assert.match(await user.status(), /^Total 500.00\d ms, .* sleep$/);
  assert.equal(await user.width(), 1);
  await user.travel();
  assert.ok(await page.locator("#zoom").isHidden());
});

pageTest("no samples is said in words", async (user, page) => {
  await user.open("known");
  await page.getByLabel("Include All 2 threads").uncheck();
  await user.press("w", "2", "3", "1");
  assert.ok(await page.getByText("No samples").isVisible());
  await user.open("empty");
  assert.ok(await page.getByText("No samples").isVisible());
});

pageTest("data of several pieces is read whole", async (user) => {
  await user.open("large", "view=table&search=^f11999_|^f0_");
  assert.deepEqual(Object.values(await user.costs()), [
    [12000, 12000],
    [1, 1],
  ]);
});

pageTest("the wheel zooms the chart about the pointer, and moves it", async (user, page) => {
  await user.open("waits", "view=chart&time=0.2-0.6&details=false");
  const canvas = await page.locator("#canvas").boundingBox();
  assert.ok(canvas);
  await page.mouse.move(canvas.x + canvas.width / 2, canvas.y + 40);
  /** @type {(key: string, delta: number) => Promise<string[]>} */
  const turn = async (key, delta) => {
    const earlier = page.url();
    await page.keyboard.down(key);
    await page.mouse.wheel(0, delta);
    await page.waitForURL((url) => url.href !== earlier);
    await page.keyboard.up(key);
    const ends = await Promise.all(["#from", "#to"].map((id) => page.locator(id).inputValue()));
    return ends.map((end) => Number(end).toFixed(2));
  };
  assert.deepEqual(await turn("Control", -200), ["0.30", "0.50"]);
  assert.deepEqual(await turn("Shift", canvas.width / 2), ["0.40", "0.60"]);
});
