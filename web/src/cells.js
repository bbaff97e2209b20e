// The cells that the table of functions and the details share.
import { marginOf, verdictOf } from "./describe.js";
import { element } from "./dom.js";
import { formatAmount, formatChange, formatRelativeChange, formatShare } from "./format.js";
/** @import { Judgement } from "./profile.js" */
/** @import { Store } from "./store.js" */
/** @import { Cost } from "./weights.js" */

/**
 * What ranks a cost: its weight, or in a comparison the size of its change.
 * @param {Store} store
 * @param {Cost} cost
 */
export function importanceOf({ profile }, cost) {
  return profile.isComparison ? Math.abs(cost.second - cost.first) : cost.weight;
}

/**
 * A cost with its share and a bar, or in a comparison its change.
 * @param {Store} store
 * @param {Cost} cost
 * @param {number} whole The weight of a full bar.
 * @param {Judgement} [judgement] On this cost in all threads, so it is left out if some are.
 */
export function costCell({ profile, weights, state }, cost, whole, judgement) {
  const { isComparison } = profile;
  const [amount, share] = isComparison
    ? [formatChange(cost, weights.unit), formatRelativeChange(cost)]
    : [formatAmount(cost.weight, weights.unit), formatShare(cost.weight, whole)];
  const value = String(isComparison ? cost.second - cost.first : cost.weight);
  const parts = [element("data", { value }, amount), " ", element("span", {}, share)];
  const cell = element("td", { className: "cost" }, ...parts);
  if (!isComparison) cell.style.setProperty("--share", share);
  if (judgement && !state.threads && cost.weight) {
    cell.dataset.verdict = verdictOf(judgement);
    cell.append(
      element("small", {}, `${verdictOf(judgement)}, ${marginOf(judgement, weights.unit)}`),
    );
  }
  return cell;
}

/**
 * A function's label, which selects it.
 * @param {Store} store
 * @param {number} routine
 */
export function routineCell(store, routine) {
  const { name, label } = store.profile.routines[routine];
  const select = () => store.go({ selected: routine, details: true });
  return element(
    "td",
    { className: "name" },
    element("button", { title: name, onclick: select }, element("bdi", {}, label)),
  );
}

/**
 * A row about a function, which has its context menu.
 * @param {number} routine
 * @param {HTMLElement[]} cells
 */
export function routineRow(routine, cells) {
  const row = element("tr", {}, ...cells);
  row.dataset.routine = String(routine);
  return row;
}
