// What the user has chosen to look at, and its form in the URL's fragment.
import { SCHEMES } from "./colors.js";
/** @import { Profile } from "./profile.js" */

/**
 * @typedef {object} State
 * @property {string} view "graph", "inverted" or "table".
 * @property {boolean} together One graph for all the chosen threads.
 * @property {number[] | null} threads Null for all.
 * @property {number} event
 * @property {number} part 0, 1 or BOTH_PARTS.
 * @property {number[] | null} range From and to, in microseconds.
 * @property {number[]} zoom The ids of the boxes from a graph's root to the one that fills it.
 * @property {number} selected A function, or -1.
 * @property {string} search
 * @property {string} colors
 * @property {boolean} flipped
 * @property {boolean} details
 * @property {string} sort A column of the table; with a "-" in front, in reverse.
 * @property {string} theme "auto", "light" or "dark".
 */

export const BOTH_PARTS = 2;

/**
 * @param {Profile} profile
 * @returns {State}
 */
function initialState({ style, firstEvent, threads, sources }) {
  return {
    view: "graph",
    together: style.oneGraph || threads.length === 1,
    threads: null,
    event: firstEvent,
    part: BOTH_PARTS,
    range: null,
    zoom: [],
    selected: -1,
    search: "",
    colors: SCHEMES[style.colors],
    flipped: false,
    details: sources !== undefined,
    sort: "self",
    theme: "auto",
  };
}

/** @param {State[keyof State]} value */
function spell(value) {
  return Array.isArray(value) ? value.join(".") : String(value);
}

/**
 * Holds only what differs from the page as it opens.
 * @param {Profile} profile
 * @param {State} state
 */
export function fragmentOf(profile, state) {
  const initial = initialState(profile);
  const fields = new URLSearchParams();
  for (const key of /** @type {(keyof State)[]} */ (Object.keys(state))) {
    if (spell(state[key]) !== spell(initial[key])) fields.set(key, spell(state[key]));
  }
  return fields.toString();
}

/**
 * For each field, a function from its text to its value, or to undefined if it makes no sense.
 * @param {Profile} profile
 * @returns {{[Key in keyof State]: (text: string) => State[Key] | undefined}}
 */
function fieldReaders(profile) {
  /** @param {string[]} words */
  const oneOf = (words) => (/** @type {string} */ text) => words.find((word) => word === text);
  /** @param {number} end */
  const below = (end) => (/** @type {string} */ text) =>
    /^\d+$/.test(text) && Number(text) < end ? Number(text) : undefined;
  /** @param {number} end */
  const listBelow = (end) => (/** @type {string} */ text) =>
    text.split(".").flatMap((word) => below(end)(word) ?? []);
  const flag = (/** @type {string} */ text) => text === "true";
  return {
    view: oneOf(["graph", "inverted", "table"]),
    together: flag,
    threads: listBelow(profile.threads.length),
    event: below(profile.events.length),
    part: below(BOTH_PARTS + 1),
    range(text) {
      const ends = listBelow(Infinity)(text);
      return profile.duration && ends.length === 2 && ends[0] < ends[1] ? ends : undefined;
    },
    zoom: listBelow(Infinity),
    selected: below(profile.routines.length),
    search: (text) => text,
    colors: oneOf(SCHEMES),
    flipped: flag,
    details: flag,
    sort: (text) => text,
    theme: oneOf(["auto", "light", "dark"]),
  };
}

/**
 * @param {Profile} profile
 * @param {string} fragment Possibly typed by hand, or meant for another page.
 * @returns {State}
 */
export function stateOf(profile, fragment) {
  const fields = new URLSearchParams(fragment);
  const state = initialState(profile);
  for (const [key, read] of Object.entries(fieldReaders(profile))) {
    const text = fields.get(key);
    const value = text === null ? undefined : read(text);
    if (value !== undefined) Object.assign(state, { [key]: value });
  }
  return state;
}
