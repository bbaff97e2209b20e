// node measure.js PAGE: prints, as JSON, the milliseconds that a page takes to paint, to zoom
// and to answer a key typed in search.
import { launch, visit } from "./browser.js";
/** @import { Browser } from "playwright-core" */

const RUNS = 5;

// In the page: notes when the first frame with a graph in it has been drawn.
function watchForPaint() {
  new MutationObserver(() =>
    requestAnimationFrame(() => setTimeout(() => performance.mark("painted"))),
  ).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

// In the page: the slowest of several zooms in and out, each from its event until the canvas has
// its new pixels. The clicks go ever further right, to boxes whose callees are not yet known.
async function slowestZoom() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#canvas"));
  const { left, bottom, width } = canvas.getBoundingClientRect();
  /** @param {() => void} act */
  const time = async (act) => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const [start, view] = [performance.now(), location.hash];
    act();
    canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
    return location.hash === view ? [] : [performance.now() - start];
  };
  const times = [];
  for (const share of [0.02, 0.25, 0.5, 0.75, 0.9]) {
    const point = { clientX: left + width * share, clientY: bottom - 200 };
    times.push(...(await time(() => canvas.dispatchEvent(new MouseEvent("click", point)))));
    times.push(...(await time(() => document.getElementById("zoom-out")?.click())));
    times.push(...(await time(() => document.getElementById("zoom-reset")?.click())));
  }
  if (!times.length) throw new Error("no click zoomed");
  return Math.max(...times);
}

// In the page: the slowest key of a few searches, from its event until the canvas has its pixels.
async function slowestKey() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#canvas"));
  const field = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
  document.getElementById("zoom-reset")?.click();
  let slowest = 0;
  for (const text of ["HashMap", "(alloc|free)", "e.*run"]) {
    for (let size = 1; size <= text.length; size++) {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const start = performance.now();
      field.value = text.slice(0, size);
      field.dispatchEvent(new Event("input"));
      canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
      slowest = Math.max(slowest, performance.now() - start);
    }
  }
  if (!document.getElementById("match-share")?.textContent) throw new Error("no key searched");
  return slowest;
}

/**
 * @param {Browser} browser
 * @param {string} path
 */
async function measure(browser, path) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(watchForPaint);
  await visit(page, path);
  const painted = await page.waitForFunction(
    () => performance.getEntriesByName("painted")[0]?.startTime,
  );
  const times = {
    paint: await painted.jsonValue(),
    zoom: await page.evaluate(slowestZoom),
    key: await page.evaluate(slowestKey),
  };
  await page.close();
  return times;
}

const browser = await launch();
const best = { paint: Infinity, zoom: Infinity, key: Infinity };
for (let run = 0; run < RUNS; run++) {
  const { paint, zoom, key } = await measure(browser, process.argv[2]);
  best.paint = Math.min(best.paint, paint);
  best.zoom = Math.min(best.zoom, zoom);
  best.key = Math.min(best.key, key);
}
await browser.close();
console.log(JSON.stringify(best));
