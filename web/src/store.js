// Holds the state, keeps the URL in step with it, and works out what follows from it on demand.
import { boxAt, rootsOf } from "./boxes.js";
import { matchRoutines } from "./search.js";
import { fragmentOf, stateOf } from "./state.js";
import { Weights } from "./weights.js";
/** @import { Profile } from "./profile.js" */
/** @import { State } from "./state.js" */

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
  #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  #weights = cached(
    /** @type {(event: number, part: number, ...lists: (number[] | null)[]) => Weights} */
    (event, part, threads, range) => new Weights(this.profile, { event, part, threads, range }),
  );
  #routineCosts = cached((/** @type {Weights} */ weights) => weights.byRoutine());
  #roots = cached(rootsOf);
  #zoomed = cached(boxAt);
  #matches = cached(matchRoutines);

  /** @param {Profile} profile */
  constructor(profile) {
    this.profile = profile;
    this.state = stateOf(profile, location.hash.slice(1));
    addEventListener("hashchange", () => this.preview(stateOf(profile, location.hash.slice(1))));
    this.#prefersDark.addEventListener("change", () => this.preview({}));
  }

  /**
   * Calls `listener` now and after each change.
   * @param {() => void} listener
   */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * Changes the state but not the URL, which browsers will not have changed many times a second.
   * @param {Partial<State>} changes
   */
  preview(changes) {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.preview(changes);
    const isEmbedded = location.protocol === "about:";
    if (!isEmbedded) history.replaceState(null, "", `#${fragmentOf(this.profile, this.state)}`);
  }

  get weights() {
    const { event, part, threads, range } = this.state;
    return this.#weights(event, part, threads, range);
  }

  get routineCosts() {
    return this.#routineCosts(this.weights);
  }

  get roots() {
    return this.#roots(this.weights, this.state.view === "inverted", this.state.together);
  }

  /** The box that fills the width, or null. */
  get zoomed() {
    return this.#zoomed(this.roots, this.state.zoom);
  }

  get matches() {
    return this.#matches(this.profile, this.state.search);
  }

  get isDark() {
    return this.state.theme === "auto" ? this.#prefersDark.matches : this.state.theme === "dark";
  }
}
