// The page's keys.
import { byId, isTyping } from "./dom.js";
/** @import { Box } from "./boxes.js" */
/** @import { Graph } from "./graph.js" */
/** @import { SearchBar } from "./search_bar.js" */
/** @import { Store } from "./store.js" */

/** @type {Record<string, string | undefined>} */
const ARROWS = { ArrowUp: "w", ArrowLeft: "a", ArrowDown: "s", ArrowRight: "d", Enter: " " };

/**
 * The box that W, A, S or D leads to. The roots count as siblings.
 * @param {Box} box
 * @param {string} key
 * @param {Box[]} roots
 * @param {boolean} growsUp
 * @returns {Box | null | undefined}
 */
function neighbourOf(box, key, roots, growsUp) {
  if (key === "w" || key === "s") return (key === "w") === growsUp ? box.children[0] : box.parent;
  const siblings = box.parent?.children ?? roots;
  return siblings[siblings.indexOf(box) + (key === "d" ? 1 : -1)];
}

/**
 * @param {Store} store
 * @param {Graph} graph
 * @returns {Record<string, (() => void) | undefined>}
 */
function graphKeys(store, graph) {
  /** @param {string} key */
  const move = (key) => () => {
    const from = graph.current ?? store.zoomed ?? store.roots[0];
    if (!from) return;
    graph.reveal(neighbourOf(from, key, store.roots, graph.growsUp) ?? from);
    byId("graph").focus();
  };
  return {
    w: move("w"),
    a: move("a"),
    s: move("s"),
    d: move("d"),
    " ": () => graph.current && graph.zoomTo(graph.current),
    Backspace: () => graph.zoomOut(),
    Escape: () => graph.resetZoom(),
  };
}

/**
 * @param {Store} store
 * @param {Graph} graph
 * @param {SearchBar} searchBar
 */
export function listenForKeys(store, graph, searchBar) {
  const inGraphs = graphKeys(store, graph);
  /** @type {Record<string, (() => void) | undefined>} */
  const everywhere = {
    1: () => byId("view-graph").click(),
    2: () => byId("view-inverted").click(),
    3: () => byId("view-table").click(),
    i: () => byId("show-details").click(),
    "?": () => byId("show-help").click(),
    "/": () => byId("search").focus(),
    n: () => searchBar.step(1),
    N: () => searchBar.step(-1),
  };
  addEventListener("keydown", (event) => {
    const isOnGraph = event.target === document.body || event.target === byId("graph");
    if (isTyping(event) || (event.key === " " && !isOnGraph)) return;
    const plain = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const key = (isOnGraph && ARROWS[plain]) || plain;
    const action =
      everywhere[event.key] ?? (store.state.view === "table" ? undefined : inGraphs[key]);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
