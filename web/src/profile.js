// What the page knows: functions, threads, a tree of stacks and the samples. None of it changes.

/**
 * @typedef {object} Style The options that the page was written with.
 * @property {string} colors
 * @property {number} width 0 fills the window.
 * @property {number} maxDepth 0 for no limit.
 * @property {number} minPercent
 * @property {boolean} oneGraph
 * @property {boolean} mainThreadFirst
 *
 * @typedef {object} Palette From src/output/flame/colors.c. Each list has a colour for each shade.
 * @property {{name: string, shades: string[]}[]} kinds
 * @property {string[]} hot From the least share to the greatest.
 * @property {string[]} legacy
 * @property {string} blocked
 * @property {string} preempted
 *
 * @typedef {"event" | "sample" | "ns" | "share"} Unit
 * @typedef {{name: string, pid: number, tid: number, key: string}} Thread
 * @typedef {[verdict: string, margin: number]} Judgement What `diff` found about a change.
 *
 * @typedef {object} Routine
 * @property {string} name
 * @property {string} label
 * @property {string} key What links call it.
 * @property {string} library
 * @property {string} libraryColor
 * @property {number} shade
 * @property {boolean} isUnnamed
 * @property {{self: Judgement, total: Judgement}} [judged]
 *
 * @typedef {object} Passage The lines that a function has in one file.
 * @property {string} file
 * @property {string} [inlined] The label of the function, if it is inlined into the listed one.
 * @property {[number: number, text: string, self: number, total: number][]} lines
 *
 * @typedef {[why: string, self: number, total: number]} Unplaced A cost that is on no line.
 * @typedef {{routine: number, unplaced: Unplaced[], passages: Passage[]}} Listing
 * @typedef {{weight: number, listings: Listing[]}} Sources
 *
 * @typedef {{routine: number, weight: number, level: number}} Finding
 * @typedef {object} Topic One of the lists of `summary`.
 * @property {string} title
 * @property {string} base What its shares are of.
 * @property {number} whole
 * @property {number} part
 * @property {boolean} isSelf
 * @property {number[]} [threads]
 * @property {Finding[]} findings
 *
 * @typedef {[flag: string, value?: string]} Option
 *
 * @typedef {object} Tree Node 0 is the root, and its children are the threads. A parent comes
 *   before its children. As a link, 0 is none.
 * @property {Int32Array} parent
 * @property {Int32Array} firstChild
 * @property {Int32Array} nextSibling
 * @property {Int32Array} routine The node's function, or -1 for the root and the threads.
 * @property {Uint8Array} kind
 * @property {Int32Array} thread
 * @property {Int32Array} nodeOfThread
 *
 * @typedef {object} Samples
 * @property {Int32Array} node 0 if reshaping dropped the sample.
 * @property {Int32Array} channel event * 2 + part. Part 1 is off-CPU time, or a comparison's
 *   later side.
 * @property {Uint8Array} state One of RUNNING, BLOCKED, PREEMPTED and UNTIMED.
 * @property {Float64Array} weight
 * @property {Float64Array} time In nanoseconds from the start of the recording.
 *
 * @typedef {object} Profile
 * @property {Style} style
 * @property {Palette} palette
 * @property {{name: string, unit: Unit}[]} events
 * @property {number} firstEvent
 * @property {Thread[]} threads
 * @property {Routine[]} routines
 * @property {Tree} tree
 * @property {Samples} samples
 * @property {Set<number>} channels Those that have samples.
 * @property {Set<number>} kinds Those that occur.
 * @property {number} duration In nanoseconds; 0 if the samples have no times.
 * @property {boolean} hasRealSamples False if each sample stands for all those of a stack.
 * @property {boolean} isComparison
 * @property {string[]} inputs
 * @property {Option[]} options Those that chose and shaped the samples.
 * @property {Topic[]} topics For the first event.
 * @property {Sources | undefined} sources For the first event.
 */

export const BOTH_PARTS = 2;
// An untimed sample is a sum of waits, which has no place in time.
export const [RUNNING, BLOCKED, PREEMPTED, UNTIMED] = [0, 1, 2, 3];
export const OTHER = "[other]";

/**
 * The nanoseconds for which a sample's thread waited; an on-CPU sample is an instant.
 * @param {Samples} samples
 * @param {number} index
 * @param {Unit} unit
 */
export function waitOf(samples, index, unit) {
  return unit === "ns" && samples.state[index] !== RUNNING && samples.state[index] !== UNTIMED
    ? samples.weight[index]
    : 0;
}

/**
 * The links from each node to its children. A node whose parent is -1 is left out.
 * @param {Int32Array} parent
 */
export function linksOf(parent) {
  const [firstChild, nextSibling] = [new Int32Array(parent.length), new Int32Array(parent.length)];
  for (let node = 1; node < parent.length; node++) {
    if (parent[node] < 0) continue;
    nextSibling[node] = firstChild[parent[node]];
    firstChild[parent[node]] = node;
  }
  return { firstChild, nextSibling };
}
