// The boxes of the flame graphs. A box merges nodes of the tree, and finds its children only when
// they are asked for, so a graph costs what is on the screen rather than what was recorded.
import { threadsOf } from "./format.js";
import { indexOfKey } from "./names.js";
import { rankThreads } from "./weights.js";
/** @import { Cost, Costs, Weights } from "./weights.js" */

/** The id of a box that stands for several, each too narrow to draw. */
export const REST = -1;
const ALL_THREADS = "all";
const REST_MARK = "…";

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

  /** Undefined in a root, and in a box that stands for several. */
  get routine() {
    return this.parent && this.id >= 0 ? this.weights.profile.routines[this.id] : undefined;
  }

  /** Those that its graph is of. */
  get threads() {
    const { id } = this.root;
    return id < this.weights.profile.threads.length ? [id] : threadsOf(this.weights);
  }

  /**
   * The heaviest first.
   * @returns {Box[]}
   */
  get children() {
    const { maxDepth } = this.weights.profile.style;
    return (this.#children ??= maxDepth && this.level >= maxDepth ? [] : this.split());
  }

  /** @returns {Box[]} */
  split() {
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
    return [...children.values()]
      .filter((child) => child.weight)
      .sort((a, b) => b.weight - a.weight || a.id - b.id);
  }

  /** The boxes from the root to this one. */
  get lineage() {
    /** @type {Box[]} */
    const boxes = [];
    for (let box = /** @type {Box | null} */ (this); box; box = box.parent) boxes.push(box);
    return boxes.reverse();
  }

  /**
   * What names it in a link.
   * @returns {string[]}
   */
  get path() {
    const thread = this.weights.profile.threads[this.root.id]?.key ?? ALL_THREADS;
    return [thread, ...this.lineage.flatMap(({ routine }) => routine?.key ?? [])];
  }

  /**
   * Follows the keys of a path from this box, as far as they lead.
   * @param {string[]} keys
   * @returns {Box}
   */
  follow(keys) {
    const { routines } = this.weights.profile;
    /** @type {Box} */
    let box = this;
    for (const [i, key] of keys.entries()) {
      const isRest = key === REST_MARK;
      const index = indexOfKey(
        box.children.map(({ id }) => routines[id]),
        isRest ? keys[i + 1] : key,
      );
      if (index < 0) break;
      if (isRest) return new Rest(box, index);
      box = box.children[index];
    }
    return box;
  }

  /**
   * Of a box that is not inverted: the cost of the stacks that end in it.
   * @returns {Cost}
   */
  get self() {
    const own = new Box(this.weights, false, null, this.id);
    for (const node of this.nodes) own.credit(this.weights.self, node, 0);
    return own;
  }
}

/** The lightest children of a box, together. Zooming to it spreads them over the width. */
export class Rest extends Box {
  /**
   * @param {Box} parent
   * @param {number} from The first of its children that this stands for.
   */
  constructor(parent, from) {
    super(parent.weights, parent.isInverted, parent, REST);
    this.members = parent.children.slice(from);
    for (const { first, second, weight } of this.members) {
      this.first += first;
      this.second += second;
      this.weight += weight;
    }
  }

  get children() {
    return this.members;
  }

  get path() {
    return [...super.path, REST_MARK, ...this.members[0].path.slice(-1)];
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
 * @param {Box[]} roots
 * @param {string[]} path
 */
export function boxAt(roots, [thread, ...keys]) {
  return (thread && roots.find(({ path }) => path[0] === thread)?.follow(keys)) || null;
}
