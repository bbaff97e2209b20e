// What `summary` found, each a link to its place in the graph.
import { rootsOf } from "./boxes.js";
import { element } from "./dom.js";
import { formatShare } from "./format.js";
import { BOTH_PARTS } from "./profile.js";
import { Tour } from "./search.js";
import { fragmentOf, stateOf } from "./state.js";
import { Weights } from "./weights.js";
/** @import { Topic } from "./profile.js" */
/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */

/**
 * The view in which a finding has the cost that it is listed with.
 * @param {Store} store
 * @param {Topic} topic
 * @param {number} selected
 * @returns {State}
 */
function viewOf({ profile, state }, { part, threads, isSelf }, selected) {
  const hasBoth = [0, 1].every((each) => profile.channels.has(profile.firstEvent * 2 + each));
  return {
    ...stateOf(profile, ""),
    view: isSelf ? "inverted" : "graph",
    together: true,
    threads: threads && threads.length < profile.threads.length ? threads : null,
    part: hasBoth ? part : BOTH_PARTS,
    selected,
    theme: state.theme,
    colors: state.colors,
  };
}

/**
 * Goes to a view, zoomed to the heaviest box of its function.
 * @param {Store} store
 * @param {State} view
 */
function visit(store, view) {
  const { profile } = store;
  const isInverted = view.view === "inverted";
  const [root] = rootsOf(new Weights(profile, view), isInverted, true);
  const matches = new Uint8Array(profile.routines.length).fill(1, view.selected, view.selected + 1);
  const box = isInverted
    ? root?.children.find(({ id }) => id === view.selected)
    : new Tour(root ? [root] : [], matches).step(1);
  store.go({ ...view, zoom: box?.path ?? [] });
}

/**
 * @param {Store} store
 * @param {Topic} topic
 */
function topicSection(store, topic) {
  const rows = topic.findings.map(({ routine, weight, level }) => {
    const { name, label } = store.profile.routines[routine];
    const view = viewOf(store, topic, routine);
    const link = element("a", { title: name }, element("bdi", {}, label));
    link.href = `#${fragmentOf(store.profile, view)}`;
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      visit(store, view);
    });
    const share = formatShare(weight, topic.whole);
    const row = element("li", {}, element("span", { className: "cost" }, share), link);
    row.style.setProperty("--share", share);
    row.style.setProperty("--level", String(level));
    row.dataset.routine = String(routine);
    return row;
  });
  return [
    element("h3", {}, topic.title, element("small", {}, `shares of ${topic.base}`)),
    element("ul", { className: "findings" }, ...rows),
  ];
}

/** @param {Store} store */
export function findingsSection(store) {
  const { topics, events, firstEvent } = store.profile;
  const scope = `For ${events[firstEvent].name}, before any choice made here.`;
  return [
    element("h2", {}, "Findings"),
    element("p", { className: "remark" }, scope),
    ...topics.flatMap((topic) => topicSection(store, topic)),
  ];
}
