// The pane about the selected function: its cost, source, callers and callees.
import { costCell, importanceOf, routineCell } from "./cells.js";
import { byId, element } from "./dom.js";
import { counted } from "./format.js";
import { scrollToHottestLines, sourceSection } from "./source.js";
import { cached } from "./store.js";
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
      element(
        "tr",
        {},
        costCell(store, routine, costs.at(routine), whole),
        routineCell(store, routine),
      ),
    );
  const remark =
    routines.length > rows.length
      ? `the first ${rows.length} of ${counted(routines.length, "function")}`
      : "";
  return [
    element("h3", {}, title, element("small", {}, rows.length ? remark : "none")),
    element("table", { id: title.toLowerCase() }, element("tbody", {}, ...rows)),
  ];
}

/**
 * @param {Store} store
 * @param {Weights} weights
 * @param {number} routine
 */
function describeRoutine(store, weights, routine) {
  if (routine < 0) {
    const wanted = store.profile.sources ? "source, callers" : "callers";
    return [
      element("p", { className: "remark" }, `Select a function to see its ${wanted} and callees.`),
    ];
  }
  const { name, label, library } = store.profile.routines[routine];
  const { self, total } = store.routineCosts;
  const { callers, callees } = weights.around(routine);
  /** @type {(title: string, costs: Costs) => HTMLElement} */
  const costRow = (title, costs) =>
    element(
      "tr",
      {},
      costCell(store, routine, costs.at(routine), weights.whole.weight),
      element("td", {}, title),
    );
  return [
    element("h2", {}, label),
    element("p", { className: "remark" }, name === label ? "" : name),
    element("p", { className: "remark" }, library),
    element("table", {}, element("tbody", {}, costRow("Self", self), costRow("Total", total))),
    ...sourceSection(store.profile, routine),
    ...neighbourSection(store, "Callers", callers, total.weight(routine)),
    ...neighbourSection(store, "Callees", callees, total.weight(routine)),
  ];
}

/** @param {Store} store */
export function setUpDetails(store) {
  const pane = byId("details");
  pane.classList.toggle("wide", store.profile.sources !== undefined);
  const fill = cached((/** @type {Weights} */ weights, /** @type {number} */ routine) => {
    const hadFocus = pane.contains(document.activeElement);
    pane.replaceChildren(...describeRoutine(store, weights, routine));
    scrollToHottestLines(pane);
    if (hadFocus) pane.focus();
  });
  store.subscribe(() => {
    pane.hidden = !store.state.details && store.state.view !== "table";
    // It walks the whole tree, so the graph is drawn first.
    if (!pane.hidden)
      requestAnimationFrame(() => setTimeout(() => fill(store.weights, store.state.selected)));
  });
}
