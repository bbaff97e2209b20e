// The page's keys.
import { byId, isTyping } from "./dom.js";
/** @import { Box } from "./boxes.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Menu } from "./menu.js" */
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
  if (key === "w" || key === "s") {
    if ((key === "w") !== growsUp) return box.parent;
    return box.children.reduce((a, b) => (b.weight > a.weight ? b : a), box.children[0]);
  }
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
    const from = graph.target ?? store.roots[0];
    if (!from) return;
    graph.reveal(neighbourOf(from, key, store.roots, graph.growsUp) ?? from);
    byId("graph").focus();
  };
  return {
    w: move("w"),
    a: move("a"),
    s: move("s"),
    d: move("d"),
    " ": () => graph.target && graph.zoomTo(graph.target),
    Backspace: () => graph.zoomOut(),
    Escape: () => graph.resetZoom(),
  };
}

/**
 * @param {Store} store
 * @param {Graph} graph
 * @param {SearchBar} searchBar
 * @param {Menu} menu
 */
export function listenForKeys(store, graph, searchBar, menu) {
  const inGraphs = graphKeys(store, graph);
  /** @type {Record<string, (() => void) | undefined>} */
  const everywhere = {
    1: () => byId("view-graph").click(),
    2: () => byId("view-inverted").click(),
    3: () => byId("view-table").click(),
    4: () => store.profile.duration && byId("view-chart").click(),
    c: () => menu.copyName(),
    C: () => menu.copyStack(),
    m: () => menu.openByKey(),
    i: () => byId("show-details").click(),
    "?": () => byId("show-help").click(),
    "/": () => byId("search").focus(),
    n: () => searchBar.step(1),
    N: () => searchBar.step(-1),
  };
  addEventListener("keydown", (event) => {
    const copies = (event.ctrlKey || event.metaKey) && event.key === "c";
    if (copies && !(event.target instanceof HTMLInputElement) && getSelection()?.isCollapsed)
      menu.copyName();
    // Space and Enter press whatever has the focus, and the arrows scroll the pane.
    const isOnGraph = event.target === document.body || event.target === byId("graph");
    const isForControl = event.key === " " || event.key === "Enter";
    if (isTyping(event) || (isForControl && !isOnGraph)) return;
    const isInPane = event.target instanceof Node && byId("details").contains(event.target);
    const plain = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const key = (!isInPane && ARROWS[plain]) || plain;
    const action =
      everywhere[event.key] ?? (store.state.view === "table" ? undefined : inGraphs[key]);
    if (!action) return;
    event.preventDefault();
    action();
  });
  // After a control is used with the pointer, keys belong to the graph again.
  addEventListener("click", ({ target, detail }) => {
    const isControl =
      target instanceof Element && target.closest(":is(nav, #zoom, #timeline) button");
    if (detail && isControl && !byId("help", HTMLDialogElement).open) byId("graph").focus();
  });
}
