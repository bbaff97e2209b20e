// The page of `scorch diff`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest } from "./driver.js";

/** @param {number[]} color */
function hueOf([red, , blue]) {
  if (Math.abs(red - blue) < 16) return "grey";
  return red > blue ? "red" : "blue";
}

pageTest("slower is red, faster blue and noise grey, and what vanished is there", async (user) => {
  await user.open("diff");
  await user.press("w", "w");
  for (const [status, hue] of [
    ["Total +1.000 s (+100.0%, slower) slower", "red"],
    ["Total +10.000 ms (+1.0%, within noise) steady", "grey"],
    ["Total −500.000 ms (−50.0%, faster) faster", "blue"],
    ["Total −400.000 ms (gone, faster) vanished", "blue"],
    ["Total +300.000 ms (new, slower) appeared", "red"],
  ]) {
    assert.deepEqual([await user.status(), hueOf(await user.color())], [status, hue]);
    await user.press("d");
  }
});

pageTest("either side can give the widths", async (user) => {
  await user.open("diff");
  await user.click("After");
  await user.press("w", "w");
  assert.equal(await user.width(), 0.52);
  await user.press("d", "d", "d", "d");
  assert.match(String(await user.status()), /appeared/);
});

pageTest("the table ranks by change, of the mean run", async (user, page) => {
  await user.open("diff", "view=table");
  assert.ok(await page.locator("#hint").isHidden());
  assert.deepEqual(Object.entries(await user.costs()), [
    ["slower", [1000e6, 1000e6]],
    ["faster", [-500e6, -500e6]],
    ["vanished", [-400e6, -400e6]],
    ["appeared", [300e6, 300e6]],
    ["steady", [10e6, 10e6]],
    ["main", [0, 410e6]],
  ]);
});

pageTest("self and total have the verdicts and margins of the JSON", async (user, page) => {
  const [parse] = JSON.parse(readFileSync("split.json", "utf8")).functions.filter(
    (/** @type {{name: string}} */ { name }) => name === "parse",
  );
  assert.deepEqual([parse.self.verdict, parse.total.verdict], ["moved", "faster"]);
  await user.open("split", "view=table");
  assert.deepEqual(
    await page.locator("#rows tr", { hasText: "parse" }).locator("small").allTextContents(),
    [parse.self, parse.total].map(
      ({ verdict, margin }) => `${verdict}, ± ${(margin / 1e6).toFixed(3)} ms`,
    ),
  );
  assert.match(await user.text("#notices .result"), /^(Slower|Faster): /);
  await user.press("1", "w", "w");
  assert.equal(hueOf(await user.color()), "blue");
  assert.deepEqual(await user.color(0.99), [0xe3, 0xc9, 0x78]);
});

pageTest("--normalize shows shares, and no time", async (user) => {
  await user.open("normalized", "view=table");
  assert.match(await user.text("#rows tr:first-child"), /^\+23.08 pt .*29.41%52.49%slower/);
  assert.doesNotMatch(await user.text("#rows"), /\d m?s\b/);
});

pageTest("names keep their room at any width", async (user, page) => {
  await user.open("diff", "view=table&details=true");
  for (const width of [400, 600, 800, 1024, 1400]) {
    await page.setViewportSize({ width, height: 700 });
    assert.ok(Number((await page.locator("#rows .name").first().boundingBox())?.width) > 180);
  }
  await user.click("Close the details");
  assert.ok(await page.locator("#details").isHidden());
});
