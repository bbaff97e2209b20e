// The pane about the selected function: its cost, source, callers and callees. While there is
// none, it has the findings.
import { costCell, importanceOf, routineCell, routineRow } from "./cells.js";
import { byId, element } from "./dom.js";
import { findingsSection } from "./findings.js";
import { counted, scopeOf } from "./format.js";
import { scrollToHottestLines, sourceSection } from "./source.js";
import { cached } from "./store.js";
/** @import { Judgement } from "./profile.js" */
/** @import { Store } from "./store.js" */
/** @import { Costs, Weights } from "./weights.js" */

const MOST_NEIGHBOURS = 100;

/**
 * @param {Store} store
 * @param {string} title
 * @param {Costs} costs By caller or callee.
 * @param {number} whole The selected function's total.
 */
function neighbourSection(store, title, costs, whole) {
  const importance = (/** @type {number} */ routine) => importanceOf(store, costs.at(routine));
  const routines = [...costs.first.keys()]
    .filter((routine) => costs.weight(routine))
    .sort((a, b) => importance(b) - importance(a));
  const rows = routines
    .slice(0, MOST_NEIGHBOURS)
    .map((routine) =>
      routineRow(routine, [costCell(store, costs.at(routine), whole), routineCell(store, routine)]),
    );
  const remarks = store.profile.isComparison ? [] : ["shares of its total"];
  if (routines.length > rows.length)
    remarks.push(`the first ${rows.length} of ${counted(routines.length, "function")}`);
  return [
    element("h3", {}, title, element("small", {}, rows.length ? remarks.join("; ") : "none")),
    element("table", { id: title.toLowerCase() }, element("tbody", {}, ...rows)),
  ];
}

/**
 * @param {Store} store
 * @param {Weights} weights
 * @param {number} routine
 */
function describeRoutine(store, weights, routine) {
  if (routine < 0 && store.profile.topics.length) return findingsSection(store);
  if (routine < 0) {
    const wanted = store.profile.sources ? "source, callers" : "callers";
    return [
      element("p", { className: "remark" }, `Select a function to see its ${wanted} and callees.`),
    ];
  }
  const { name, label, library, judged } = store.profile.routines[routine];
  const { self, total, callers, callees } = weights.around(routine);
  const scope = store.profile.isComparison ? "" : `, of ${scopeOf(weights)}`;
  /** @type {(title: string, costs: Costs, judgement?: Judgement) => HTMLElement} */
  const costRow = (title, costs, judgement) =>
    routineRow(routine, [
      costCell(store, costs.at(routine), weights.whole.weight, judgement),
      element("td", {}, title, element("span", { className: "remark" }, scope)),
    ]);
  const costRows = [costRow("Self", self, judged?.self), costRow("Total", total, judged?.total)];
  return [
    element("h2", {}, label),
    element("p", { className: "remark" }, name === label ? "" : name),
    element("p", { className: "remark" }, library),
    element("table", {}, element("tbody", {}, ...costRows)),
    ...sourceSection(store.profile, routine),
    ...neighbourSection(store, "Callers", callers, total.weight(routine)),
    ...neighbourSection(store, "Callees", callees, total.weight(routine)),
  ];
}

/** @param {Store} store */
export function setUpDetails(store) {
  const pane = byId("details");
  pane.classList.toggle("wide", store.profile.sources !== undefined);
  byId("close-details").addEventListener("click", () => store.update({ details: false }));
  byId("to-findings").addEventListener("click", () => store.go({ selected: -1 }));
  const fill = cached((/** @type {Weights | null} */ weights, /** @type {number} */ routine) => {
    const hadFocus = pane.contains(document.activeElement);
    byId("to-findings").hidden = routine < 0 || !store.profile.topics.length;
    byId("about").replaceChildren(...describeRoutine(store, weights ?? store.weights, routine));
    pane.scrollTop = 0;
    scrollToHottestLines(pane);
    if (hadFocus) pane.focus();
  });
  const refill = () => fill(store.state.selected < 0 ? null : store.weights, store.state.selected);
  store.subscribe(() => {
    pane.hidden = !store.state.details;
    // The graph is drawn first.
    if (!pane.hidden) requestAnimationFrame(() => setTimeout(refill));
  });
}
