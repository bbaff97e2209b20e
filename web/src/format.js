// Numbers and names as the page writes them.
/** @import { Box } from "./boxes.js" */
/** @import { Thread, Unit } from "./profile.js" */
/** @import { Cost } from "./weights.js" */

const WHOLE_NUMBER = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${WHOLE_NUMBER.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * For a column, whose heading gives the unit of a count.
 * @param {number} weight
 * @param {Unit} unit
 */
export function formatAmount(weight, unit) {
  if (unit !== "ns") return WHOLE_NUMBER.format(weight);
  if (weight >= 1e9) return `${(weight / 1e9).toFixed(3)} s`;
  if (weight >= 1e6) return `${(weight / 1e6).toFixed(3)} ms`;
  if (weight >= 1e3) return `${(weight / 1e3).toFixed(3)} µs`;
  return weight ? `${weight.toFixed(0)} ns` : "0";
}

/**
 * @param {number} weight
 * @param {Unit} unit
 */
export function formatWeight(weight, unit) {
  return unit === "ns" ? formatAmount(weight, unit) : counted(weight, unit);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function formatShare(part, whole) {
  return `${(whole ? (100 * part) / whole : 0).toFixed(2)}%`;
}

/** @param {Cost} cost */
function signOf({ first, second }) {
  if (second === first) return "";
  return second > first ? "+" : "−";
}

/**
 * @param {Cost} cost
 * @param {Unit} unit
 */
export function formatChange(cost, unit) {
  return signOf(cost) + formatAmount(Math.abs(cost.second - cost.first), unit);
}

/** @param {Cost} cost */
export function formatRelativeChange(cost) {
  const { first, second } = cost;
  if (!first !== !second) return first ? "gone" : "new";
  return `${signOf(cost)}${(first ? (100 * Math.abs(second - first)) / first : 0).toFixed(1)}%`;
}

/** @param {Thread} thread */
export function threadName({ name, tid }) {
  return tid ? `${name} (${tid})` : name || "All stacks";
}

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * The thread or threads that a graph is of, and how many samples it has.
 * @param {Box} root
 */
export function graphCaption({ id, weights }) {
  const { profile, sampleCounts } = weights;
  const threads =
    id < sampleCounts.length ? [id] : [...sampleCounts.keys()].filter((i) => sampleCounts[i]);
  const samples = threads.reduce((sum, thread) => sum + sampleCounts[thread], 0);
  return {
    name:
      threads.length === 1
        ? threadName(profile.threads[threads[0]])
        : counted(threads.length, "thread"),
    samples: profile.hasRealSamples && weights.unit !== "sample" ? counted(samples, "sample") : "",
  };
}
