// The list of threads, each with its activity, from which to choose.
import { Activity } from "./activity.js";
import { byId, element } from "./dom.js";
import { counted, formatShare, threadName } from "./format.js";
import { cached } from "./store.js";
import { drawRuler, setUpTimeRange } from "./time_range.js";
import { rankThreads } from "./weights.js";
/** @import { Store } from "./store.js" */

const LANES_AT_A_TIME = 40;

/** @typedef {{threads: number[], box: HTMLInputElement, strip: HTMLCanvasElement}} Lane */

export class Timeline {
  /** @type {Lane[]} The first is that of all threads, if there are several. */
  #lanes = [];
  /** @type {number[]} */
  #ranked = [];
  #shown = 0;
  #store;
  #activity = cached(
    (/** @type {number} */ event, /** @type {number} */ part) =>
      new Activity(this.#store.profile, event, part),
  );

  /** @param {Store} store */
  constructor(store) {
    const { duration, threads } = store.profile;
    this.#store = store;
    byId("timeline").hidden = !duration && threads.length < 2;
    byId("timeline").classList.toggle("timeless", !duration);
    if (duration) setUpTimeRange(store);
    byId("more-threads").addEventListener("click", () => {
      this.#addLanes();
      this.#render();
    });
    store.subscribe(() => this.#render());
    new ResizeObserver(() => this.#render()).observe(byId("ruler"));
  }

  get #current() {
    return this.#activity(this.#store.state.event, this.#store.state.part);
  }

  #render() {
    this.#list(this.#current);
    if (this.#store.profile.duration)
      this.#paint(this.#current, byId("ruler").clientWidth, this.#lanes.length);
    const chosen = new Set(this.#store.state.threads ?? this.#ranked);
    for (const { threads, box } of this.#lanes) {
      box.checked = threads.every((thread) => chosen.has(thread));
      box.indeterminate = !box.checked && threads.some((thread) => chosen.has(thread));
    }
  }

  #list = cached((/** @type {Activity} */ activity) => {
    this.#ranked = rankThreads(activity.profile, (thread) => activity.weightOf[thread]);
    this.#lanes = [];
    this.#shown = 0;
    byId("lane-list").replaceChildren();
    if (this.#ranked.length > 1)
      this.#addLane(`All ${counted(this.#ranked.length, "thread")}`, this.#ranked);
    this.#addLanes();
  });

  // Threads share the scale of the tallest bar among those above, so that idle ones look idle.
  #paint = cached(
    /** @type {(activity: Activity, width: number, laneCount: number) => void} */
    (activity, width, laneCount) => {
      drawRuler(activity.profile.duration, width);
      let peak = 0;
      for (const { strip, threads } of this.#lanes.slice(0, laneCount)) {
        const tallest = activity.paint(strip, threads, width, peak);
        if (threads.length === 1) peak = Math.max(peak, tallest);
      }
    },
  );

  #addLanes() {
    const threads = this.#ranked.slice(this.#shown, this.#shown + LANES_AT_A_TIME);
    for (const thread of threads)
      this.#addLane(threadName(this.#store.profile.threads[thread]), [thread]);
    this.#shown += threads.length;
    byId("more-threads").hidden = this.#shown === this.#ranked.length;
  }

  /**
   * @param {string} name
   * @param {number[]} threads
   */
  #addLane(name, threads) {
    const { weightOf } = this.#current;
    const weight = threads.reduce((sum, thread) => sum + weightOf[thread], 0);
    const whole = weightOf.reduce((a, b) => a + b);
    const box = element("input", { type: "checkbox", ariaLabel: `Include ${name}` });
    box.addEventListener("change", () => this.#include(threads, box.checked));
    const onclick = () => this.#chooseOnly(threads);
    const strip = element("canvas");
    this.#lanes.push({ threads, box, strip });
    byId("lane-list").append(
      element(
        "div",
        { className: "lane" },
        box,
        element("button", { title: `Show only ${name}`, onclick }, name),
        element("span", {}, formatShare(weight, whole)),
        element("div", { className: "strip" }, strip),
      ),
    );
  }

  /**
   * @param {number[]} threads
   * @param {boolean} isIncluded
   */
  #include(threads, isIncluded) {
    const chosen = new Set(this.#store.state.threads ?? this.#ranked);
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
    this.#choose(String(this.#store.state.threads) === String(threads) ? this.#ranked : threads);
  }

  /** @param {number[]} threads */
  #choose(threads) {
    const chosen = new Set(threads);
    const isAll = this.#ranked.every((thread) => chosen.has(thread));
    this.#store.update({ threads: isAll ? null : threads });
  }
}
