// Moving about the graphs of known.html, whose stacks tests/clients/test_page.py lists.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pageTest } from "./driver.js";

pageTest("W, A, S and D walk the boxes and the threads, the heaviest first", async (user) => {
  await user.open("known");
  const steps = [
    ["s", "Total 120.000 ms, 100.00% of render (101) render (101)"],
    ["w", "Total 120.000 ms, 100.00% of render (101) loop"],
    ["s", "Total 120.000 ms, 100.00% of render (101) render (101)"],
    ["d", "Total 100.000 ms, 100.00% of app (100) app (100)"],
    ["w", "Total 100.000 ms, 100.00% of app (100) main"],
    ["w", "Total 60.000 ms, 60.00% of app (100) parse"],
    ["d", "Total 30.000 ms, 30.00% of app (100) ui::View<int>::draw(Canvas&) const"],
    ["d", "Total 30.000 ms, 30.00% of app (100) ui::View<int>::draw(Canvas&) const"],
    ["ArrowLeft", "Total 60.000 ms, 60.00% of app (100) parse"],
    ["ArrowUp", "Total 40.000 ms, 40.00% of app (100) copy"],
  ];
  for (const [key, status] of steps) {
    await user.press(key);
    assert.equal(await user.status(), status);
  }
});

pageTest("Back and Forward undo a zoom, and Zoom out goes one level", async (user, page) => {
  await user.open("known");
  await user.press("d", "w", "w", "w");
  assert.equal(await user.width(), 0.4);
  await user.press("Space");
  assert.equal(await user.width(), 1);
  await user.travel();
  assert.equal(await user.width(), 0.4);
  await user.travel(1);
  assert.equal(await user.width(), 1);
  await user.open("known", new URL(page.url()).hash.slice(1));
  await user.click("Zoom out");
  assert.equal(await user.width(), 0.67);
  await user.press("Backspace");
  assert.equal(await user.width(), 0.4);
  await user.press("Escape");
  assert.ok(await page.locator("#zoom").isHidden());
});

pageTest(
  "a link names its place, and holds on a page that is written again",
  async (user, page) => {
    await user.open("known");
    await user.press("d", "w", "w", "d");
    const fragment = new URL(page.url()).hash.slice(1);
    assert.equal(
      decodeURIComponent(fragment),
      "at=100&at=main&at=ui::View::draw&selected=ui::View::draw",
    );
    await user.open("later", fragment);
    assert.match(await user.status(), /75.00% of app \(100\) ui::View<int>::draw/);
  },
);

pageTest("keys reach the graph after a button is clicked", async (user) => {
  await user.open("known");
  await user.click("Together");
  await user.press("ArrowUp", "ArrowUp", "Space");
  assert.match(await user.status(), /sys_write/);
  assert.equal(await user.width(), 1);
});

pageTest("a name or a stack is copied by a key or from the menu", async (user, page) => {
  await page.context().grantPermissions(["clipboard-read"]);
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await user.open("known");
  await user.press("d", "w", "w", "Control+c");
  assert.equal(await copied(), "parse");
  await user.press("d", "c");
  assert.equal(await copied(), "ui::View<int>::draw(Canvas&) const");
  await user.press("w");
  await user.choose("Copy the stack");
  assert.equal(await copied(), "copy\nui::View<int>::draw(Canvas&) const\nmain");
});

pageTest("reshaping leaves a trail that can be undone, and a command line", async (user) => {
  await user.open("known", "together=true");
  await user.press("w", "d", "w");
  await user.choose("Make it the root");
  await user.press("w", "m", "ArrowUp", "Enter");
  const command =
    "scorch flamegraph -i known.data --root parse --collapse-recursion --one-flamegraph";
  assert.equal(await user.text("#command"), command);
  await user.press("3");
  assert.deepEqual(await user.costs(), { copy: [40e6, 40e6], parse: [20e6, 60e6] });
  await user.click("Undo root parse");
  assert.deepEqual((await user.costs()).copy, [120e6, 120e6]);
  await user.travel();
  assert.equal(await user.text("#command"), command);
});

pageTest("the page opens with findings, which lead into the graph", async (user, page) => {
  await user.open("known");
  const finding = page.locator(".findings li", { hasText: "sys_write" }).last();
  assert.equal(await finding.textContent(), "31.82%sys_write");
  await finding.getByRole("link").click();
  assert.equal(await user.status(), "Self 70.000 ms, 31.82% of all 2 threads sys_write");
  assert.equal(await user.width(), 1);
  await user.click("‹ Findings");
  await page.locator(".findings a", { hasText: "parse" }).first().click();
  assert.equal(await user.status(), "Total 60.000 ms, 60.00% of app (100) parse");
  assert.match(await user.text("#notices"), /samples/);
});

pageTest("what is too narrow is one box, and search reaches inside it", async (user, page) => {
  await user.open("wide");
  await user.press("w");
  const { x, y, width } = await user.outline();
  await page.mouse.click(x + width - 9, y - 9);
  assert.match(await user.status(), /25,000 samples, 100.00% .* 25,000 functions too narrow/);
  await page.locator("#search").fill("^f24999$");
  await user.press("Enter");
  assert.match(await user.status(), /^Total 1 sample, .* f24999$/);
  assert.equal(await user.width(), 1);
});

pageTest("any name on the page is found, and a broken pattern is called so", async (user, page) => {
  await user.open("names", "view=table");
  const names = Object.keys(await user.costs());
  assert.equal(names.length, 7);
  for (const name of names) {
    await page.locator("#search").fill(name);
    assert.deepEqual(Object.keys(await user.costs()), [name]);
  }
  await page.locator("#search").fill("(alloc|free");
  assert.equal(await user.text("#match-share"), "Not a valid pattern");
});

