// What the page's tests share. tests/clients/test_page.py writes the pages, and runs the tests in
// the folder that holds them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, visit } from "../tools/browser.js";
/** @import { BrowserContextOptions, Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

/** A user's hands and eyes. */
export class Driver {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {string} name
   * @param {string} [fragment]
   */
  async open(name, fragment) {
    await this.page.goto("about:blank");
    await visit(this.page, `${name}.html`, fragment);
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {string} name */
  async click(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} selector */
  async text(selector) {
    return String(await this.page.locator(selector).textContent());
  }

  /** The cost and name of the current box. */
  async status() {
    return this.text("#status");
  }

  /** Presses Back or Forward, and waits for the page to follow. */
  async travel(steps = -1) {
    await this.page.evaluate(
      (steps) =>
        new Promise((onhashchange) =>
          Object.assign(window, { onhashchange }).history.go(steps),
        ).then(() => {}),
      steps,
    );
  }

  /**
   * Chooses from the context menu of the current box.
   * @param {string} name
   */
  async choose(name) {
    const { x, y } = await this.outline();
    await this.page.mouse.click(x + 4, y + 8, { button: "right" });
    await this.page.getByRole("menuitem", { name }).click();
    await this.page.mouse.move(0, 0);
  }

  /** The names and shares of the timeline's lanes. */
  async lanes() {
    return this.page.locator(".lane .names").allTextContents();
  }

  /** Where the current box is in the window. */
  async outline() {
    const place = await this.page.locator("#outline").boundingBox();
    assert.ok(place);
    return place;
  }

  /** The current box's share of the graph's width, to two places. */
  async width() {
    const canvas = await this.page.locator("#canvas").boundingBox();
    return Number(((await this.outline()).width / (canvas?.width ?? 0)).toFixed(2));
  }

  /** The colour that the canvas has in the current box, beside its label. */
  async color(across = 0) {
    const { x, y, width } = await this.outline();
    return this.page.locator("#canvas").evaluate(
      (/** @type {HTMLCanvasElement} */ canvas, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        const pixel = canvas.getContext("2d")?.getImageData(x - left + 2, y - top + 2, 1, 1);
        return [...(pixel?.data ?? [])].slice(0, 3);
      },
      [x + width * across, y],
    );
  }

  /**
   * The exact costs in a table's rows, by function.
   * @param {string} selector
   * @returns {Promise<Record<string, number[]>>}
   */
  async costs(selector = "#rows") {
    await this.page.locator(selector).waitFor({ state: "attached" });
    const entries = await this.page
      .locator(`${selector} tr`)
      .evaluateAll((rows) =>
        rows.map((row) => [
          row.querySelector(".name button")?.getAttribute("title"),
          [...row.querySelectorAll("data")].map(({ value }) => Number(value)),
        ]),
      );
    return Object.fromEntries(entries);
  }
}

/**
 * A test that also fails on a console error, a dialog, or a request for anything but a page.
 * @param {string} name
 * @param {(user: Driver, page: Page) => Promise<void>} run
 * @param {BrowserContextOptions} [options]
 */
export function pageTest(name, run, options) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    await run(new Driver(page), page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}
