// Which functions a pattern matches, by the rules of the command line (docs/options.md).
import { baseName } from "./format.js";
/** @import { Routine } from "./profile.js" */

const ONLY_A_NAME =
  /^\[[\w .:]{4,}\]$|^(?!\^)(?:(?!\.\*)[^|\\])*?(?<![^: ])operator ?(new|delete)? ?[^\w\s.]/;

/** @param {string} text */
export function escapePattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * @param {string} text
 * @param {string} flags
 * @returns {RegExp | null} Null if the text can only be a name.
 */
export function expressionOf(text, flags = "") {
  try {
    return ONLY_A_NAME.test(text) ? null : new RegExp(text, flags);
  } catch {
    return null;
  }
}

/**
 * @param {string} pattern
 * @returns {(routine: Routine) => boolean}
 */
export function byName(pattern) {
  const expression = expressionOf(pattern);
  return ({ name, label, isUnnamed }) =>
    [name, label, isUnnamed && "[unnamed]"].includes(pattern) ||
    !!expression?.test(isUnnamed ? "unknown" : name);
}

/**
 * @param {string} pattern
 * @returns {(routine: Routine) => boolean}
 */
export function byLibrary(pattern) {
  const expression = expressionOf(pattern);
  return ({ library }) =>
    library !== "" &&
    [library, baseName(library)].some((name) => pattern === name || expression?.test(name));
}

/**
 * The most readable pattern that matches a function, or a library, and no other.
 * @param {Routine[]} routines
 * @param {Routine} routine
 * @param {"name" | "library"} field
 * @param {(pattern: string) => (routine: Routine) => boolean} matcherOf
 */
export function patternFor(routines, routine, field, matcherOf) {
  const text = routine[field];
  if ((field === "name" && routine.isUnnamed) || (/^\[.*\]$/.test(text) && !expressionOf(text)))
    return text;
  const short = field === "name" ? routine.label : baseName(text);
  const matches = matcherOf(short);
  const isExact = routines.every((other) => matches(other) === (other[field] === text));
  return isExact && /^[\w:.$<>][\w:.$<>-]*$/.test(short) ? short : `^${escapePattern(text)}$`;
}
