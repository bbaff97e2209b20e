// Choosing a stretch of time: by dragging over the timeline, or by typing its ends.
import { byId, element } from "./dom.js";
import { formatSeconds } from "./format.js";
import { rangeOf } from "./state.js";
import { cached } from "./store.js";
/** @import { Store } from "./store.js" */

const SHORTEST_DRAG = 3; // In pixels; less is a click, which clears the range.
const TICK_SPACING = 90;

/**
 * @param {HTMLElement} ruler
 * @param {number[]} range In nanoseconds.
 * @param {number} width
 */
export function drawRuler(ruler, [from, to], width) {
  const least = Math.max(1000, ((to - from) * TICK_SPACING) / Math.max(width, 1));
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const ticks = [];
  for (let time = Math.ceil(from / step) * step; time + least / 2 < to; time += step) {
    const tick = element("span", {}, `${formatSeconds(time)} s`);
    tick.style.left = `${(width * (time - from)) / (to - from)}px`;
    ticks.push(tick);
  }
  ruler.replaceChildren(...ticks);
}

/** @param {Store} store */
function listenForDrags(store) {
  const lanes = byId("lanes");
  const { profile } = store;
  /** @type {number | null} */
  let startX = null;
  /** @param {number} x */
  const rangeTo = (x) => {
    if (startX === null || Math.abs(x - startX) < SHORTEST_DRAG) return null;
    const { left, width } = byId("ruler").getBoundingClientRect();
    const timeAt = (/** @type {number} */ at) => ((at - left) / width) * (profile.duration + 1000);
    return rangeOf(profile, timeAt(Math.min(startX, x)), timeAt(Math.max(startX, x)));
  };
  lanes.addEventListener("pointerdown", (event) => {
    if (event.button || !(event.target instanceof Element) || !event.target.closest(".strip"))
      return;
    startX = event.clientX;
    lanes.setPointerCapture(event.pointerId);
  });
  lanes.addEventListener("pointermove", ({ clientX }) => {
    if (startX !== null) store.preview({ time: rangeTo(clientX) });
  });
  lanes.addEventListener("pointerup", ({ clientX }) => {
    if (startX !== null) store.go({ time: rangeTo(clientX) });
  });
  lanes.addEventListener("lostpointercapture", () => {
    startX = null;
    if (store.isPreview) store.go({});
  });
}

/**
 * Why two typed times are not a range, or "".
 * @type {(from: number, to: number, duration: number) => string}
 */
function problemWith(from, to, duration) {
  if (!(from >= 0 && to >= 0)) return "Give seconds from the start, such as 0.25.";
  if (from > duration) return `The recording ends at ${formatSeconds(duration)} s.`;
  return to - from >= 1000 ? "" : "The range must end after it begins.";
}

/** @param {Store} store */
export function setUpTimeRange(store) {
  const { profile } = store;
  const { duration } = profile;
  const fields = [byId("from", HTMLInputElement), byId("to", HTMLInputElement)];
  fields[1].placeholder = (duration / 1e9).toPrecision(4);
  for (const field of fields) {
    field.addEventListener("change", () => {
      const from = Number(fields[0].value) * 1e9;
      const to = fields[1].value.trim() ? Number(fields[1].value) * 1e9 : Infinity;
      const problem = problemWith(Math.round(from), Math.round(to), duration);
      byId("range-problem").textContent = problem;
      if (!problem) store.go({ time: rangeOf(profile, from, to) });
    });
  }
  byId("whole-time").addEventListener("click", () => store.go({ time: null }));
  listenForDrags(store);
  const show = cached((/** @type {number[] | null} */ range) => {
    byId("whole-time").hidden = byId("shade").hidden = !range;
    byId("range-problem").textContent = "";
    fields.forEach((field, end) => {
      const time = range?.[end] ?? Infinity;
      field.value = time > duration ? "" : formatSeconds(time);
      const position = `${Math.min(time / duration, 1) * 100}%`;
      byId("shade").style.setProperty(end ? "--to" : "--from", position);
    });
  });
  store.subscribe(() => show(store.state.time));
}
