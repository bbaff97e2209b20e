// The page of `scorch flamegraph --source`.
import assert from "node:assert/strict";
import { pageTest } from "./driver.js";

pageTest("selecting a frame shows its lines and their cost", async (user, page) => {
  /** @param {string} name */
  const hottestLine = async (name) => {
    await page.locator("#details h2", { hasText: name }).waitFor();
    return page.locator(".hottest td").allTextContents();
  };
  await user.open("source");
  await user.press("w");
  assert.deepEqual(await hottestLine("main"), [
    "25.00%",
    "100.00%",
    "2",
    "int main(void) { return work(); }",
  ]);
  await user.press("w");
  const work = 'int work(void) { return *"</script><b>"; }';
  assert.deepEqual(await hottestLine("work"), ["75.00%", "75.00%", "1", work]);
});

pageTest("a source that is newer than its binary is said to be", async (user) => {
  await user.open("edited");
  assert.match(await user.text("#notices"), /app.c: newer than the binary/);
});
