// node screenshot.js PAGE PICTURE [FRAGMENT [WIDTH HEIGHT]]
import { launch, visit } from "./browser.js";

const [path, picture, fragment, width = "1280", height = "660"] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: Number(width), height: Number(height) } });
await visit(page, path, fragment);
await page.waitForFunction(() => document.querySelector("#details[hidden], #about > *"));
await page.screenshot({ path: picture });
await browser.close();
