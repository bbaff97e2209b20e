// The page of `scorch diff`.
import assert from "node:assert/strict";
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
    ["+1.000 s (+100.0%) slower", "red"],
    ["+10.000 ms (+1.0%, within noise) steady", "grey"],
    ["−500.000 ms (−50.0%) faster", "blue"],
    ["−400.000 ms (gone) vanished", "blue"],
    ["+300.000 ms (new) appeared", "red"],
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

pageTest("the table ranks by change, of the mean run", async (user) => {
  await user.open("diff", "view=table");
  assert.deepEqual(Object.entries(await user.costs()), [
    ["slower", [1000e6, 1000e6]],
    ["faster", [-500e6, -500e6]],
    ["vanished", [-400e6, -400e6]],
    ["appeared", [300e6, 300e6]],
    ["steady", [10e6, 10e6]],
    ["main", [0, 410e6]],
  ]);
});
