// The facts in the heading that depend on the chosen event, threads and time.
import { byId, element } from "./dom.js";
import { formatAmount, formatSeconds, samplesIn, threadsOf } from "./format.js";
import { processesOf } from "./groups.js";
import { cached } from "./store.js";
/** @import { Store } from "./store.js" */
/** @import { Weights } from "./weights.js" */

/**
 * @param {Weights} weights
 * @param {string} event
 * @returns {[label: string, value: string | number | false | undefined][]}
 */
function liveFacts(weights, event) {
  const { profile, unit, whole, range, ofThreads } = weights;
  const threads = threadsOf(weights);
  const processes = processesOf(profile, threads, (thread) => ofThreads.weight(thread));
  const more = processes.length > 1 ? ` and ${processes.length - 1} more` : "";
  const amount = formatAmount(whole.weight, unit);
  if (!profile.hasRealSamples) return [["Total weight", amount]];
  return [
    ["Process", processes.length > 0 && processes[0].name + more],
    ["Threads", threads.length],
    ["Samples", samplesIn(weights, threads)],
    ["Event", event],
    [unit === "ns" ? "Total time" : "Event count", unit !== "sample" && amount],
    ["Off-CPU", whole.second > 0 && formatAmount(whole.second, unit)],
    ["Range", range !== null && `${range.map(formatSeconds).join(" to ")} s`],
  ];
}

/** @param {Store} store */
export function setUpHeading(store) {
  if (store.profile.isComparison) return;
  const show = cached((/** @type {Weights} */ weights) => {
    const facts = liveFacts(weights, store.profile.events[store.state.event]?.name)
      .filter(([, value]) => value !== false && value !== undefined)
      .map(([label, value]) => {
        const text = typeof value === "number" ? formatAmount(value, "event") : String(value);
        return element("div", {}, element("dt", {}, label), element("dd", {}, text));
      });
    byId("live-facts").replaceChildren(...facts);
  });
  store.subscribe(() => show(store.weights));
}
