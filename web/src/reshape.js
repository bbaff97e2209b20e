// The command line's options that reshape stacks, applied to the page's tree. Nodes keep their
// numbers: one that is taken out only loses its links, and its samples move to a caller.
import { byLibrary, byName } from "./patterns.js";
import { OTHER, linksOf } from "./profile.js";
/** @import { Option, Profile, Routine, Tree } from "./profile.js" */

/**
 * @typedef {object} Frame
 * @property {boolean} matches
 * @property {boolean} isBelowMatch
 * @property {Routine} routine
 * @property {Routine | undefined} caller
 *
 * @typedef {object} Rule
 * @property {string} title
 * @property {"name" | "library"} [field] What a pattern for it is made from.
 * @property {(pattern: string) => (routine: Routine) => boolean} matcherOf
 * @property {(frame: Frame) => boolean} [dropsFrame]
 * @property {(frame: Frame) => boolean} [dropsStack] Asked of the frame at which the stack ends.
 * @property {number} [stage] The filters come first, whenever they were written.
 */

/** @param {Frame} frame */
const isOutside = ({ matches, isBelowMatch }) => !matches && !isBelowMatch;

/** @type {Record<string, Rule>} */
export const RULES = {
  "--focus": {
    title: "Keep only the stacks through it",
    field: "name",
    matcherOf: byName,
    dropsStack: isOutside,
    stage: -1,
  },
  "--ignore": {
    title: "Drop the stacks through it",
    field: "name",
    matcherOf: byName,
    dropsStack: (frame) => !isOutside(frame),
    stage: -1,
  },
  "--root": {
    title: "Make it the root",
    field: "name",
    matcherOf: byName,
    dropsFrame: isOutside,
    dropsStack: isOutside,
  },
  "--prune": {
    title: "Fold its callees into it",
    field: "name",
    matcherOf: byName,
    dropsFrame: (frame) => frame.isBelowMatch,
  },
  "--remove-method": {
    title: "Remove it from the stacks",
    field: "name",
    matcherOf: byName,
    dropsFrame: (frame) => frame.matches,
    stage: -2,
  },
  "--only": {
    title: "Keep only its library",
    field: "library",
    matcherOf(pattern) {
      const matchers = [byName(pattern), byLibrary(pattern)];
      return (routine) => matchers.some((matches) => matches(routine));
    },
    dropsFrame: (frame) => !frame.matches,
  },
  "--collapse-library": {
    title: "Collapse its library",
    field: "library",
    matcherOf: byLibrary,
    dropsFrame: ({ matches, routine, caller }) => matches && routine.library === caller?.library,
  },
  "--collapse-recursion": {
    title: "Collapse all recursion",
    matcherOf: () => () => false,
    dropsFrame: ({ routine, caller }) => routine === caller && !routine.isUnnamed,
  },
};

/**
 * Steps as the command line takes them: in its order, and with one --focus, as a second would
 * widen the first.
 * @param {Option[]} steps
 */
export function inOrder(steps) {
  const focus = steps.filter(([flag]) => flag === "--focus").at(-1);
  return steps
    .filter((step) => Object.hasOwn(RULES, step[0]) && (step[0] !== "--focus" || step === focus))
    .sort(([a], [b]) => (RULES[a].stage ?? 0) - (RULES[b].stage ?? 0));
}

/**
 * Whether a command line could still add a step to those that the page was written with.
 * @param {Profile} profile
 * @param {string} flag
 */
export function canFollow({ options }, flag) {
  /** @param {string} written */
  const stageOf = (written) => (Object.hasOwn(RULES, written) ? (RULES[written].stage ?? 0) : -3);
  return options.every(
    ([written]) => stageOf(written) <= stageOf(flag) && (flag !== "--focus" || written !== flag),
  );
}

/**
 * The tree with a node for [other] under each thread, and the first of those nodes.
 * @param {Profile} profile
 * @returns {[Tree, number]}
 */
function withOthers({ tree, routines }) {
  const { nodeOfThread } = tree;
  const count = tree.parent.length;
  /** @type {(column: Int32Array, more: Int32Array) => Int32Array} */
  const extend = (column, more) => {
    const longer = new Int32Array(count + more.length);
    longer.set(column);
    longer.set(more, count);
    return longer;
  };
  const other = routines.findIndex(({ name }) => name === OTHER);
  const kind = new Uint8Array(count + nodeOfThread.length);
  kind.set(tree.kind);
  const parent = extend(tree.parent, nodeOfThread);
  const routine = extend(tree.routine, new Int32Array(nodeOfThread.length).fill(other));
  const thread = extend(tree.thread, Int32Array.from(nodeOfThread.keys()));
  return [{ ...tree, parent, routine, kind, thread }, count];
}

/**
 * @param {Profile} profile
 * @param {Option} step
 * @returns {Profile}
 */
function applyStep(profile, [flag, pattern = ""]) {
  const { routines, samples } = profile;
  const { matcherOf, dropsFrame, dropsStack } = RULES[flag];
  const [tree, firstOther] = flag === "--only" ? withOthers(profile) : [profile.tree, Infinity];
  const isMatch = routines.map(matcherOf(pattern));
  const parent = tree.parent.slice();
  const kept = Int32Array.from(parent.keys()); // The node itself, or its nearest kept caller.
  const home = kept.slice(); // Where the samples of a node go.
  const isInside = new Uint8Array(parent.length);
  for (let node = 1; node < Math.min(parent.length, firstOther); node++) {
    const above = tree.parent[node];
    if (above <= 0) continue;
    const frame = {
      matches: isMatch[tree.routine[node]],
      isBelowMatch: isInside[above] === 1,
      routine: routines[tree.routine[node]],
      caller: tree.routine[above] < 0 ? undefined : routines[tree.routine[above]],
    };
    isInside[node] = Number(!isOutside(frame));
    if (dropsFrame?.(frame)) [parent[node], kept[node]] = [-1, kept[above]];
    else parent[node] = kept[above];
    const isEmpty = tree.routine[kept[node]] < 0;
    if (isEmpty) home[node] = flag === "--only" ? firstOther + tree.thread[node] : 0;
    else home[node] = dropsStack?.(frame) ? 0 : kept[node];
  }
  return {
    ...profile,
    tree: { ...tree, parent, ...linksOf(parent) },
    samples: { ...samples, node: samples.node.map((node) => home[node]) },
  };
}

/**
 * @param {Profile} profile
 * @param {Option[]} steps
 */
export function reshape(profile, steps) {
  return steps.reduce(applyStep, profile);
}
