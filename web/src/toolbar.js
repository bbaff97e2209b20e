// The switches above the graphs, and the legend below them.
import { OFF_CPU_COLOR, legendOf } from "./colors.js";
import { byId, element } from "./dom.js";
import { BOTH_PARTS } from "./state.js";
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
    const onclick = () => store.state[key] !== value && store.update({ ...reset, [key]: value });
    const button = element("button", { id: `${key}-${value}`, onclick }, label);
    byId(key).append(button);
    store.subscribe(() => (button.ariaPressed = String(store.state[key] === value)));
  }
}

/**
 * @param {Store} store
 * @param {"flipped" | "details"} key
 * @param {HTMLElement} button
 */
function addToggle(store, key, button) {
  button.addEventListener("click", () => store.update({ [key]: !store.state[key] }));
  store.subscribe(() => (button.ariaPressed = String(store.state[key])));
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
  menu.addEventListener("change", () =>
    store.update({ event: Number(menu.value), part: BOTH_PARTS }),
  );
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
    const { state, profile, weights, isDark } = store;
    colors.value = state.colors;
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
    const legend = state.view === "table" ? [] : legendOf(profile, state.colors, isDark);
    if (!profile.isComparison && weights.whole.first && weights.whole.second) {
      legend.push(["Off-CPU", OFF_CPU_COLOR]);
    }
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
  ];
  /** @type {[boolean, string][]} */
  const groupings = [
    [false, "By thread"],
    [true, "Together"],
  ];
  addChoices(store, "view", views, { zoom: [] });
  addChoices(store, "together", groupings, { zoom: [] });
  addEvents(store);
  addParts(store);
  addLooks(store);
  addToggle(store, "flipped", byId("flip"));
  addToggle(store, "details", byId("show-details"));
  byId("show-help").addEventListener("click", () => byId("help", HTMLDialogElement).showModal());
  store.subscribe(() => {
    const isTable = store.state.view === "table";
    byId("together").hidden = isTable || profile.threads.length < 2;
    byId("colors").hidden = isTable || profile.isComparison;
    byId("flip").hidden = byId("show-details").hidden = isTable;
  });
}
