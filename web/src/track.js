// The samples of one thread, laid out in time for the flame chart.
import { RUNNING } from "./profile.js";
/** @import { Activity } from "./activity.js" */
/** @import { Tree } from "./profile.js" */

const JITTER = 1.5; // Samples this many periods apart still follow one another.

/**
 * @typedef {object} Track The samples of one thread, the earliest first.
 * @property {number[]} order Indexes into the profile's samples.
 * @property {Float64Array} start
 * @property {Float64Array} end
 * @property {Uint8Array} state
 * @property {Int32Array} depth
 * @property {Int32Array} shared How many outer frames each has in common with the one before.
 * @property {number} period Of its on-CPU samples, if that is a time.
 */

/** @type {(tree: Tree, node: number, count: number) => number} */
export function callerAbove({ parent }, node, count) {
  for (let left = count; left > 0; left--) node = parent[node];
  return node;
}

/** @type {(tree: Tree, node: number) => number} */
function depthOf({ parent }, node) {
  let depth = 0;
  for (let at = parent[node]; at; at = parent[at]) depth++;
  return depth;
}

/**
 * How many outer frames two stacks of one depth have in common.
 * @type {(tree: Tree, a: number, b: number, depth: number) => number}
 */
function sharedDepth({ parent, routine }, a, b, depth) {
  let shared = depth;
  for (let level = depth; a !== b; a = parent[a], b = parent[b], level--) {
    if (routine[a] !== routine[b]) shared = level - 1;
  }
  return shared;
}

/**
 * A wait is as long as it lasted. Another sample is as long as its period or, if that is not a
 * time, as the usual distance between the thread's samples.
 * @param {Activity} activity
 * @param {number} thread
 * @returns {Track}
 */
function makeTrack({ profile: { samples, tree }, samplesOf, unit }, thread) {
  const order = [...samplesOf[thread]].sort((a, b) => samples.time[a] - samples.time[b]);
  const start = Float64Array.from(order, (i) => samples.time[i]);
  const gaps = start.map((time, at) => (start[at + 1] ?? Infinity) - time).sort();
  const usual = order.length > 1 ? gaps[(order.length - 2) >> 1] : 0;
  const state = Uint8Array.from(order, (i) => samples.state[i]);
  const depth = Int32Array.from(order, (i) => depthOf(tree, samples.node[i]));
  const end = start.map((time, at) => {
    const length = Math.max(unit === "ns" ? samples.weight[order[at]] : usual, 1);
    const next = start[at + 1] ?? Infinity;
    return !state[at] && next - time <= length * JITTER ? next : time + length;
  });
  const period = unit === "ns" ? (samples.weight[order[state.indexOf(RUNNING)]] ?? 0) : 0;
  const shared = depth.map((own, at) => {
    if (!at) return 0;
    const common = Math.min(own, depth[at - 1]);
    const earlier = callerAbove(tree, samples.node[order[at - 1]], depth[at - 1] - common);
    return sharedDepth(
      tree,
      earlier,
      callerAbove(tree, samples.node[order[at]], own - common),
      common,
    );
  });
  return { order, start, end, state, depth, shared, period };
}

/** @type {WeakMap<number[], Track>} By the list of a thread's samples. */
const tracks = new WeakMap();

/**
 * @param {Activity} activity
 * @param {number} thread
 */
export function trackOf(activity, thread) {
  const key = activity.samplesOf[thread];
  const track = tracks.get(key) ?? makeTrack(activity, thread);
  tracks.set(key, track);
  return track;
}
