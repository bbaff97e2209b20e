// A function's source, with what each line cost in the whole recording.
import { element } from "./dom.js";
import { baseName, formatShare } from "./format.js";
/** @import { Passage, Profile, Unplaced } from "./profile.js" */

/**
 * @param {Passage} passage
 * @param {number} whole
 */
function listingOf({ file, inlined, lines }, whole) {
  const hottest = lines.reduce((most, [, , , total]) => Math.max(most, total), 1);
  const share = (/** @type {number} */ weight) => (weight ? formatShare(weight, whole) : "");
  const body = element("tbody");
  lines.forEach(([number, text, self, total], i) => {
    const cells = [share(self), share(total), String(number), text];
    const row = element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
    row.classList.toggle("after-gap", i > 0 && number !== lines[i - 1][0] + 1);
    row.classList.toggle("hottest", total === hottest);
    row.style.setProperty("--heat", `${total ? 8 + (40 * total) / hottest : 0}%`);
    body.append(row);
  });
  const place = inlined ? `${inlined}, inlined from ${baseName(file)}` : baseName(file);
  const titles = ["Self", "Total", "Line"].map((title) => element("th", {}, title));
  const head = element("tr", {}, ...titles, element("th", { title: file }, place));
  const table = element("table", {}, element("thead", {}, head), body);
  return element("div", { className: "listing", tabIndex: 0 }, table);
}

/**
 * @param {Unplaced} unplaced
 * @param {number} whole
 */
function remarkOn([why, self, total], whole) {
  const cost = `${formatShare(self, whole)} self and ${formatShare(total, whole)} total`;
  return element("p", { className: "remark unplaced" }, `No line for ${cost}: ${why}.`);
}

/**
 * @param {Profile} profile
 * @param {number} routine
 * @returns {HTMLElement[]}
 */
export function sourceSection({ sources, events, firstEvent }, routine) {
  if (!sources) return [];
  const listings = sources.listings.filter((listing) => listing.routine === routine);
  const passages = listings.flatMap((listing) => listing.passages);
  const unplaced = listings.flatMap((listing) => listing.unplaced);
  if (!passages.length && !unplaced.length) {
    const why = "No source: this function is not among the hottest, or its lines were not found.";
    return [element("p", { className: "remark" }, why)];
  }
  const scope = `shares of all ${events[firstEvent].name} in the recording`;
  return [
    element("h3", {}, "Source", element("small", {}, scope)),
    ...unplaced.map((cost) => remarkOn(cost, sources.weight)),
    ...passages.map((passage) => listingOf(passage, sources.weight)),
  ];
}

/** @param {HTMLElement} pane */
export function scrollToHottestLines(pane) {
  for (const listing of pane.querySelectorAll(".listing")) {
    const row = listing.querySelector(".hottest");
    if (row instanceof HTMLElement) listing.scrollTop = row.offsetTop - listing.clientHeight / 2;
  }
}
