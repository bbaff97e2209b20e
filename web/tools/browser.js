// Opens pages in headless Chromium: $CHROMIUM, or the `chromium` on PATH.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
/** @import { Page } from "playwright-core" */

/**
 * The program that a variable names, or else the first of some names that is on PATH.
 * @param {string} variable
 * @param {string[]} names
 */
export function programOf(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const program = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!program) throw new Error(`there is no ${names[0]} on PATH; install it, or set ${variable}`);
  return program;
}

export function launch() {
  const executablePath = programOf("CHROMIUM", "chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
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