pageTest("the tooltip follows a scroll, and keeps its figures in view", async (user, page) => {
  await user.open("deep");
  await user.press("w");
  const { x, y } = await user.outline();
  await page.mouse.move(x + 9, y + 9);
  assert.equal(await user.text("#tooltip strong"), "a");
  await page.locator("#graph").evaluate((graph) => (graph.scrollTop -= 18));
  await page.locator("#tooltip strong", { hasText: "bbb" }).waitFor();
  const [figures, tooltip] = await Promise.all(
    ["#tooltip dl", "#tooltip"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(figures && tooltip && figures.y + figures.height < tooltip.y + tooltip.height);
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
    "30.000 ms, 30.00% of app (100)",
    "0, 0.00% of app (100)",
  ]);
  await page.mouse.click(x + 9, y + 9);
  assert.equal(await user.width(), 1);
});

pageTest("the inverted graph starts from the sampled functions", async (user) => {
  await user.open("known", "together=true");
  await user.press("2", "s");
  assert.equal(await user.status(), "Self 120.000 ms, 54.55% of all 2 threads copy");
  await user.press("s");
  assert.equal(
    await user.status(),
    "Self of copy, via this 50.000 ms, 22.73% of all 2 threads loop",
  );
  await user.press("d");
  assert.equal(
    await user.status(),
    "Self of copy, via this 40.000 ms, 18.18% of all 2 threads parse",
  );
});

pageTest("search gives the share, marks the matches and steps through them", async (user, page) => {
  await user.open("known");
  await user.press("/");
  await page.keyboard.type("^(copy|PARSE)$");
  assert.equal(await page.locator("#match-share").textContent(), "54.55% of all 2 threads");
  await page.locator("#search").fill("^(copy|parse)$");
  assert.equal(await page.locator("#match-share").textContent(), "63.64% of all 2 threads");
  await user.press("Enter");
  assert.equal(await user.status(), "Total 60.000 ms, 60.00% of app (100) parse");
  assert.deepEqual(await user.color(), [230, 100, 230]);
  await user.press("Escape", "n");
  assert.equal(await user.status(), "Total 50.000 ms, 41.67% of render (101) copy");
  await user.press("Shift+N", "Shift+N");
  assert.equal(await page.locator("#match-position").textContent(), "4 of 4");
  await page.locator("#search").fill("draw(");
  assert.equal(await page.locator("#match-share").textContent(), "13.64% of all 2 threads");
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
  assert.equal(await user.status(), "Total 70.000 ms, 31.82% of all 2 threads sys_write");
  assert.equal(await user.width(), 1);
  assert.equal(await page.locator("#search").inputValue(), "a&b=#c");
  assert.match(String(await page.locator("html").getAttribute("style")), /dark/);
});

pageTest("an address that makes no sense gives the usual view", async (user) => {
  await user.open("known", "view=x&event=9&part=-1&time=5-1&zoom=99.99&selected=1e9&sort=x");
  await user.press("w");
  assert.equal(await user.status(), "Total 120.000 ms, 100.00% of render (101) loop");
});

pageTest("each scheme gives the colours of the picture", async (user) => {
  for (const scheme of ["kind", "hot", "dso", "legacy"]) {
    await user.open("known", `colors=${scheme}`);
    await user.press("w", "w");
    const box = /<title>sys_write .*?fill="#(.*?)"/.exec(readFileSync(`${scheme}.svg`, "utf8"));
    assert.equal(Buffer.from(await user.color()).toString("hex"), box?.[1]);
  }
});

pageTest("the legend names the kinds that occur", async (user, page) => {
  await user.open("known");
  assert.deepEqual(await page.locator("#legend li").allTextContents(), ["Native", "Kernel"]);
  await page.getByLabel("Colours").selectOption("dso");
  assert.equal(await page.locator("#legend li").first().textContent(), "libapp.so");
});

pageTest("--style old puts the main thread first and counts samples", async (user) => {
  await user.open("old");
  await user.press("w");
  assert.equal(await user.status(), "Total 4 samples, 100.00% of app (100) main");
});

pageTest("the limits on depth and share hide boxes but change no total", async (user, page) => {
  await user.open("limited");
  await user.press("d", "w", "w", "w");
  assert.equal(await user.status(), "Total 60.000 ms, 60.00% of app (100) parse");
  const { x, y, width } = await user.outline();
  await page.mouse.move(x + width + 9, y + 9);
  assert.equal(await user.text("#tooltip strong"), "1 function too narrow to draw");
  await user.press("3");
  assert.deepEqual((await user.costs()).copy, [120e6, 120e6]);
});

pageTest("a stack thousands of frames deep can be searched to its end", async (user, page) => {
  await user.open("deep", "search=^leaf$");
  await user.press("n");
  assert.equal(await user.status(), "Total 1 sample, 100.00% of all stacks leaf");
  await page.waitForFunction(() => Number(document.getElementById("graph")?.scrollTop) < 50);
});

pageTest(
  "a narrow, dark window holds every view",
  async (user, page) => {
    await user.open("known");
    for (const view of ["1", "2", "4", "3"]) {
      await user.press(view);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    }
    assert.ok(Number((await page.locator("#rows .name").first().boundingBox())?.width) > 300);
    assert.match(String(await page.locator("html").getAttribute("style")), /dark/);
  },
  { viewport: { width: 340, height: 700 }, colorScheme: "dark" },
);
