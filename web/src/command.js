// The command line that gives the view on the screen.
import { formatSeconds } from "./format.js";
import { BOTH_PARTS, waitOf } from "./profile.js";
/** @import { Option, Profile } from "./profile.js" */
/** @import { State } from "./state.js" */

/** @param {string} word */
function quoted(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/**
 * A range replaces the page's own --time, so it must not reach beyond the samples which that kept.
 * @param {Profile} profile
 * @param {number[]} range
 */
function withinSamples({ samples, events }, [from, to]) {
  let [first, end] = [Infinity, 0];
  samples.time.forEach((time, i) => {
    first = Math.min(first, time);
    end = Math.max(end, time + (waitOf(samples, i, events[samples.channel[i] >> 1].unit) || 1000));
  });
  return from < end && first < to ? [Math.max(from, first), Math.min(to, end)] : [from, to];
}

/**
 * @param {Profile} profile
 * @param {number[]} chosen
 * @returns {Option[]}
 */
function threadOptions({ threads }, chosen) {
  const isChosen = new Set(chosen);
  const others = threads.filter((_, index) => !isChosen.has(index));
  const kept = chosen.map((index) => threads[index]);
  const [flag, named] =
    kept.length && kept.length <= others.length
      ? ["--include-tid", kept]
      : ["--exclude-tid", others];
  return [[flag, named.map(({ tid }) => tid >>> 0).join(",")]];
}

/**
 * The options that choose and shape the samples on the screen.
 * @param {Profile} profile
 * @param {Pick<State, "event" | "part" | "threads" | "time" | "steps">} state
 */
export function optionsOf(profile, { event, part, threads, time, steps }) {
  const { events, channels, options } = profile;
  const chosen = threads ? threadOptions(profile, threads) : [];
  // Waits that are shown alone go by the name of another event, and there is only one such.
  const hasOthers = [...channels].some((channel) => channel >> 1 !== event);
  if (hasOthers && part !== 1) chosen.push(["--event", events[event].name]);
  if (part !== BOTH_PARTS) chosen.push(["--trace-offcpu", part ? "off-cpu" : "on-cpu"]);
  if (time) {
    const ends = options.some(([flag]) => flag === "--time") ? withinSamples(profile, time) : time;
    chosen.push(["--time", ends.map(formatSeconds).join("-")]);
  }
  const replaced = chosen.map(([flag]) => flag).filter((flag) => flag !== "--exclude-tid");
  if (part === 1) replaced.push("--event");
  return [...options.filter(([flag]) => !replaced.includes(flag)), ...chosen, ...steps];
}

/**
 * @param {Profile} profile
 * @param {State} state
 */
export function commandOf(profile, state) {
  const inputs = profile.inputs.length ? ["-i", ...profile.inputs] : [];
  const words = /** @type {string[]} */ (optionsOf(profile, state).flat());
  if (state.together && profile.threads.length > 1) words.push("--one-flamegraph");
  return ["scorch", "flamegraph", ...inputs, ...words].map(quoted).join(" ");
}
