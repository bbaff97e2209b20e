// The cells that the table of functions and the details share.
import { trendOf } from "./colors.js";
import { element } from "./dom.js";
import { formatAmount, formatChange, formatRelativeChange, formatShare } from "./format.js";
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
 * @param {number} routine
 * @param {Cost} cost
 * @param {number} whole The weight of a full bar.
 */
export function costCell({ profile, weights }, routine, cost, whole) {
  const { isComparison, routines } = profile;
  const [amount, share] = isComparison
    ? [formatChange(cost, weights.unit), formatRelativeChange(cost)]
    : [formatAmount(cost.weight, weights.unit), formatShare(cost.weight, whole)];
  const value = String(isComparison ? cost.second - cost.first : cost.weight);
  const cell = element(
    "td",
    { className: "cost" },
    element("data", { value }, amount),
    element("span", {}, share),
  );
  if (isComparison) cell.classList.add(trendOf(cost, routines[routine].verdict));
  else cell.style.setProperty("--share", share);
  return cell;
}

/**
 * A function's label, which selects it.
 * @param {Store} store
 * @param {number} routine
 */
export function routineCell(store, routine) {
  const { name, label } = store.profile.routines[routine];
  const onclick = () => store.update({ selected: routine });
  return element("td", { className: "name" }, element("button", { title: name, onclick }, label));
}
