// What each node of the tree weighs, given the chosen event, threads and time.
import { BOTH_PARTS, UNTIMED, waitOf } from "./profile.js";
/** @import { Profile } from "./profile.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Cost
 * @property {number} first On-CPU, or before.
 * @property {number} second Off-CPU, or after.
 * @property {number} weight Of the parts that are shown.
 */

/** A cost for each of many things. */
export class Costs {
  /**
   * @param {number} count
   * @param {number} part The one that is shown, or BOTH_PARTS.
   */
  constructor(count, part) {
    this.first = new Float64Array(count);
    this.second = new Float64Array(count);
    this.part = part;
  }

  /** @param {number} index */
  weight(index) {
    if (this.part === BOTH_PARTS) return this.first[index] + this.second[index];
    return this.part ? this.second[index] : this.first[index];
  }

  /**
   * @param {number} index
   * @returns {Cost}
   */
  at(index) {
    return { first: this.first[index], second: this.second[index], weight: this.weight(index) };
  }

  /**
   * @param {number} index
   * @param {Costs} from
   * @param {number} fromIndex
   */
  add(index, from, fromIndex) {
    this.first[index] += from.first[fromIndex];
    this.second[index] += from.second[fromIndex];
  }
}

/**
 * The part of a sample's weight that falls in a range, or -1 if the sample is outside it. A wait
 * that crosses an end is cut there.
 * @param {number} weight
 * @param {number} time
 * @param {number} wait
 * @param {number[]} range
 */
export function weightWithin(weight, time, wait, range) {
  const from = range[0] || -Infinity; // As for --time, an edge at the start is no edge.
  const to = range[1];
  if (time >= from && time < to && time + wait <= to) return weight;
  const inside = Math.min(time + wait, to) - Math.max(time, from);
  return inside > 0 ? inside : -1;
}

export class Weights {
  /**
   * @param {Profile} profile
   * @param {Pick<State, "event" | "part" | "threads" | "time">} choice
   */
  constructor(profile, choice) {
    const count = profile.tree.parent.length;
    this.profile = profile;
    this.range = choice.time;
    this.unit = profile.events[choice.event]?.unit ?? "event";
    this.self = new Costs(count, choice.part);
    this.total = new Costs(count, choice.part);
    this.sampleCounts = new Int32Array(profile.threads.length);
    /** What each thread weighs, chosen or not. */
    this.ofThreads = new Costs(profile.threads.length, choice.part);
    /** @type {number[][]} For each thread, the nodes at which its stacks end. */
    this.leaves = profile.threads.map(() => []);
    this.#addSamples(choice);
    this.#sumUp(this.self.first, this.total.first);
    if (profile.channels.has(choice.event * 2 + 1))
      this.#sumUp(this.self.second, this.total.second);
    this.whole = this.total.at(0);
  }

