// The boxes of the flame chart: each thread's stacks in the order of time.
import { Box, REST } from "./boxes.js";
import { RUNNING, waitOf } from "./profile.js";
import { rankThreads, weightWithin } from "./weights.js";
/** @import { Activity } from "./activity.js" */
/** @import { Tree } from "./profile.js" */
/** @import { Weights } from "./weights.js" */

/** What a thread does. A box that shows only this has the id STATE. */
export const STATES = ["Running", "Blocked", "Preempted"];
export const STATE = -2;
const COLUMNS = 800; // Boxes shorter than one of them are merged.
const UNSAMPLED_PERIODS = 4;
const JITTER = 1.5; // Samples this many periods apart still follow one another.

/**
 * @typedef {object} Track The samples of one thread, the earliest first.
 * @property {number[]} order Indexes into the profile's samples.
 * @property {Float64Array} start
 * @property {Float64Array} end
 * @property {Uint8Array} state
 * @property {Int32Array} depth
 * @property {Int32Array} shared How many outer frames each continues from the one before.
 */

/** @type {(tree: Tree, node: number, count: number) => number} */
function callerAbove({ parent }, node, count) {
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
  // Around a wait, a thread can run for a while without being sampled.
  const period = samples.weight[order[state.indexOf(RUNNING)]] ?? 0;
  const shared = depth.map((own, at) => {
    const slack = unit === "ns" && (state[at] || state[at - 1]) ? UNSAMPLED_PERIODS * period : 0;
    if (!at || start[at] - end[at - 1] > slack) return 0;
    const common = Math.min(own, depth[at - 1]);
    const earlier = callerAbove(tree, samples.node[order[at - 1]], depth[at - 1] - common);
    return sharedDepth(
      tree,
      earlier,
      callerAbove(tree, samples.node[order[at]], own - common),
      common,
    );
  });
  return { order, start, end, state, depth, shared };
}

/** @type {WeakMap<number[], Track>} By the list of a thread's samples. */
const tracks = new WeakMap();

export class ChartBox extends Box {
  start = 0;
  end = 0;
  /** An index into STATES, or -1 if it has several. */
  state = -1;
  /** Its samples, as places in the track. */
  from = 0;
  to = Infinity;

  /**
   * @param {Weights} weights
   * @param {Activity} activity
   * @param {ChartBox | null} parent
   * @param {number} id
   */
  constructor(weights, activity, parent, id) {
    super(weights, false, parent, id);
    this.activity = activity;
  }

  get #track() {
    const key = this.activity.samplesOf[this.root.id];
    if (!tracks.has(key)) tracks.set(key, makeTrack(this.activity, this.root.id));
    return /** @type {Track} */ (tracks.get(key));
  }

  /**
   * The weight of one of its samples, or -1 if that is outside the range.
   * @param {number} sample
   */
  #weightOf(sample) {
    const { profile, range, unit } = this.weights;
    const { weight, time } = profile.samples;
    if (!range) return weight[sample];
    return weightWithin(weight[sample], time[sample], waitOf(profile.samples, sample, unit), range);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} id
   */
  #part(from, to, id) {
    const { order, start, end, state } = this.#track;
    const part = new ChartBox(this.weights, this.activity, this, id);
    Object.assign(part, { from, to, state: state[from] });
    part.start = Math.max(start[from], this.start);
    part.end = Math.min(end[to - 1], this.end);
    for (let at = from; at < to; at++) {
      const weight = Math.max(this.#weightOf(order[at]), 0);
      if (state[at]) part.second += weight;
      else part.first += weight;
      if (state[at] !== part.state) part.state = -1;
    }
    part.weight = part.first + part.second;
    return part;
  }

  /**
   * Cuts its samples into runs, and merges neighbouring runs that are too short to draw.
   * @param {number} leastDepth
   * @param {(at: number) => boolean} continues Whether a sample is in the run of the one before.
   * @param {(part: ChartBox) => void} identify
   */
  #runs(leastDepth, continues, identify) {
    const { order, start, end, depth } = this.#track;
    const root = /** @type {ChartBox} */ (this.root);
    const grain = (root.end - root.start) / COLUMNS;
    const last = Math.min(this.to, order.length);
    const counts = (/** @type {number} */ at) =>
      depth[at] >= leastDepth && this.#weightOf(order[at]) >= 0;
    /** @type {{from: number, to: number, isRest: boolean}[]} */
    const runs = [];
    for (let from = this.from, to = from + 1; from < last; from = to++) {
      if (!counts(from)) continue;
      while (to < last && continues(to) && counts(to)) to++;
      const isShort = end[to - 1] - start[from] < grain;
      const earlier = runs.at(-1);
      const isNear = earlier && start[from] - end[earlier.to - 1] < grain;
      const joins = isNear && (earlier.isRest || end[earlier.to - 1] - start[earlier.from] < grain);
      if (isShort && joins) Object.assign(earlier, { to, isRest: true });
      else runs.push({ from, to, isRest: false });
    }
    return runs.map(({ from, to, isRest }) => {
      const part = this.#part(from, to, REST);
      if (!isRest) identify(part);
      return part;
    });
  }

  split() {
    if (this.id < 0) return [];
    const { tree, samples } = this.weights.profile;
    const { order, depth, shared } = this.#track;
    const level = this.level + 1;
    return this.#runs(
      level,
      (at) => shared[at] >= level,
      (part) => {
        const node = callerAbove(tree, samples.node[order[part.from]], depth[part.from] - level);
        Object.assign(part, { id: tree.routine[node], kind: tree.kind[node] });
      },
    );
  }

  /** Of a root: when its thread ran and waited, if the waits are shown. */
  get states() {
    if (!this.second) return [];
    const { state, start, end } = this.#track;
    return this.#runs(
      0,
      (at) => state[at] === RUNNING && state[at - 1] === RUNNING && start[at] <= end[at - 1],
      (part) => (part.id = STATE),
    );
  }

  get self() {
    const { depth, order, state } = this.#track;
    const costs = [0, 0];
    for (let at = this.from; at < this.to; at++) {
      if (depth[at] === this.level) costs[Math.sign(state[at])] += this.#weightOf(order[at]);
    }
    return { first: costs[0], second: costs[1], weight: costs[0] + costs[1] };
  }

  /** Its thread, a moment inside it, and its level. */
  get path() {
    return [super.path[0], String(Math.floor((this.start + this.end) / 2)), String(this.level)];
  }

  /** @param {string[]} keys */
  follow(keys) {
    const [time, level] = keys.map(Number);
    /** @type {ChartBox} */
    let box = this;
    while (box.level < level) {
      const children = /** @type {ChartBox[]} */ (box.children);
      const next = children.find(({ start, end }) => start <= time && time <= end);
      if (!next) break;
      box = next;
    }
    return box;
  }
}

/**
 * @param {Weights} weights
 * @param {Activity} activity
 * @returns {Box[]}
 */
export function chartRootsOf(weights, activity) {
  const { profile, total, range } = weights;
  const { nodeOfThread } = profile.tree;
  const [start, end] = range ?? [0, profile.duration + 1];
  return rankThreads(profile, (thread) => total.weight(nodeOfThread[thread])).map((thread) => {
    const root = new ChartBox(weights, activity, null, thread);
    root.credit(total, nodeOfThread[thread], 0);
    return Object.assign(root, { start, end });
  });
}
