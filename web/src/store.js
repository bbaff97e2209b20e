// Holds the state, keeps the URL in step with it, and works out what follows from it on demand.
import { Activity } from "./activity.js";
import { boxAt, rootsOf } from "./boxes.js";
import { chartRootsOf } from "./chart.js";
import { reshape } from "./reshape.js";
import { matchRoutines } from "./search.js";
import { fragmentOf, stateOf } from "./state.js";
import { Weights } from "./weights.js";
/** @import { Profile } from "./profile.js" */
/** @import { State } from "./state.js" */

const RETRY_MILLISECONDS = 1000;

/**
 * Wraps a function so that it runs only when its arguments differ from the last call's.
 * @template {unknown[]} Inputs
 * @template Result
 * @param {(...inputs: Inputs) => Result} compute
 * @returns {(...inputs: Inputs) => Result}
 */
export function cached(compute) {
  /** @type {{inputs: Inputs, result: Result} | undefined} */
  let last;
  return (...inputs) => {
    if (!last?.inputs.every((input, i) => input === inputs[i])) {
      last = { inputs, result: compute(...inputs) };
    }
    return /** @type {Result} */ (last?.result);
  };
}

export class Store {
  /** @type {(() => void)[]} */
  #listeners = [];
  #retry = 0;
  #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  #shaped = cached(reshape);
  #weights = cached(
    /** @type {(of: Profile, event: number, part: number, ...lists: (number[] | null)[]) => Weights} */
    (shaped, event, part, threads, time) => new Weights(shaped, { event, part, threads, time }),
  );
  #activity = cached(
    /** @type {(of: Profile, event: number, part: number) => Activity} */
    (shaped, event, part) => new Activity(shaped, event, part),
  );
  #routineCosts = cached((/** @type {Weights} */ weights) => weights.byRoutine());
  #roots = cached(rootsOf);
  #chartRoots = cached(chartRootsOf);
  #zoomed = cached(boxAt);
  #current = cached(boxAt);
  #matches = cached(matchRoutines);
  /** In a frame of another page, whose address and history are not ours. */
  isEmbedded = location.protocol === "about:";
  /** The state is only passing, as during a drag. */
  isPreview = false;

  /** @param {Profile} profile */
  constructor(profile) {
    this.profile = profile;
    this.state = stateOf(profile, location.hash.slice(1));
    addEventListener("hashchange", () => {
      clearTimeout(this.#retry);
      this.#change(stateOf(profile, location.hash.slice(1), this.state));
    });
    this.#prefersDark.addEventListener("change", () => this.#change({}));
  }

  /**
   * Calls `listener` now and after each change.
   * @param {() => void} listener
   */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {Partial<State>} changes */
  #change(changes, isPreview = false) {
    this.state = { ...this.state, ...changes };
    this.isPreview = isPreview;
    for (const listener of this.#listeners) listener();
  }

  /**
   * Browsers refuse many changes of address in a row, some in silence.
   * @param {"pushState" | "replaceState"} how
   */
  #save(how) {
    clearTimeout(this.#retry);
    const fragment = fragmentOf(this.profile, this.state);
    if (this.isEmbedded || fragment === location.hash.slice(1)) return;
    this.#retry = window.setTimeout(() => this.#save(how), RETRY_MILLISECONDS);
    try {
      history[how](null, "", `#${fragment}`);
    } catch {
      // It is tried again.
    }
  }

  /**
   * Changes the state but not the URL.
   * @param {Partial<State>} changes
   */
  preview(changes) {
    this.#change(changes, true);
  }

  /**
   * A small change, which Back passes over.
   * @param {Partial<State>} changes
   */
  update(changes) {
    this.#change(changes);
    this.#save("replaceState");
  }

  /**
   * A step that Back undoes.
   * @param {Partial<State>} changes
   */
  go(changes) {
    this.#change(changes);
    this.#save("pushState");
  }

  get shaped() {
    return this.#shaped(this.profile, this.state.steps);
  }

  get weights() {
    const { event, part, threads, time } = this.state;
    return this.#weights(this.shaped, event, part, threads, time);
  }

  get activity() {
    return this.#activity(this.shaped, this.state.event, this.state.part);
  }

  get routineCosts() {
    return this.#routineCosts(this.weights);
  }

  get roots() {
    const { view, together } = this.state;
    if (view === "chart") return this.#chartRoots(this.weights, this.activity);
    return this.#roots(this.weights, view === "inverted", together);
  }

  /** The box that fills the width, or null. */
  get zoomed() {
    return this.state.view === "chart" ? null : this.#zoomed(this.roots, this.state.zoom);
  }

  /** The box that keys start from, or null. */
  get current() {
    return this.#current(this.roots, this.state.at) ?? this.zoomed;
  }

  get matches() {
    return this.#matches(this.profile, this.state.search);
  }

  get isDark() {
    return this.state.theme === "auto" ? this.#prefersDark.matches : this.state.theme === "dark";
  }
}