  /** @param {Pick<State, "event" | "part" | "threads" | "time">} choice */
  #addSamples({ event, part, threads, time: range }) {
    const { samples, tree, isComparison } = this.profile;
    const { first, second } = this.self;
    const isChosen = new Uint8Array(this.leaves.length).fill(threads ? 0 : 1);
    for (const thread of threads ?? []) isChosen[thread] = 1;
    // A comparison needs both sides for its colours, whichever gives the widths.
    const hiddenPart = isComparison || part === BOTH_PARTS ? -1 : 1 - part;
    for (let i = 0; i < samples.node.length; i++) {
      const node = samples.node[i];
      const thread = tree.thread[node];
      const itsPart = samples.channel[i] & 1;
      if (samples.channel[i] >> 1 !== event || itsPart === hiddenPart || !node) continue;
      let weight = samples.weight[i];
      if (range)
        weight = weightWithin(weight, samples.time[i], waitOf(samples, i, this.unit), range);
      if (weight < 0 || (range && samples.state[i] === UNTIMED)) continue;
      (itsPart ? this.ofThreads.second : this.ofThreads.first)[thread] += weight;
      if (!isChosen[thread]) continue;
      if (weight && !first[node] && !second[node]) this.leaves[thread].push(node);
      (itsPart ? second : first)[node] += weight;
      this.sampleCounts[thread]++;
    }
  }

  /**
   * @param {Float64Array} self
   * @param {Float64Array} total
   */
  #sumUp(self, total) {
    const { parent } = this.profile.tree;
    total.set(self);
    for (let node = parent.length - 1; node > 0; node--) {
      if (total[node]) total[parent[node]] += total[node];
    }
  }

  /** Sums the nodes' totals by function. A stack counts once, however deep it recurses. */
  #totalsByRoutine() {
    const { parent, firstChild, nextSibling, routine } = this.profile.tree;
    const sums = new Costs(this.profile.routines.length, this.total.part);
    const openNode = new Int32Array(sums.first.length); // The outermost one that the walk is inside.
    let node = firstChild[0];
    while (node) {
      if (routine[node] >= 0 && !openNode[routine[node]]) {
        openNode[routine[node]] = node;
        sums.add(routine[node], this.total, node);
      }
      if (firstChild[node] && (this.total.first[node] || this.total.second[node])) {
        node = firstChild[node];
        continue;
      }
      for (; node; node = parent[node]) {
        if (routine[node] >= 0 && openNode[routine[node]] === node) openNode[routine[node]] = 0;
        if (nextSibling[node]) break;
      }
      node = nextSibling[node];
    }
    return sums;
  }

  /** The self and total cost of every function. */
  byRoutine() {
    const { routine } = this.profile.tree;
    const count = this.profile.routines.length;
    const self = new Costs(count, this.self.part);
    for (const leaves of this.leaves) {
      for (const node of leaves) self.add(routine[node], this.self, node);
    }
    return { self, total: this.#totalsByRoutine() };
  }

  /**
   * What one function costs: in itself, in all, by its callers and by its callees. It is never
   * among those itself. A stack counts once for a call, at the outermost place where it is made.
   * @param {number} chosen
   */
  around(chosen) {
    const { routine, parent, firstChild, nextSibling } = this.profile.tree;
    const count = this.profile.routines.length;
    const [self, total, callers, callees] = [0, 1, 2, 3].map(
      () => new Costs(count, this.total.part),
    );
    // By function: the last node above which it calls the chosen one, or is called by it.
    const [callsAbove, isCalledAbove] = [new Int32Array(count), new Int32Array(count)];
    for (let node = routine.indexOf(chosen); node > 0; node = routine.indexOf(chosen, node + 1)) {
      if (!this.total.first[node] && !this.total.second[node]) continue;
      let isOutermost = true;
      for (let below = node, at = parent[node]; at; below = at, at = parent[at]) {
        if (routine[at] !== chosen) continue;
        isOutermost = false;
        isCalledAbove[routine[below]] = node;
        if (routine[parent[at]] >= 0) callsAbove[routine[parent[at]]] = node;
      }
      self.add(chosen, this.self, node);
      if (isOutermost) total.add(chosen, this.total, node);
      const caller = routine[parent[node]];
      if (caller >= 0 && caller !== chosen && callsAbove[caller] !== node)
        callers.add(caller, this.total, node);
      for (let child = firstChild[node]; child; child = nextSibling[child]) {
        if (routine[child] !== chosen && isCalledAbove[routine[child]] !== node)
          callees.add(routine[child], this.total, child);
      }
    }
    return { self, total, callers, callees };
  }
}

/**
 * The threads that weigh anything, the heaviest first.
 * @param {Profile} profile
 * @param {(thread: number) => number} weightOf
 */
export function rankThreads({ threads, style }, weightOf) {
  /** @param {number} index */
  const leads = (index) =>
    Number(style.mainThreadFirst && threads[index].tid === threads[index].pid);
  return [...threads.keys()]
    .filter(weightOf)
    .sort((a, b) => leads(b) - leads(a) || weightOf(b) - weightOf(a) || a - b);
}
