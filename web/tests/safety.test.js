// Recorded text stays text, and a page keeps to itself.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { pageTest } from "./driver.js";

const MARKUP = `</script><img src=x onerror=alert(1)>&amp;"'{{data}}`;

pageTest(
  "names, paths and titles that look like markup are shown as they are",
  async (user, page) => {
    await user.open("markup", "details=true");
    assert.equal(await page.title(), MARKUP);
    assert.ok((await page.locator("#facts").textContent())?.includes(MARKUP));
    assert.equal(await page.locator(".lane [title^=Show]").textContent(), `${MARKUP} (100)`);
    await user.press("w");
    const { x, y } = await user.outline();
    await page.mouse.move(x + 9, y + 9);
    assert.equal(await page.locator("#tooltip strong").textContent(), MARKUP);
    assert.equal(await page.locator("#tooltip p").textContent(), `Native · /${MARKUP}`);
    await user.press("3");
    assert.deepEqual(Object.keys(await user.costs()), ["bad\ufffdbyte", MARKUP]);
    await page.locator("#callees").waitFor();
    assert.equal(await page.locator("img").count(), 0);
  },
);

pageTest("so they are in a picture", async (_, page) => {
  await page.goto(String(pathToFileURL("markup.svg")));
  assert.equal(await page.locator("text").first().textContent(), MARKUP);
  assert.equal(await page.locator("img, script, parsererror").count(), 0);
});

pageTest("an embedded page waits for flamegraphInit and leaves its host alone", async (_, page) => {
  await page.goto(String(pathToFileURL("host.html")));
  assert.ok(await page.locator("#flamegraph_id").isHidden());
  await page.getByText("Show").click();
  const frame = page.frameLocator("iframe");
  await frame.locator("#graph").press("w");
  assert.equal(await frame.locator("#status-name").textContent(), MARKUP);
  assert.equal(await page.title(), "Host");
  assert.equal(new URL(page.url()).hash, "");
});
