// What the page knows: functions, threads, a tree of stacks and the samples. None of it changes.

/**
 * @typedef {object} Style The options that the page was written with.
 * @property {number} colors
 * @property {number} width 0 fills the window.
 * @property {number} maxDepth 0 for no limit.
 * @property {number} minPercent
 * @property {boolean} oneGraph
 * @property {boolean} mainThreadFirst
 *
 * @typedef {"event" | "sample" | "ns"} Unit
 * @typedef {{name: string, pid: number, tid: number}} Thread
 * @typedef {{name: string, label: string, library: string, verdict: number}} Routine
 *
 * @typedef {object} Passage The lines that a function has in one file.
 * @property {string} file
 * @property {string} [inlined] The label of the function, if it is inlined into the listed one.
 * @property {[number: number, text: string, self: number, total: number][]} lines
 *
 * @typedef {{weight: number, listings: {routine: number, passages: Passage[]}[]}} Sources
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
 * @property {Int32Array} node
 * @property {Int32Array} channel event * 2 + part. Part 1 is off-CPU time, or a comparison's
 *   later side.
 * @property {Float64Array} weight
 * @property {Float64Array} time In microseconds from the first.
 *
 * @typedef {object} Profile
 * @property {Style} style
 * @property {{name: string, unit: Unit}[]} events
 * @property {number} firstEvent
 * @property {Thread[]} threads
 * @property {Routine[]} routines
 * @property {Tree} tree
 * @property {Samples} samples
 * @property {Set<number>} channels Those that have samples.
 * @property {Set<number>} kinds Those that occur.
 * @property {number} duration In microseconds; 0 if the samples have no times.
 * @property {boolean} hasRealSamples False if each sample stands for all those of a stack.
 * @property {boolean} isComparison
 * @property {Sources | undefined} sources For the first event.
 */

// As in src/output/flame/function.h.
export const Verdict = { noise: 0, slower: 1, faster: 2 };

export const KINDS = ["Native", "Kernel", "Java", "JIT", "Inlined"];

/**
 * The microseconds for which a sample's thread waited; an on-CPU sample is an instant.
 * @param {Samples} samples
 * @param {number} index
 * @param {Unit} unit
 */
export function waitOf(samples, index, unit) {
  return unit === "ns" && samples.channel[index] & 1 ? samples.weight[index] / 1000 : 0;
}
