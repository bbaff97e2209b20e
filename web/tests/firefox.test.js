// The main path, in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { programOf } from "../tools/browser.js";

test("Firefox zooms, goes back, searches, reshapes and draws every view", async (context) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: programOf("FIREFOX", "firefox-esr", "firefox"),
    // Beside what puppeteer turns off: nothing in the background can reach a host.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.manage-offline-status": false },
    timeout: 120_000,
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(8000);
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  /** @type {(selector: string, text: string) => Promise<unknown>} */
  const shows = (selector, text) =>
    page
      .waitForFunction(
        (selector, text) => document.querySelector(selector)?.textContent?.includes(text),
        {},
        selector,
        text,
      )
      .catch(async () =>
        assert.fail(
          `${selector} lacks "${text}": ${await page.$eval(selector, (it) => it.textContent)}`,
        ),
      );
  await page.setViewport({ width: 1200, height: 800 });
  await page.goto(`${pathToFileURL("known.html")}#together=true`);
  await page.waitForSelector("body[aria-busy=false]");
  await shows("#about", "Heaviest subtrees");

  await page.keyboard.type("ww ");
  await shows("#status", "70.000 ms, 31.82% of all 2 threads sys_write");
  await page.waitForSelector("#zoom:not([hidden])");
  await page.evaluate(() => history.back());
  await page.waitForSelector("#zoom[hidden]");

  await page.keyboard.type("/copy\n");
  await shows("#match-share", "54.55%");
  await page.click("#outline", { button: "right" });
  await page.click('#menu [aria-label="Make it the root"]');
  await shows("#command", "--root copy");
  await shows("#live-facts", "120.000 ms");
  await page.click("#clear-steps");

  for (const view of ["inverted", "chart"]) {
    await page.click(`#view-${view}`);
    await page.keyboard.type("s");
    await shows("#status", view === "chart" ? "loop" : "Self 120.000 ms");
  }
  await page.click("#view-table");
  await shows("#rows", "copylibapp.so");
  assert.deepEqual(faults, []);
});
