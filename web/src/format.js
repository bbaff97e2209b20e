// Numbers and names as the page writes them.
/** @import { Thread, Unit } from "./profile.js" */
/** @import { Cost, Weights } from "./weights.js" */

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
  if (unit === "share") return `${weight.toFixed(2)}%`;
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
  return unit === "ns" || unit === "share" ? formatAmount(weight, unit) : counted(weight, unit);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function formatShare(part, whole) {
  return `${(whole ? (100 * part) / whole : 0).toFixed(2)}%`;
}

/**
 * Between two shares it is in percentage points.
 * @param {number} amount
 * @param {Unit} unit
 */
export function formatDifference(amount, unit) {
  return unit === "share" ? `${amount.toFixed(2)} pt` : formatAmount(amount, unit);
}

/**
 * As --time takes it.
 * @param {number} nanoseconds
 */
export function formatSeconds(nanoseconds) {
  return (nanoseconds / 1e9).toFixed(9).replace(/\.?0+$/, "");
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
  return signOf(cost) + formatDifference(Math.abs(cost.second - cost.first), unit);
}

/** @param {Cost} cost */
export function formatRelativeChange(cost) {
  const { first, second } = cost;
  if (!first !== !second) return first ? "gone" : "new";
  return `${signOf(cost)}${(first ? (100 * Math.abs(second - first)) / first : 0).toFixed(1)}%`;
}

/** @param {Thread} thread */
export function threadName({ name, tid }) {
  return tid ? `${name} (${tid})` : name || "all stacks";
}

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * The chosen threads that have samples.
 * @param {Weights} weights
 */
export function threadsOf({ sampleCounts }) {
  return [...sampleCounts.keys()].filter((thread) => sampleCounts[thread]);
}

/**
 * Names some threads, as what a share is of.
 * @param {Weights} weights
 * @param {number[]} threads
 */
export function scopeOf(weights, threads = threadsOf(weights)) {
  const { profile } = weights;
  if (threads.length === 1) return threadName(profile.threads[threads[0]]);
  return (
    (threads.length === profile.threads.length ? "all " : "") + counted(threads.length, "thread")
  );
}

/**
 * How many samples some threads have, if that is known.
 * @param {Weights} weights
 * @param {number[]} threads
 */
export function samplesIn({ profile, sampleCounts }, threads) {
  return profile.hasRealSamples
    ? threads.reduce((sum, at) => sum + sampleCounts[at], 0)
    : undefined;
}
