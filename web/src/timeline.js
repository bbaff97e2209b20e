// The list of processes and threads, each with its activity, from which to choose.
import { button, byId, element } from "./dom.js";
import { counted, formatShare } from "./format.js";
import { groupOf, processesOf } from "./groups.js";
import { cached } from "./store.js";
import { drawRuler, setUpTimeRange } from "./time_range.js";
import { rankThreads } from "./weights.js";
/** @import { Activity } from "./activity.js" */
/** @import { Group } from "./groups.js" */
/** @import { Store } from "./store.js" */

const LANES_AT_A_TIME = 40;
const MOST_OPEN_PROCESSES = 2;

/**
 * @typedef {object} Lane
 * @property {Group} group
 * @property {HTMLInputElement} box
 * @property {HTMLCanvasElement} strip
 * @property {HTMLElement} row
 */

export class Timeline {
  /** @type {Lane[]} */
  #lanes = [];
  /** @type {Map<string, boolean>} The groups that the user has opened or folded. */
  #opened = new Map();
  #mostLanes = LANES_AT_A_TIME;
  #store;

  /** @param {Store} store */
  constructor(store) {
    const { duration, threads } = store.profile;
    this.#store = store;
    byId("timeline").hidden = !duration && threads.length < 2;
    byId("timeline").classList.toggle("timeless", !duration);
    if (duration) setUpTimeRange(store);
    byId("more-threads").addEventListener("click", () => {
      this.#mostLanes *= 2;
      this.#render();
    });
    store.subscribe(() => this.#render());
    new ResizeObserver(() => this.#render()).observe(byId("ruler"));
  }

  #render() {
    // Lanes stay where they are while a range is dragged over them.
    if (this.#store.isPreview) return;
    const { activity, state, profile } = this.#store;
    this.#list(activity, state.time, this.#opened, this.#mostLanes);
    if (profile.duration) this.#paint(activity, this.#lanes, byId("ruler").clientWidth);
    const chosen = new Set(state.threads ?? profile.threads.keys());
    for (const { group, box } of this.#lanes) {
      box.checked = group.threads.every((thread) => chosen.has(thread));
      box.indeterminate = !box.checked && group.threads.some((thread) => chosen.has(thread));
    }
  }

  /** @param {Activity} activity */
  #everything(activity) {
    const { profile, weights } = this.#store;
    const listed = rankThreads(profile, (thread) => activity.weightOf[thread]);
    const processes = processesOf(profile, listed, (thread) => weights.ofThreads.weight(thread));
    const members =
      processes.length === 1
        ? processes[0].members
        : processes.map((process) => {
            if (process.threads.length > 1) return { ...process, name: `Process ${process.name}` };
            const { pid, tid } = profile.threads[process.threads[0]];
            const [only] = process.members;
            return pid === tid ? only : { ...only, name: `${only.name} of process ${pid}` };
          });
    const of = processes.length > 1 ? ` of ${processes.length} processes` : "";
    return groupOf("all", `All ${counted(listed.length, "thread")}${of}`, members);
  }

  #list = cached(
    /** @type {(activity: Activity, time: unknown, opened: Map<string, boolean>, most: number) => void} */
    (activity, _, opened, most) => {
      const all = this.#everything(activity);
      /** @param {Group} group */
      const isOpen = ({ key, isPool }) =>
        opened.get(key) ?? (!isPool && all.members.length <= MOST_OPEN_PROCESSES);
      /** @type {(group: Group, level: number) => [Group, number][]} */
      const unfold = (group, level) => [
        [group, level],
        ...(isOpen(group) ? group.members.flatMap((member) => unfold(member, level + 1)) : []),
      ];
      const shown = all.members.flatMap((member) => unfold(member, 0));
      if (all.threads.length > 1) shown.unshift([{ ...all, members: [] }, 0]);
      this.#lanes = shown
        .slice(0, most)
        .map(([group, level]) => this.#makeLane(group, level, isOpen(group), all.weight));
      byId("lane-list").replaceChildren(...this.#lanes.map(({ row }) => row));
      byId("more-threads").hidden = shown.length <= most;
    },
  );

  // Threads share the scale of the tallest bar among those above, so that idle ones look idle.
  #paint = cached(
    /** @type {(activity: Activity, lanes: Lane[], width: number) => void} */
    (activity, lanes, width) => {
      drawRuler(byId("ruler"), [0, activity.profile.duration], width);
      let peak = 0;
      for (const { strip, group } of lanes) {
        const tallest = activity.paint(strip, group.threads, width, peak);
        if (group.key !== "all") peak = Math.max(peak, tallest);
      }
    },
  );

  /**
   * @param {Group} group
   * @param {number} level
   * @param {boolean} isOpen
   * @param {number} whole
   * @returns {Lane}
   */
  #makeLane(group, level, isOpen, whole) {
    const { name, key, members, weight } = group;
    const threads = key === "all" ? [...this.#store.profile.threads.keys()] : group.threads;
    const box = element("input", { type: "checkbox", ariaLabel: `Include ${name}` });
    box.addEventListener("change", () => this.#include(threads, box.checked));
    const fold = () => {
      this.#opened = new Map(this.#opened).set(key, !isOpen);
      this.#render();
      this.#lanes
        .find((lane) => lane.group.key === key)
        ?.row.querySelector("button")
        ?.focus();
    };
    const folder = {
      className: "fold",
      ariaLabel: `Threads of ${name}`,
      ariaExpanded: `${isOpen}`,
    };
    const names = element(
      "div",
      { className: "names" },
      members.length ? button("", fold, folder) : element("i", { className: "fold" }),
      box,
      button(name, () => this.#chooseOnly(threads), { title: `Show only ${name}` }),
      element("span", { title: "Of all threads, in the chosen time" }, formatShare(weight, whole)),
    );
    names.style.setProperty("--level", String(level));
    const strip = element("canvas");
    const row = element(
      "div",
      { className: "lane" },
      names,
      element("div", { className: "strip" }, strip),
    );
    return { group, box, strip, row };
  }

  /**
   * @param {number[]} threads
   * @param {boolean} isIncluded
   */
  #include(threads, isIncluded) {
    const { state, profile } = this.#store;
    const chosen = new Set(state.threads ?? profile.threads.keys());
    for (const thread of threads) {
      if (isIncluded) chosen.add(thread);
      else chosen.delete(thread);
    }
    this.#choose([...chosen]);
  }

  /**
   * A second time, it brings the others back.
   * @param {number[]} threads
   */
  #chooseOnly(threads) {
    const chosen = new Set(this.#store.state.threads);
    const isAgain = chosen.size === threads.length && threads.every((it) => chosen.has(it));
    this.#choose(isAgain ? [...this.#store.profile.threads.keys()] : threads);
  }

  /** @param {number[]} threads */
  #choose(threads) {
    const isAll = threads.length === this.#store.profile.threads.length;
    this.#store.go({ threads: isAll ? null : threads });
  }
}
