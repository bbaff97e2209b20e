// Finds the functions that match what was typed, their share, and their boxes.
import { escapePattern, expressionOf } from "./patterns.js";
import { Costs } from "./weights.js";
/** @import { Box } from "./boxes.js" */
/** @import { Profile } from "./profile.js" */
/** @import { Weights } from "./weights.js" */

/**
 * Finds all that the text would as a pattern of the command line. As it is typed bit by bit, it also
 * finds any name, label or library that holds it literally, and case matters only if it has a
 * capital.
 * @param {Profile} profile
 * @param {string} typed
 * @returns {Uint8Array | null} By function; null when nothing is sought.
 */
export function matchRoutines({ routines }, typed) {
  const text = typed.trim();
  if (!text) return null;
  const flags = /[A-Z]/.test(text.replace(/\\./g, "")) ? "" : "i";
  const literal = escapePattern(text);
  const isExpression = literal !== text && expressionOf(text);
  const sought = new RegExp(isExpression ? `(?:${text})|${literal}` : literal, flags);
  /** @type {Map<string, boolean>} */
  const libraries = new Map();
  const matchesUnnamed = sought.test("unknown") || text === "[unnamed]";
  const matches = new Uint8Array(routines.length);
  routines.forEach(({ name, label, library, isUnnamed }, index) => {
    if (!libraries.has(library)) libraries.set(library, sought.test(library));
    const byItsName = isUnnamed
      ? matchesUnnamed || name.includes(text)
      : sought.test(name) || (label !== name && sought.test(label));
    matches[index] = Number(byItsName || libraries.get(library));
  });
  return matches;
}

/** @param {string} typed */
export function isBroken(typed) {
  try {
    return !new RegExp(typed);
  } catch {
    return true;
  }
}

/**
 * The cost of the stacks that pass through a match.
 * @param {Weights} weights
 * @param {Uint8Array} matches
 */
export function matchedCost({ profile, total }, matches) {
  const { parent, routine } = profile.tree;
  const sum = new Costs(1, total.part);
  const isInside = new Uint8Array(parent.length);
  for (let node = 1; node < parent.length; node++) {
    if (parent[node] <= 0) continue;
    const isBelow = isInside[parent[node]];
    isInside[node] = isBelow | matches[routine[node]];
    if (isInside[node] > isBelow) sum.add(0, total, node);
  }
  return sum.at(0);
}

/**
 * Marks the nodes at or beyond which, in the direction of the graph, there is a match.
 * @param {Box} root
 * @param {Uint8Array} matches
 */
function markLeads({ weights, isInverted }, matches) {
  const { parent, routine } = weights.profile.tree;
  const leads = new Uint8Array(parent.length);
  for (let node = 1; node < parent.length; node++) {
    if (parent[node] > 0 && (matches[routine[node]] || (isInverted && leads[parent[node]])))
      leads[node] = 1;
  }
  for (let node = parent.length - 1; !isInverted && node > 0; node--) {
    if (leads[node]) leads[parent[node]] = 1;
  }
  return leads;
}

/**
 * Every matching box, with the number of matches that it is inside: the outermost first, and among
 * those roughly the heaviest first. A graph can have millions, so they are found as they are asked for.
 * @param {Box[]} roots
 * @param {Uint8Array} matches
 * @returns {Generator<{box: Box, nesting: number}>}
 */
export function* matchedBoxes(roots, matches) {
  const leads = roots.length ? markLeads(roots[0], matches) : [];
  /** @param {Box} box */
  const beyond = (box) => (box.nodes.some((node) => leads[node]) ? box.children : []);
  let starts = roots;
  for (let nesting = 0; starts.length; nesting++) {
    let lighter = starts.flatMap(beyond);
    starts = [];
    while (lighter.length) {
      const least = lighter.reduce((most, { weight }) => Math.max(most, weight), 0) / 2;
      const pending = lighter;
      lighter = [];
      for (let box = pending.pop(); box; box = pending.pop()) {
        if (box.weight < least) lighter.push(box);
        else if (!matches[box.id]) beyond(box).forEach((child) => pending.push(child));
        else {
          starts.push(box);
          yield { box, nesting };
        }
      }
    }
  }
}

const MATCHES_AT_A_TIME = 500;

/** A walk from one matching box to the next. */
export class Tour {
  /** @type {Box[]} Those found so far. */
  boxes = [];
  at = -1;
  isComplete = false;
  #source;

  /**
   * @param {Box[]} roots
   * @param {Uint8Array} matches
   */
  constructor(roots, matches) {
    this.#source = matchedBoxes(roots, matches);
  }

  #findMore() {
    const found = [];
    while (!this.isComplete && found.length < MATCHES_AT_A_TIME) {
      const next = this.#source.next();
      if (next.done) this.isComplete = true;
      else found.push(next.value);
    }
    found.sort((a, b) => a.nesting - b.nesting || b.box.weight - a.box.weight);
    this.boxes.push(...found.map(({ box }) => box));
  }

  /**
   * @param {1 | -1} direction
   * @returns {Box | undefined}
   */
  step(direction) {
    if (this.at + 1 >= this.boxes.length) this.#findMore();
    const count = this.boxes.length;
    if (count) this.at = (Math.max(this.at + direction, -1) + count) % count;
    return this.boxes[this.at];
  }
}
