// What the user has chosen to look at, and its form in the URL's fragment.
import { SCHEMES } from "./colors.js";
import { formatSeconds } from "./format.js";
import { indexOfKey } from "./names.js";
import { BOTH_PARTS } from "./profile.js";
import { inOrder } from "./reshape.js";
/** @import { Option, Profile } from "./profile.js" */

/**
 * @typedef {object} State
 * @property {string} view "graph", "inverted", "chart" or "table".
 * @property {boolean} together One graph for all the chosen threads.
 * @property {number[] | null} threads Null for all.
 * @property {number} event
 * @property {number} part 0, 1 or BOTH_PARTS.
 * @property {number[] | null} time From and to, in nanoseconds: whole microseconds.
 * @property {Option[]} steps How the stacks are reshaped.
 * @property {string[]} zoom The path of the box that fills the width.
 * @property {string[]} at The path of the current box, if that is another.
 * @property {number} selected A function, or -1.
 * @property {string} search
 * @property {string} colors
 * @property {boolean} flipped
 * @property {boolean} details
 * @property {string} sort A column of the table; with a "-" in front, in reverse.
 * @property {string} theme "auto", "light" or "dark".
 */

/**
 * @template Value
 * @typedef {object} Field How a member of the state is spelled, as any number of texts.
 * @property {Value} initial
 * @property {(value: Value) => string[]} write
 * @property {(texts: string[]) => Value | undefined} read Undefined if they make no sense.
 */

/** @type {(initial: string, words?: string[]) => Field<string>} */
const wordField = (initial, words) => ({
  initial,
  write: (word) => [word],
  read: ([word]) => (!words || words.includes(word) ? word : undefined),
});

/** @type {(initial: boolean) => Field<boolean>} */
const flagField = (initial) => ({
  initial,
  write: (flag) => [String(flag)],
  read: ([text]) => text === "true",
});

/** @type {(initial: number, names: string[]) => Field<number>} */
const choiceField = (initial, names) => ({
  initial,
  write: (index) => [names[index]],
  read: ([name]) => (names.includes(name) ? names.indexOf(name) : undefined),
});

/** @type {Field<string[]>} */
const PATH_FIELD = { initial: [], write: (path) => path, read: (path) => path };

/** @type {Field<Option[]>} */
const STEPS_FIELD = {
  initial: [],
  write: (steps) => steps.map((step) => step.join(" ")),
  read: (texts) => inOrder(texts.map((text) => /** @type {Option} */ (text.split(/ (.*)/s, 2)))),
};

/**
 * Lists the chosen threads or, after "not", the others: whichever are fewer.
 * @param {Profile} profile
 * @returns {Field<number[] | null>}
 */
function threadsField({ threads }) {
  return {
    initial: null,
    write(chosen) {
      if (!chosen) return [];
      const [isChosen, isMost] = [new Set(chosen), 2 * chosen.length > threads.length];
      const keys = threads.filter((_, i) => isChosen.has(i) !== isMost).map(({ key }) => key);
      return [(isMost ? "not " : "") + keys.join(" ")];
    },
    read([text]) {
      const keys = new Set(text.split(" "));
      const chosen = [...threads.keys()].filter(
        (i) => keys.has(threads[i].key) !== keys.has("not"),
      );
      return text && !chosen.length ? undefined : chosen;
    },
  };
}

/**
 * A range from its ends, or null if it is empty or the whole.
 * @param {Profile} profile
 * @param {number} from In nanoseconds.
 * @param {number} to
 */
export function rangeOf({ duration }, from, to) {
  const end = Math.floor(duration / 1000) + 1;
  const ends = [from, to].map((time) => Math.min(Math.max(Math.round(time / 1000), 0), end));
  const isPart = ends[0] < ends[1] && ends[1] - ends[0] < end;
  return isPart ? ends.map((time) => time * 1000) : null;
}

/**
 * @param {Profile} profile
 * @returns {{[Key in keyof State]: Field<State[Key]>}}
 */
function fieldsOf(profile) {
  const { style, events, routines, duration, isComparison } = profile;
  const parts = isComparison ? ["before", "after", "both"] : ["on-cpu", "off-cpu", "all"];
  return {
    view: wordField("graph", ["graph", "inverted", "table", ...(duration ? ["chart"] : [])]),
    together: flagField(style.oneGraph || profile.threads.length === 1),
    threads: threadsField(profile),
    event: choiceField(
      profile.firstEvent,
      events.map(({ name }) => name),
    ),
    part: choiceField(BOTH_PARTS, parts),
    time: {
      initial: null,
      write: (range) => (range ? [range.map(formatSeconds).join("-")] : []),
      read([text]) {
        const [from, to] = text.split("-");
        return rangeOf(profile, Number(from) * 1e9, to ? Number(to) * 1e9 : Infinity);
      },
    },
    steps: isComparison ? { ...STEPS_FIELD, read: () => [] } : STEPS_FIELD,
    zoom: PATH_FIELD,
    at: PATH_FIELD,
    selected: {
      initial: -1,
      write: (routine) => (routine < 0 ? [] : [routines[routine].key]),
      read: ([key]) => indexOfKey(routines, key),
    },
    search: wordField(""),
    colors: wordField(style.colors, SCHEMES),
    flipped: flagField(false),
    details: flagField(profile.sources !== undefined || profile.topics.length > 0),
    sort: wordField("self"),
    theme: wordField("auto", ["auto", "light", "dark"]),
  };
}

/** @param {Profile} profile */
function fieldListOf(profile) {
  return /** @type {[keyof State, Field<unknown>][]} */ (Object.entries(fieldsOf(profile)));
}

/** @type {(field: Field<unknown>, a: unknown, b: unknown) => boolean} */
const readAlike = ({ write }, a, b) => JSON.stringify(write(a)) === JSON.stringify(write(b));

/**
 * Holds only what differs from the page as it opens.
 * @param {Profile} profile
 * @param {State} state
 */
export function fragmentOf(profile, state) {
  const texts = new URLSearchParams();
  for (const [key, field] of fieldListOf(profile)) {
    if (readAlike(field, state[key], field.initial)) continue;
    for (const text of field.write(state[key])) texts.append(key, text);
  }
  return texts.toString();
}

/**
 * @param {Profile} profile
 * @param {string} fragment Possibly typed by hand, or meant for another page.
 * @param {State} [earlier] Lends its values where they are equal, so that caches still hold.
 */
export function stateOf(profile, fragment, earlier) {
  const texts = new URLSearchParams(fragment);
  const entries = fieldListOf(profile).map(([key, field]) => {
    const value = (texts.has(key) ? field.read(texts.getAll(key)) : undefined) ?? field.initial;
    return [key, earlier && readAlike(field, earlier[key], value) ? earlier[key] : value];
  });
  return /** @type {State} */ (Object.fromEntries(entries));
}
