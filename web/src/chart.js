// The boxes of the flame chart: each thread's stacks in the order of time.
import { Box, REST } from "./boxes.js";
import { RUNNING, waitOf } from "./profile.js";
import { callerAbove, trackOf } from "./track.js";
import { rankThreads, weightWithin } from "./weights.js";
/** @import { Activity } from "./activity.js" */
/** @import { Track } from "./track.js" */
/** @import { Weights } from "./weights.js" */

/** What a thread does. A box that shows only this has the id STATE. */
export const STATES = ["Running", "Blocked", "Preempted"];
export const STATE = -2;
const COLUMNS = 800; // Boxes shorter than one of them are merged.
const MOST_STRAYS = 0.25; // The share of other stacks that a box may pass over.
const MOST_RUNS_PASSED = 16;
const UNSAMPLED_PERIODS = 4; // How long a thread may run unseen around a wait.

/** @typedef {{id: number, kind?: number, members: number[], strays?: number[]}} Run */

export class ChartBox extends Box {
  start = 0;
  end = 0;
  /** An index into STATES, or -1 if it has several. */
  state = -1;
  /** @type {number[]} Its samples, as places in the track. */
  members = [];
  /** The weight of the other stacks that interrupt it, each too briefly to draw. */
  strays = 0;
  /** @type {Track | undefined} */
  #madeTrack;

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

  /** Made when a thread first scrolls into view. */
  get #track() {
    return (this.#madeTrack ??= trackOf(this.activity, this.root.id));
  }

  /**
   * The weight of a sample, or -1 if it is outside the range.
   * @param {number} at
   */
  #weightOf(at) {
    const { profile, range, unit } = this.weights;
    const { weight, time } = profile.samples;
    const sample = this.#track.order[at];
    if (!range) return weight[sample];
    return weightWithin(weight[sample], time[sample], waitOf(profile.samples, sample, unit), range);
  }

  get #samples() {
    if (!this.parent && !this.members.length)
      this.members = [...this.#track.order.keys()].filter((at) => this.#weightOf(at) >= 0);
    return this.members;
  }

  /** The length of a column. */
  get #grain() {
    const { start, end } = /** @type {ChartBox} */ (this.root);
    return (end - start) / COLUMNS;
  }

  /** @param {Run} run */
  #boxOf({ id, kind = 0, members, strays = [] }) {
    const { start, end, state } = this.#track;
    const box = new ChartBox(this.weights, this.activity, this, id);
    Object.assign(box, { kind, members, state: state[members[0]] });
    box.start = Math.max(start[members[0]], this.start);
    box.end = Math.min(end[members[members.length - 1]], this.end);
    for (const at of members) {
      if (state[at]) box.second += this.#weightOf(at);
      else box.first += this.#weightOf(at);
      if (state[at] !== box.state) box.state = -1;
    }
    box.weight = box.first + box.second;
    for (const at of strays) box.strays += this.#weightOf(at);
    return box;
  }

  /**
   * Makes a box of each run, and one of neighbouring runs that are too short to draw.
   * @param {Run[]} runs
   */
  #boxesOf(runs) {
    const { start, end } = this.#track;
    const grain = this.#grain;
    const endOf = (/** @type {Run} */ { members }) => end[members[members.length - 1]];
    const isShort = (/** @type {Run} */ run) => endOf(run) - start[run.members[0]] < grain;
    /** @type {Run[]} */
    const drawn = [];
    for (const run of runs) {
      const last = drawn.at(-1);
      const isNear = last && start[run.members[0]] - endOf(last) < grain;
      if (isNear && isShort(run) && (last.id === REST || isShort(last))) {
        last.id = REST;
        for (const at of run.members) last.members.push(at);
        for (const at of run.strays ?? []) (last.strays ??= []).push(at);
      } else drawn.push(run);
    }
    return drawn.map((run) => this.#boxOf(run));
  }

  /**
   * Whether the time between two samples is too short to show, or only went unsampled.
   * @type {(earlier: number, later: number, grain: number) => boolean}
   */
  #meet(earlier, later, grain) {
    const { start, end, state, period } = this.#track;
    const unsampled = state[earlier] || state[later] ? UNSAMPLED_PERIODS * period : 0;
    return start[later] - end[earlier] <= Math.max(grain, unsampled);
  }

  /**
   * Lets the last run continue an earlier one of its function, over a few strays.
   * @type {(runs: Run[], grain: number) => void}
   */
  #bridge(runs, grain) {
    const run = runs[runs.length - 1];
    let between = 0;
    for (
      let i = runs.length - 2;
      i >= Math.max(0, runs.length - MOST_RUNS_PASSED);
      between += runs[i--].members.length
    ) {
      const { id, members, strays = [] } = runs[i];
      if (!this.#meet(members[members.length - 1], run.members[0], grain)) return;
      if (id !== run.id) continue;
      if (strays.length + between > MOST_STRAYS * (members.length + run.members.length)) return;
      for (const passed of runs.splice(i + 1)) {
        for (const at of passed.members) (passed === run ? members : strays).push(at);
        for (const at of passed.strays ?? []) strays.push(at);
      }
      runs[i].strays = strays;
      return;
    }
  }

  split() {
    if (this.id < 0) return [];
    const { tree, samples } = this.weights.profile;
    const { order, depth, shared } = this.#track;
    const [level, grain] = [this.level + 1, this.#grain];
    /** @type {Run[]} */
    const runs = [];
    let previous = -2;
    for (const at of this.#samples) {
      if (depth[at] < level) continue;
      if (at !== previous + 1 || shared[at] < level || !this.#meet(previous, at, grain)) {
        if (runs.length) this.#bridge(runs, grain);
        const node = callerAbove(tree, samples.node[order[at]], depth[at] - level);
        runs.push({ id: tree.routine[node], kind: tree.kind[node], members: [] });
      }
      runs[runs.length - 1].members.push((previous = at));
    }
    if (runs.length) this.#bridge(runs, grain);
    return this.#boxesOf(runs);
  }

  /** Of a root: when its thread ran and waited. */
  get states() {
    const { state } = this.#track;
    /** @type {Run[]} */
    const runs = [];
    for (const at of this.#samples) {
      const goesOn =
        state[at] === RUNNING && state[at - 1] === RUNNING && this.#meet(at - 1, at, 0);
      if (!goesOn || !runs.length) runs.push({ id: STATE, members: [] });
      runs[runs.length - 1].members.push(at);
    }
    return this.#boxesOf(runs);
  }

  get self() {
    const members = this.members.filter((at) => this.#track.depth[at] === this.level);
    return this.#boxOf({ id: this.id, members });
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
