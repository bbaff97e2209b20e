// Describes a box: in full beside the pointer, and in a line at the foot of the page.
import { trendOf } from "./colors.js";
import { byId, element } from "./dom.js";
import {
  formatChange,
  formatRelativeChange,
  formatShare,
  formatWeight,
  graphCaption,
} from "./format.js";
import { KINDS, Verdict } from "./profile.js";
/** @import { Box } from "./boxes.js" */

const POINTER_GAP = 14;

/**
 * Why a comparison's box is grey, if it is.
 * @param {Box} box
 */
function caveatOf(box) {
  if (!box.parent) return "";
  const { verdict } = box.weights.profile.routines[box.id];
  if (verdict === Verdict.noise) return ", within noise";
  return trendOf(box, verdict) === "noise" ? ", unlike the function as a whole" : "";
}

/**
 * @param {Box} box
 * @returns {[label: string, value: string][]}
 */
function figuresOf(box) {
  const { unit, profile, whole } = box.weights;
  if (profile.isComparison) {
    const remark = formatRelativeChange(box) + caveatOf(box);
    return [
      ["Change", `${formatChange(box, unit)} (${remark})`],
      ["Before", formatWeight(box.first, unit)],
      ["After", formatWeight(box.second, unit)],
    ];
  }
  const figures = new Map([["Total", box.weight]]);
  if (box.parent && !box.isInverted) figures.set("Self", box.self.weight);
  if (whole.first && whole.second) figures.set("On-CPU", box.first).set("Off-CPU", box.second);
  return [...figures].map(([label, weight]) => [
    label,
    `${formatWeight(weight, unit)} (${formatShare(weight, box.root.weight)})`,
  ]);
}

/** @param {Box} box */
function namesOf(box) {
  if (box.parent) return box.weights.profile.routines[box.id];
  const { name, samples } = graphCaption(box);
  return { name, library: samples };
}

/** @param {Box | null} box */
export function showStatus(box) {
  byId("hint").hidden = box !== null;
  byId("status-name").textContent = box && namesOf(box).name;
  byId("status-cost").textContent = box && figuresOf(box)[0][1];
}

/**
 * @param {Box} box
 * @param {number} x In the window.
 * @param {number} y
 */
export function showTooltip(box, x, y) {
  const tooltip = byId("tooltip");
  const { name, library } = namesOf(box);
  const origin = [box.parent && KINDS[box.kind], library].filter(Boolean).join(" · ");
  const figures = figuresOf(box).flatMap(([label, value]) => [
    element("dt", {}, label),
    element("dd", {}, value),
  ]);
  tooltip.replaceChildren(
    element("strong", {}, name),
    element("p", {}, origin),
    element("dl", {}, ...figures),
  );
  tooltip.hidden = false;
  const { offsetWidth, offsetHeight } = tooltip;
  const left = Math.min(x + POINTER_GAP, innerWidth - offsetWidth - 4);
  const fitsBelow = y + POINTER_GAP + offsetHeight < innerHeight;
  const top = fitsBelow ? y + POINTER_GAP : y - POINTER_GAP - offsetHeight;
  tooltip.style.translate = `${Math.max(left, 0)}px ${Math.max(top, 0)}px`;
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}
