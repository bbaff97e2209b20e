// The steps that reshape the stacks, each of which can be undone, and their command line.
import { commandOf } from "./command.js";
import { button, byId, copyText, element } from "./dom.js";
import { cached } from "./store.js";
/** @import { Option } from "./profile.js" */
/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function setUpTrail(store) {
  /** @param {Option[]} steps */
  const keep = (steps) => store.go({ steps, zoom: [], at: [] });
  const list = cached((/** @type {Option[]} */ steps) => {
    const entries = steps.map((step) => {
      const text = step.join(" ").slice("--".length);
      const undo = () => keep(steps.filter((other) => other !== step));
      const remover = button("×", undo, { ariaLabel: `Undo ${text}`, title: "Undo this step" });
      return element("li", {}, element("span", { title: text }, text), remover);
    });
    byId("steps").replaceChildren(...entries);
  });
  byId("clear-steps").addEventListener("click", () => keep([]));
  byId("copy-command").addEventListener("click", () =>
    copyText(commandOf(store.profile, store.state), "the command line"),
  );
  store.subscribe(() => {
    const { state, profile } = store;
    byId("trail").hidden = !state.steps.length;
    list(state.steps);
    if (state.steps.length) byId("command").textContent = commandOf(profile, state);
  });
}
