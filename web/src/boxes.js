// The boxes of the flame graphs. A box merges nodes of the tree, and finds its children only when
// they are asked for, so a graph costs what is on the screen rather than what was recorded.
import { rankThreads } from "./weights.js";
/** @import { Costs, Weights } from "./weights.js" */

export class Box {
  first = 0;
  second = 0;
  weight = 0;
  /** That of its heaviest node. */
  kind = 0;
  /** @type {number[]} The nodes that it merges; if inverted, their callers. */
  nodes = [];
  /** @type {number[]} If inverted, the node at which each of those stacks ends. */
  leaves = [];
  #heaviest = 0;
  /** @type {Box[] | undefined} */
  #children;

  /**
   * @param {Weights} weights
   * @param {boolean} isInverted
   * @param {Box | null} parent
   * @param {number} id A function. In a root it is a thread, or the count of threads for all.
   */
  constructor(weights, isInverted, parent, id) {
    this.weights = weights;
    this.isInverted = isInverted;
    this.parent = parent;
    this.id = id;
    /** @type {Box} */
    this.root = parent?.root ?? this;
    /** @type {number} */
    this.level = parent ? parent.level + 1 : 0;
  }

  /**
   * @param {Costs} costs
   * @param {number} node
   * @param {number} kind
   */
  credit(costs, node, kind) {
    const weight = costs.weight(node);
    this.first += costs.first[node];
    this.second += costs.second[node];
    this.weight += weight;
    if (weight > this.#heaviest) {
      this.#heaviest = weight;
      this.kind = kind;
    }
  }

  /** Those that the page's limits allow, the heaviest first. */
  get children() {
    if (!this.#children) {
      const { minPercent, maxDepth } = this.weights.profile.style;
      const least = Math.max((this.root.weight * minPercent) / 100, Number.MIN_VALUE);
      const all = maxDepth && this.level >= maxDepth ? [] : this.#split();
      this.#children = all
        .filter((child) => child.weight >= least)
        .sort((a, b) => b.weight - a.weight || a.id - b.id);
    }
    return this.#children;
  }

  #split() {
    const { self, total, profile } = this.weights;
    const { parent, firstChild, nextSibling, routine, kind } = profile.tree;
    /** @type {Map<number, Box>} */
    const children = new Map();
    /** @param {number} id */
    const childFor = (id) => {
      let child = children.get(id);
      if (!child) children.set(id, (child = new Box(this.weights, this.isInverted, this, id)));
      return child;
    };
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      if (!this.isInverted) {
        for (let callee = firstChild[node]; callee; callee = nextSibling[callee]) {
          if (!total.first[callee] && !total.second[callee]) continue;
          const child = childFor(routine[callee]);
          child.credit(total, callee, kind[callee]);
          child.nodes.push(callee);
        }
      } else if (routine[node] >= 0) {
        const child = childFor(routine[node]);
        child.credit(self, this.leaves[i], kind[node]);
        child.nodes.push(parent[node]);
        child.leaves.push(this.leaves[i]);
      }
    }
    return [...children.values()];
  }

  /** The boxes from the root to this one. */
  get lineage() {
    /** @type {Box[]} */
    const boxes = [];
    for (let box = /** @type {Box | null} */ (this); box; box = box.parent) boxes.push(box);
    return boxes.reverse();
  }

  /** Of a box that is not inverted: the cost of the stacks that end in it. */
  get self() {
    const own = new Box(this.weights, false, null, this.id);
    for (const node of this.nodes) own.credit(this.weights.self, node, 0);
    return own;
  }
}

/**
 * A root for each thread, or one for them all.
 * @param {Weights} weights
 * @param {boolean} isInverted
 * @param {boolean} together
 */
export function rootsOf(weights, isInverted, together) {
  const { profile, total, leaves } = weights;
  const { nodeOfThread } = profile.tree;
  /**
   * @param {number} id
   * @param {number[]} threads
   */
  const rootOf = (id, threads) => {
    const root = new Box(weights, isInverted, null, id);
    for (const thread of threads) root.credit(total, nodeOfThread[thread], 0);
    if (isInverted) root.nodes = root.leaves = threads.flatMap((thread) => leaves[thread]);
    else root.nodes = threads.map((thread) => nodeOfThread[thread]);
    return root;
  };
  const threads = rankThreads(profile, (thread) => total.weight(nodeOfThread[thread]));
  if (!together || !threads.length) return threads.map((thread) => rootOf(thread, [thread]));
  return [rootOf(profile.threads.length, [...profile.threads.keys()])];
}

/**
 * Follows a path of ids as far as it leads.
 * @param {Box[]} roots
 * @param {number[]} path
 */
export function boxAt(roots, path) {
  let box = roots.find(({ id }) => id === path[0]);
  if (!box) return null;
  for (const id of path.slice(1)) {
    /** @type {Box | undefined} */
    const next = box.children.find((child) => child.id === id);
    if (!next) break;
    box = next;
  }
  return box;
}
