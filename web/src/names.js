// What links call functions and threads: names, which still hold when a page is written again.
/** @import { Routine, Thread } from "./profile.js" */

/** @param {Routine} routine */
function namesFor({ label, name, library }) {
  return [label, name, `${name} @${library}`];
}

/**
 * Gives each function the shortest of its names that no other has.
 * @param {Routine[]} routines
 */
export function assignKeys(routines) {
  /** @type {Map<string, Routine | null>} */
  const owners = new Map();
  for (const routine of routines) {
    for (const name of new Set([routine.label, routine.name]))
      owners.set(name, owners.has(name) ? null : routine);
  }
  for (const routine of routines)
    routine.key = namesFor(routine).find((name) => owners.get(name) !== null) ?? routine.name;
}

/**
 * The place in a list of the function that a key names, or -1.
 * @param {Routine[]} routines
 * @param {string} key
 */
export function indexOfKey(routines, key) {
  const exact = routines.findIndex((routine) => routine.key === key);
  return exact >= 0 ? exact : routines.findIndex((routine) => namesFor(routine).includes(key));
}

/** @param {Omit<Thread, "key">} thread */
export function threadKey({ name, pid, tid }) {
  if (!tid) return `@${encodeURIComponent(name)}`;
  return pid === tid ? String(tid) : `${pid}.${tid}`;
}
