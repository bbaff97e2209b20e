// Threads under their processes, with those of a pool together.
import { counted, threadName } from "./format.js";
/** @import { Profile } from "./profile.js" */

const SMALLEST_POOL = 4;

/**
 * @typedef {object} Group A thread, a pool or a process.
 * @property {string} key
 * @property {string} name
 * @property {number[]} threads
 * @property {Group[]} members
 * @property {number} weight
 * @property {boolean} [isPool]
 */

/**
 * @template Key
 * @param {Group[]} groups
 * @param {(group: Group) => Key} keyOf
 */
function gather(groups, keyOf) {
  /** @type {Map<Key, Group[]>} */
  const gathered = new Map();
  for (const group of groups) {
    const key = keyOf(group);
    if (!gathered.get(key)?.push(group)) gathered.set(key, [group]);
  }
  return [...gathered];
}

/** @param {Group[]} groups */
const heaviestFirst = (groups) => groups.sort((a, b) => b.weight - a.weight);

/** @type {(key: string, name: string, members: Group[]) => Group} */
export function groupOf(key, name, members) {
  const weight = members.reduce((sum, member) => sum + member.weight, 0);
  const threads = members.flatMap((member) => member.threads);
  return { key, name, threads, members, weight };
}

/**
 * The heaviest first, at each level. Threads whose names differ only in numbers are a pool.
 * @param {Profile} profile
 * @param {number[]} listed In the order that settles ties.
 * @param {(thread: number) => number} weightOf
 */
export function processesOf({ threads, style }, listed, weightOf) {
  const singles = listed.map((index) => {
    const { key } = threads[index];
    const name = threadName(threads[index]);
    return { key, name, threads: [index], members: [], weight: weightOf(index) };
  });
  const threadOf = (/** @type {Group} */ group) => threads[group.threads[0]];
  const isMain = (/** @type {Group} */ group) => threadOf(group).tid === threadOf(group).pid;
  const mainNames = new Map(
    threads.filter((it) => it.tid === it.pid).map((it) => [it.pid, it.name]),
  );
  const processes = gather(heaviestFirst(singles), (group) => threadOf(group).pid).map(
    ([pid, own]) => {
      const poolOf = (/** @type {Group} */ group) =>
        isMain(group) ? group : threadOf(group).name.replace(/\d+/g, "*");
      const members = gather(own, poolOf).flatMap(([pool, alike]) => {
        if (alike.length < SMALLEST_POOL) return alike;
        const name = `${pool} (${counted(alike.length, "thread")})`;
        return { ...groupOf(`${pid} ${pool}`, name, alike), isPool: true };
      });
      heaviestFirst(members);
      if (style.mainThreadFirst) members.sort((a, b) => Number(isMain(b)) - Number(isMain(a)));
      const name = `${mainNames.get(pid) ?? threadOf(own[0]).name} (${pid})`;
      return groupOf(`process ${pid}`, name, members);
    },
  );
  return heaviestFirst(processes);
}
