// Finds the functions that match what was typed, their share, and their boxes.
/** @import { Box } from "./boxes.js" */
/** @import { Profile } from "./profile.js" */
/** @import { Weights } from "./weights.js" */

/**
 * Case matters only if the text has a capital. What is not a regular expression, as `operator(`,
 * is taken literally.
 * @param {string} text
 */
function patternOf(text) {
  const flags = /[A-Z]/.test(text.replace(/\\./g, "")) ? "" : "i";
  try {
    return new RegExp(text, flags);
  } catch {
    return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), flags);
  }
}

/**
 * @param {Profile} profile
 * @param {string} text
 * @returns {boolean[] | null} By function; null when nothing is sought.
 */
export function matchRoutines({ routines }, text) {
  if (!text) return null;
  const pattern = patternOf(text);
  return routines.map(
    ({ name, label, library }) =>
      pattern.test(name) || pattern.test(label) || pattern.test(library),
  );
}

/**
 * The cost of the stacks that pass through a match.
 * @param {Weights} weights
 * @param {boolean[]} matches
 */
export function matchedCost(weights, matches) {
  const { routine } = weights.profile.tree;
  const keyOf = (/** @type {number} */ node) =>
    routine[node] >= 0 && matches[routine[node]] ? 0 : -1;
  return weights.sumOncePerStack(1, keyOf).at(0);
}

/**
 * Marks the nodes at or beyond which, in the direction of the graph, there is a match.
 * @param {Box} root
 * @param {boolean[]} matches
 */
function markLeads({ weights, isInverted }, matches) {
  const { parent, routine } = weights.profile.tree;
  const leads = new Uint8Array(parent.length);
  for (let node = 1; node < parent.length; node++) {
    const isMatch = routine[node] >= 0 && matches[routine[node]];
    if (isMatch || (isInverted && leads[parent[node]])) leads[node] = 1;
  }
  if (!isInverted) {
    for (let node = parent.length - 1; node > 0; node--) leads[parent[node]] |= leads[node];
  }
  return leads;
}

/**
 * The matching boxes that are not inside another, the heaviest first.
 * @param {Box[]} roots
 * @param {boolean[]} matches
 */
export function matchedBoxes(roots, matches) {
  if (!roots.length) return [];
  const leads = markLeads(roots[0], matches);
  const found = [];
  const pending = [...roots];
  for (const box of pending) {
    if (box.parent && matches[box.id]) found.push(box);
    else if (box.nodes.some((node) => leads[node]))
      box.children.forEach((child) => pending.push(child));
  }
  return found.sort((a, b) => b.weight - a.weight);
}
