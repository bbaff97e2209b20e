// The colours of boxes, which depend on names alone. src/output/flame/colors.c has the same.
import { KINDS, Verdict } from "./profile.js";
/** @import { Box } from "./boxes.js" */
/** @import { Profile } from "./profile.js" */
/** @import { Cost } from "./weights.js" */

export const SCHEMES = ["kind", "hot", "dso", "legacy"];

export const INK = "#1c1917";
export const MATCH_COLOR = "rgb(230,100,230)";
export const ON_CPU_COLOR = "#f2863f";
export const OFF_CPU_COLOR = "#4f8fe6";

const LIGHT = { text: INK, faint: "#6b6560", root: "#ebe8e4", noise: "#dcd9d5" };
const DARK = { text: "#eeebe7", faint: "#a39d96", root: "#302e33", noise: "#8d8a90" };

/** @param {boolean} isDark */
export function paletteOf(isDark) {
  return isDark ? DARK : LIGHT;
}

// Each shade lies between a deep colour and a pale one.
// prettier-ignore
const KIND_SHADES = [
  [[247, 146, 92], [253, 208, 120]],
  [[178, 156, 232], [208, 192, 244]],
  [[126, 198, 120], [184, 222, 140]],
  [[84, 198, 182], [150, 224, 206]],
  [[236, 170, 176], [248, 204, 200]],
];
// prettier-ignore
const [SLOWER_SHADES, FASTER_SHADES] = [
  [[244, 104, 92], [250, 200, 192]],
  [[96, 156, 244], [196, 218, 250]],
];

/** @type {(red: number, green: number, blue: number) => string} */
function rgb(red, green, blue) {
  return `rgb(${red | 0},${green | 0},${blue | 0})`;
}

/**
 * @param {number[][]} shades
 * @param {number} paleness
 */
function shade([deep, pale], paleness) {
  const mix = (/** @type {number} */ i) => deep[i] + (pale[i] - deep[i]) * paleness;
  return rgb(mix(0), mix(1), mix(2));
}

/** @type {Map<string, {a: number, b: number}>} */
const tints = new Map();

/**
 * Two numbers from 0 to 1, from the FNV-1a hash of a text.
 * @param {string} text
 */
function tintOf(text) {
  let tint = tints.get(text);
  if (!tint) {
    const bytes = new TextEncoder().encode(text);
    const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
    tints.set(text, (tint = { a: (hash & 255) / 255, b: ((hash >> 8) & 255) / 255 }));
  }
  return tint;
}

/**
 * "slower" or "faster" if a function changed beyond noise, and this cost of it went the same way.
 * @param {Cost} cost
 * @param {number} verdict
 */
export function trendOf({ first, second }, verdict) {
  if (verdict === Verdict.slower && second > first) return "slower";
  return verdict === Verdict.faster && second < first ? "faster" : "noise";
}

/**
 * @param {Box} box Not a root.
 * @param {string} scheme
 * @param {boolean} isDark
 */
export function colorOf(box, scheme, isDark) {
  const { routines, isComparison } = box.weights.profile;
  const routine = routines[box.id];
  if (isComparison) {
    const trend = trendOf(box, routine.verdict);
    if (trend === "noise") return paletteOf(isDark).noise;
    const kept = Math.min(box.first, box.second) / Math.max(box.first, box.second);
    return shade(trend === "slower" ? SLOWER_SHADES : FASTER_SHADES, kept ** 2);
  }
  const name = tintOf(routine.name);
  const library = tintOf(routine.library);
  const rest = 1 - box.weight / box.root.weight;
  switch (scheme) {
    case "hot":
      return rgb(245 + 10 * rest, 110 + 105 * rest, 100);
    case "dso":
      return rgb(130 + 120 * library.a, 150 + 100 * library.b, 250 - 120 * library.a);
    case "legacy":
      return rgb(205 + 50 * name.a, 100 + 140 * name.b, 60 + 55 * name.a);
    default:
      return shade(KIND_SHADES[box.kind], 0.6 * library.a + 0.4 * name.a);
  }
}

/**
 * @param {Profile} profile
 * @param {string} scheme
 * @param {boolean} isDark
 * @returns {[name: string, background: string][]}
 */
export function legendOf(profile, scheme, isDark) {
  if (profile.isComparison) {
    const { noise } = paletteOf(isDark);
    return [
      ["Slower", shade(SLOWER_SHADES, 0.2)],
      ["Faster", shade(FASTER_SHADES, 0.2)],
      ["Within noise", noise],
      [
        "Vanished",
        `repeating-linear-gradient(135deg, #fff 0 1px, ${shade(FASTER_SHADES, 0)} 1px 4px)`,
      ],
    ];
  }
  if (scheme !== "kind") return [];
  return [...profile.kinds].map((kind) => [KINDS[kind], shade(KIND_SHADES[kind], 0.5)]);
}
