// The search field, with the matched share and the steps from one match to the next.
import { byId } from "./dom.js";
import { formatRelativeChange, formatShare, formatWeight } from "./format.js";
import { matchedBoxes, matchedCost } from "./search.js";
import { cached } from "./store.js";
/** @import { Box } from "./boxes.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Store } from "./store.js" */

export class SearchBar {
  #field = byId("search", HTMLInputElement);
  #cost = cached(matchedCost);
  #tour = cached((/** @type {Box[]} */ roots, /** @type {boolean[]} */ matches) => ({
    boxes: matchedBoxes(roots, matches),
    at: -1,
  }));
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
    if (!matches) return;
    const cost = this.#cost(weights, matches);
    const share = byId("match-share");
    share.textContent = cost.weight ? formatShare(cost.weight, weights.whole.weight) : "No match";
    share.title = profile.isComparison
      ? formatRelativeChange(cost)
      : formatWeight(cost.weight, weights.unit);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { matches } = this.#store;
    if (!matches) return;
    if (this.#store.state.view === "table") this.#store.update({ view: "graph", zoom: [] });
    const tour = this.#tour(this.#store.roots, matches);
    const count = tour.boxes.length;
    if (count) {
      tour.at = (Math.max(tour.at + direction, -1) + count) % count;
      this.#graph.reveal(tour.boxes[tour.at]);
    }
    byId("match-position").textContent = count ? `${tour.at + 1} of ${count}` : "none drawn";
  }
}
