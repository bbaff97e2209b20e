// The search field, with the matched share and the steps from one match to the next.
import { byId } from "./dom.js";
import { formatRelativeChange, formatShare, formatWeight, scopeOf } from "./format.js";
import { Tour, isBroken, matchedCost } from "./search.js";
import { cached } from "./store.js";
/** @import { Box } from "./boxes.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Store } from "./store.js" */

export class SearchBar {
  #field = byId("search", HTMLInputElement);
  #cost = cached(matchedCost);
  #tour = cached(
    (/** @type {Box[]} */ roots, /** @type {Uint8Array} */ matches) => new Tour(roots, matches),
  );
  #store;
  #graph;

  /**
   * @param {Store} store
   * @param {Graph} graph
   */
  constructor(store, graph) {
    this.#store = store;
    this.#graph = graph;
    store.subscribe(() => this.#render());
    this.#field.addEventListener("input", () => store.update({ search: this.#field.value }));
    this.#field.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.step(event.shiftKey ? -1 : 1);
      if (event.key === "Escape") this.#field.blur();
      if (event.key === "Escape" || event.key === "Enter") event.preventDefault();
    });
    byId("previous-match").addEventListener("click", () => this.step(-1));
    byId("next-match").addEventListener("click", () => this.step(1));
  }

  #render() {
    const { state, matches, weights, profile } = this.#store;
    if (this.#field.value !== state.search) this.#field.value = state.search;
    byId("matches").hidden = !matches;
    byId("match-position").textContent = "";
    const cost = matches && this.#cost(weights, matches);
    const isInvalid = !cost?.weight && isBroken(state.search);
    this.#field.ariaInvalid = String(isInvalid);
    if (!cost) return;
    const share = byId("match-share");
    if (!cost.weight) share.textContent = isInvalid ? "Not a valid pattern" : "No match";
    else if (profile.isComparison) share.textContent = `${formatRelativeChange(cost)} in all`;
    else
      share.textContent = `${formatShare(cost.weight, weights.whole.weight)} of ${scopeOf(weights)}`;
    share.title = `${formatWeight(cost.weight, weights.unit)} in stacks that pass through a match`;
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { matches, state } = this.#store;
    if (!matches) return;
    if (state.view === "table" || state.view === "chart")
      this.#store.go({ view: "graph", zoom: [], at: [] });
    const tour = this.#tour(this.#store.roots, matches);
    const box = tour.step(direction);
    if (box) this.#graph.reveal(box);
    const position = `${tour.at + 1} of ${tour.boxes.length}${tour.isComplete ? "" : "+"}`;
    byId("match-position").textContent = box ? position : "none drawn";
  }
}
