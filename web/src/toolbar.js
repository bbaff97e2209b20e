// The switches above the graphs, and the legend below them.
import { legendOf } from "./colors.js";
import { button, byId, element } from "./dom.js";
import { BOTH_PARTS } from "./profile.js";
/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */

/**
 * Fills a group with buttons, of which the one for the state's value is pressed.
 * @template {keyof State} Key
 * @param {Store} store
 * @param {Key} key Also the group's id.
 * @param {[State[Key], string][]} choices
 * @param {Partial<State>} [reset] What else a press changes.
 */
function addChoices(store, key, choices, reset = {}) {
  for (const [value, label] of choices) {
    const onclick = () => store.state[key] !== value && store.go({ ...reset, [key]: value });
    const choice = button(label, onclick, { id: `${key}-${value}` });
    byId(key).append(choice);
    store.subscribe(() => (choice.ariaPressed = String(store.state[key] === value)));
  }
}

/**
 * @param {Store} store
 * @param {"flipped" | "details"} key
 * @param {HTMLElement} toggle
 */
function addToggle(store, key, toggle) {
  toggle.addEventListener("click", () => store.update({ [key]: !store.state[key] }));
  store.subscribe(() => (toggle.ariaPressed = String(store.state[key])));
}

/** @param {Store} store */
function addEvents(store) {
  const { events, channels } = store.profile;
  const menu = byId("event", HTMLSelectElement);
  events.forEach(({ name }, index) => {
    const hasSamples = channels.has(index * 2) || channels.has(index * 2 + 1);
    if (hasSamples) menu.append(element("option", { value: String(index) }, name));
  });
  menu.hidden = menu.length < 2;
  menu.addEventListener("change", () => store.go({ event: Number(menu.value), part: BOTH_PARTS }));
  store.subscribe(() => (menu.value = String(store.state.event)));
}

/** @param {Store} store */
function addParts(store) {
  const { channels, isComparison } = store.profile;
  addChoices(store, "part", [
    [BOTH_PARTS, isComparison ? "Both" : "All time"],
    [0, isComparison ? "Before" : "On-CPU"],
    [1, isComparison ? "After" : "Off-CPU"],
  ]);
  store.subscribe(() => {
    const channel = store.state.event * 2;
    byId("part").hidden = !channels.has(channel) || !channels.has(channel + 1);
  });
}

/** @param {Store} store */
function addLooks(store) {
  const colors = byId("colors", HTMLSelectElement);
  colors.addEventListener("change", () => store.update({ colors: colors.value }));
  byId("theme").addEventListener("click", () =>
    store.update({ theme: store.isDark ? "light" : "dark" }),
  );
  store.subscribe(() => {
    const { state, isDark } = store;
    colors.value = state.colors;
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
    const legend = state.view === "table" ? [] : legendOf(store);
    byId("legend").replaceChildren(
      ...legend.map(([name, background]) => {
        const swatch = element("i");
        swatch.style.background = background;
        return element("li", {}, swatch, name);
      }),
    );
  });
}

/** @param {Store} store */
export function setUpToolbar(store) {
  const { profile } = store;
  /** @type {[string, string][]} */
  const views = [
    ["graph", "Flame graph"],
    ["inverted", "Inverted"],
    ["table", "Functions"],
    ["chart", "Flame chart"],
  ];
  /** @type {[boolean, string][]} */
  const groupings = [
    [false, "By thread"],
    [true, "Together"],
  ];
  addChoices(store, "view", views, { zoom: [], at: [] });
  addChoices(store, "together", groupings, { zoom: [], at: [] });
  byId("view-chart").hidden = !profile.duration;
  addEvents(store);
  addParts(store);
  addLooks(store);
  addToggle(store, "flipped", byId("flip"));
  addToggle(store, "details", byId("show-details"));
  byId("show-help").addEventListener("click", () => byId("help", HTMLDialogElement).showModal());
  store.subscribe(() => {
    const isTable = store.state.view === "table";
    byId("together").hidden = isTable || store.state.view === "chart" || profile.threads.length < 2;
    byId("colors").hidden = isTable || profile.isComparison;
    byId("flip").hidden = isTable;
    byId("no-samples").hidden = store.weights.whole.weight > 0;
  });
}
