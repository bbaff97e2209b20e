// The words and figures that tell what a box is.
import { REST, Rest } from "./boxes.js";
import { ChartBox, STATE, STATES } from "./chart.js";
import { judgementOf, trendOf } from "./colors.js";
import {
  counted,
  formatChange,
  formatDifference,
  formatRelativeChange,
  formatSeconds,
  formatShare,
  formatWeight,
  samplesIn,
  scopeOf,
} from "./format.js";
/** @import { Box } from "./boxes.js" */
/** @import { Judgement, Unit } from "./profile.js" */
/** @import { Cost } from "./weights.js" */

/** @typedef {[label: string, value: string][]} Figures */

/** @param {Box} box */
export function labelOf(box) {
  if (!box.parent) return scopeOf(box.weights, box.threads);
  if (box instanceof Rest) return `${counted(box.members.length, "function")} too narrow to draw`;
  if (box instanceof ChartBox && box.id === STATE) return STATES[box.state];
  return box.routine?.label ?? "too short to draw";
}

/** @param {Box} box */
export function nameOf(box) {
  return box.routine?.name ?? labelOf(box);
}

/**
 * A function's verdict in words.
 * @param {Judgement} [judgement]
 */
export function verdictOf([verdict] = ["", 0]) {
  return ["slower", "faster", "moved"].includes(verdict) ? verdict : "within noise";
}

/**
 * @param {Judgement} judgement
 * @param {Unit} unit
 */
export function marginOf([, margin], unit) {
  return `± ${formatDifference(margin, unit)}`;
}

/**
 * What is written at the right of a box.
 * @param {Box} box
 */
export function figureOf(box) {
  if (box instanceof ChartBox) return `for ${formatWeight(box.end - box.start, "ns")}`;
  if (!box.weights.profile.isComparison) return formatShare(box.weight, box.root.weight);
  const trend = trendOf(box, judgementOf(box));
  const ownTrend = box.isInverted ? trend : trendOf(box.self, box.routine?.judged?.self);
  const figure = `${formatRelativeChange(box)} ${trend}`.trim();
  return ownTrend && ownTrend !== trend ? `${figure}, self ${ownTrend}` : figure;
}

/**
 * What a root says after its name.
 * @param {Box} root
 */
export function captionOf(root) {
  const { weights, threads } = root;
  const { unit, whole, profile } = weights;
  if (profile.isComparison) {
    const sides = `${formatWeight(root.first, unit)} → ${formatWeight(root.second, unit)}`;
    return [sides, formatRelativeChange(root)];
  }
  const samples = unit === "sample" ? undefined : samplesIn(weights, threads);
  const facts = [formatWeight(root.weight, unit), samples ? counted(samples, "sample") : ""];
  if (root.weight < whole.weight) {
    facts.push(`${formatShare(root.weight, whole.weight)} of ${scopeOf(weights)}`);
    if (!(root instanceof ChartBox)) facts.push("its boxes' shares are of this thread");
  }
  return facts.filter(Boolean);
}

/**
 * @param {Cost} cost
 * @param {Judgement | undefined} judgement
 * @param {Unit} unit
 */
function changeOf(cost, judgement, unit) {
  const remarks = [formatRelativeChange(cost)];
  const verdict = verdictOf(judgement);
  const agrees = verdict === "within noise" || trendOf(cost, judgement);
  if (judgement) remarks.push(agrees ? verdict : `though ${verdict} over all its callers`);
  return `${formatChange(cost, unit)} (${remarks.join(", ")})`;
}

/**
 * An inverted box is the self cost of the function that its stacks end in.
 * @param {Box} box
 */
function measureOf(box) {
  if (!box.isInverted || !box.parent) return "Total";
  return box.level === 1 ? "Self" : `Self of ${labelOf(box.lineage[1]).slice(0, 40)}, via this`;
}

/**
 * @param {Box} box
 * @returns {Figures}
 */
function comparedFigures(box) {
  const { unit } = box.weights;
  const judged = box.routine?.judged;
  /** @type {Figures} */
  const figures = [
    [measureOf(box), changeOf(box, judgementOf(box), unit)],
    ["Before", formatWeight(box.first, unit)],
    ["After", formatWeight(box.second, unit)],
  ];
  if (judged && !box.isInverted) figures.push(["Self", changeOf(box.self, judged.self, unit)]);
  if (judged) {
    const [self, total] = [judged.self, judged.total].map((it) => marginOf(it, unit));
    figures.push(["Margins", `self ${self}, total ${total}, over all its callers`]);
  }
  return figures;
}

/**
 * @param {Box} box
 * @returns {Figures} The first is the one that gives it its width.
 */
export function figuresOf(box) {
  const { weights } = box;
  if (weights.profile.isComparison) return comparedFigures(box);
  /** @type {[string, number][]} */
  const amounts = [[measureOf(box), box.weight]];
  if (box.routine && !box.isInverted) amounts.push(["Self", box.self.weight]);
  if (weights.whole.second && box.id !== STATE)
    amounts.push(["On-CPU", box.first], ["Off-CPU", box.second]);
  const scope = scopeOf(weights, box.threads);
  /** @type {Figures} */
  const figures = amounts.map(([label, weight]) => [
    label,
    `${formatWeight(weight, weights.unit)}, ${formatShare(weight, box.root.weight)} of ${scope}`,
  ]);
  if (!(box instanceof ChartBox)) return figures;
  /** @type {[string, string]} */
  const when = ["When", `${formatSeconds(box.start)} s, ${figureOf(box)}`];
  if (box.strays)
    figures.push(["Passes over", `${formatWeight(box.strays, weights.unit)} of other stacks`]);
  return box.id === REST ? [when] : [...figures, when];
}

/**
 * The stack of a box, the innermost frame first as in a backtrace.
 * @param {Box} box
 */
export function stackOf(box) {
  const names = box.lineage.flatMap(({ routine }) => routine?.name ?? []);
  return (box.isInverted ? names : names.reverse()).join("\n");
}
