// Describes a box: in full beside the pointer, and in a line at the foot of the page.
import { figuresOf, nameOf } from "./describe.js";
import { byId, element, placeBeside } from "./dom.js";
/** @import { Box } from "./boxes.js" */

const POINTER_GAP = 14;

/**
 * @param {Box | null} box
 * @param {boolean} hasGraph Without one, the hint about its keys would be wrong.
 */
export function showStatus(box, hasGraph = true) {
  byId("hint").hidden = box !== null || !hasGraph;
  byId("status-name").textContent = box && nameOf(box);
  byId("status-cost").textContent = box && figuresOf(box)[0].join(" ");
}

/**
 * @param {Box} box
 * @param {number} x In the window.
 * @param {number} y
 */
export function showTooltip(box, x, y) {
  const tooltip = byId("tooltip");
  const { routine, weights } = box;
  const origin = routine ? [weights.profile.palette.kinds[box.kind].name, routine.library] : [];
  if (box.id < 0) origin.push("Click to zoom in");
  const figures = figuresOf(box).flatMap(([label, value]) => [
    element("dt", {}, label),
    element("dd", {}, value),
  ]);
  tooltip.replaceChildren(
    element("strong", {}, nameOf(box)),
    element("p", {}, origin.filter(Boolean).join(" · ")),
    element("dl", {}, ...figures),
  );
  tooltip.hidden = false;
  placeBeside(tooltip, x, y, POINTER_GAP);
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}
