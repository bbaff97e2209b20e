// A function's source, with what each line cost in the whole recording.
import { element } from "./dom.js";
import { formatShare } from "./format.js";
/** @import { Profile, Source } from "./profile.js" */

/** @param {Profile} profile */
function recordedWeight({ samples, firstEvent }) {
  return samples.weight.reduce(
    (sum, weight, i) => (samples.channel[i] >> 1 === firstEvent ? sum + weight : sum),
    0,
  );
}

/**
 * @param {Source} source
 * @param {number} whole
 */
function listingOf({ file, lines }, whole) {
  const hottest = lines.reduce((most, [, , , total]) => Math.max(most, total), 1);
  const figure = (/** @type {number} */ weight) =>
    element("td", {}, weight ? formatShare(weight, whole) : "");
  const body = element("tbody");
  lines.forEach(([number, text, self, total], i) => {
    const row = element(
      "tr",
      {},
      figure(self),
      figure(total),
      element("td", {}, String(number)),
      element("td", {}, text),
    );
    row.classList.toggle("after-gap", i > 0 && number !== lines[i - 1][0] + 1);
    row.style.setProperty("--heat", `${total ? 8 + (40 * total) / hottest : 0}%`);
    body.append(row);
  });
  const titles = ["Self", "Total", "Line", file].map((title) => element("th", {}, title));
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...titles)), body);
  return element("div", { className: "listing", tabIndex: 0 }, table);
}

/**
 * @param {Profile} profile
 * @param {number} routine
 * @returns {HTMLElement[]}
 */
export function sourceSection(profile, routine) {
  if (!profile.sources) return [];
  const sources = profile.sources[routine];
  if (!sources) {
    const why = "No source: this function is not among the hottest, or its lines were not found.";
    return [element("p", { className: "remark" }, why)];
  }
  const whole = recordedWeight(profile);
  const scope = `of all ${profile.events[profile.firstEvent].name} in the recording`;
  return [
    element("h3", {}, "Source", element("small", {}, scope)),
    ...sources.map((source) => listingOf(source, whole)),
  ];
}
