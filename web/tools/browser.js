// Opens pages in headless Chromium: $CHROMIUM, or the `chromium` on PATH.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
/** @import { Page } from "playwright-core" */

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((path) => join(path, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("there is no chromium on PATH; install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/**
 * Returns once the page has drawn itself.
 * @param {Page} page
 * @param {string} path
 * @param {string} fragment
 */
export async function visit(page, path, fragment = "") {
  await page.goto(`${pathToFileURL(path)}#${fragment}`);
  await page.waitForSelector("body[aria-busy=false]");
}
