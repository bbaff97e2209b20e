// Which colour a box has. Those that a picture has too come with the data, as the profile's palette.
import { REST } from "./boxes.js";
import { ChartBox, STATE, STATES } from "./chart.js";
import { baseName } from "./format.js";
/** @import { Box } from "./boxes.js" */
/** @import { Judgement } from "./profile.js" */
/** @import { Store } from "./store.js" */
/** @import { Cost } from "./weights.js" */

export const SCHEMES = ["kind", "hot", "dso", "legacy"];

export const INK = "#1c1917";
export const MATCH_COLOR = "rgb(230,100,230)";
export const ON_CPU_COLOR = "#f2863f";
const MOVED_COLOR = "#e3c978";
const LIBRARIES_IN_LEGEND = 7;

const LIGHT = {
  text: INK,
  soft: "#4a4541",
  faint: "#6b6560",
  root: "#ebe8e4",
  hatch: "#d3cfc9",
  noise: "#dcd9d5",
};
const DARK = {
  text: "#eeebe7",
  soft: "#dcd8d2",
  faint: "#a39d96",
  root: "#38363b",
  hatch: "#504d54",
  noise: "#a5a2a8",
};

/** @param {boolean} isDark */
export function themeOf(isDark) {
  return isDark ? DARK : LIGHT;
}

/**
 * The verdict on a function, if this cost of it agrees; otherwise "".
 * @param {Cost} cost
 * @param {Judgement} [judgement]
 */
export function trendOf({ first, second }, [verdict] = ["", 0]) {
  if (verdict === "slower") return second > first ? verdict : "";
  if (verdict === "faster") return second < first ? verdict : "";
  return verdict === "moved" ? verdict : "";
}

/**
 * The greater the change, the deeper the colour.
 * @param {Cost} cost
 * @param {Judgement | undefined} judgement
 * @param {boolean} isDark
 */
export function trendColor(cost, judgement, isDark) {
  const trend = trendOf(cost, judgement);
  if (!trend) return themeOf(isDark).noise;
  if (trend === "moved") return MOVED_COLOR;
  const kept = Math.min(cost.first, cost.second) / Math.max(cost.first, cost.second);
  return `hsl(${trend === "slower" ? 5 : 215} 87% ${66 + 18 * kept ** 2}%)`;
}

/**
 * What was found about the function whose cost a box shows: in an inverted graph, the sampled one.
 * @param {Box} box
 */
export function judgementOf(box) {
  return box.isInverted ? box.lineage[1]?.routine?.judged?.self : box.routine?.judged?.total;
}

/**
 * @param {Box} box Not a root.
 * @param {string} scheme
 * @param {boolean} isDark
 */
export function colorOf(box, scheme, isDark) {
  const { palette, isComparison } = box.weights.profile;
  const { routine } = box;
  if (box instanceof ChartBox && box.id !== REST && (box.state > 0 || box.id === STATE)) {
    const color = [ON_CPU_COLOR, palette.blocked, palette.preempted][box.state];
    return box.id === STATE ? color : `color-mix(in srgb, ${color} 55%, white)`;
  }
  if (!routine) return themeOf(isDark).root;
  if (isComparison) return trendColor(box, judgementOf(box), isDark);
  switch (scheme) {
    case "hot":
      return palette.hot[Math.floor((box.weight / box.root.weight) * (palette.hot.length - 1))];
    case "dso":
      return routine.libraryColor;
    case "legacy":
      return palette.legacy[routine.shade];
    default:
      return palette.kinds[box.kind].shades[routine.shade];
  }
}

/** @typedef {[name: string, background: string][]} Legend */

/**
 * @param {boolean} isDark
 * @returns {Legend}
 */
function verdictLegend(isDark) {
  /** @type {(verdict: string, first: number, second: number) => string} */
  const color = (verdict, first, second) =>
    trendColor({ first, second, weight: 0 }, [verdict, 0], isDark);
  return [
    ["Slower", color("slower", 1, 2)],
    ["Faster", color("faster", 2, 1)],
    ["Moved", MOVED_COLOR],
    ["Within noise", themeOf(isDark).noise],
    ["Vanished", `repeating-linear-gradient(135deg, #fff 0 1px, ${color("faster", 1, 0)} 1px 4px)`],
  ];
}

/**
 * The libraries in which most was sampled.
 * @param {Store} store
 * @returns {Legend}
 */
function libraryLegend({ profile, routineCosts }) {
  /** @type {Map<string, {weight: number, color: string}>} */
  const libraries = new Map();
  profile.routines.forEach(({ library, libraryColor: color }, routine) => {
    const weight = (libraries.get(library)?.weight ?? 0) + routineCosts.self.weight(routine);
    if (weight && library) libraries.set(library, { weight, color });
  });
  return [...libraries]
    .sort(([, a], [, b]) => b.weight - a.weight)
    .slice(0, LIBRARIES_IN_LEGEND)
    .map(([library, { color }]) => [baseName(library), color]);
}

/**
 * @param {Store} store
 * @returns {Legend}
 */
export function legendOf(store) {
  const { profile, state, weights } = store;
  const { palette } = profile;
  if (profile.isComparison) return verdictLegend(store.isDark);
  const legend = state.colors === "dso" ? libraryLegend(store) : [];
  for (const kind of state.colors === "kind" ? profile.kinds : []) {
    const { name, shades } = palette.kinds[kind];
    legend.push([name, shades[shades.length / 2]]);
  }
  if (!weights.whole.second) return legend;
  if (state.view !== "chart") return [...legend, ["Off-CPU", palette.blocked]];
  return [...legend, [STATES[1], palette.blocked], [STATES[2], palette.preempted]];
}
