// Choosing a stretch of time: by dragging over the timeline, or by typing its ends.
import { byId, element } from "./dom.js";
/** @import { Store } from "./store.js" */

const SHORTEST_DRAG = 3; // In pixels; less is a click, which clears the range.
const TICK_SPACING = 90;

/**
 * @param {number} duration In microseconds.
 * @param {number} width
 */
export function drawRuler(duration, width) {
  const least = Math.max(1, (duration * TICK_SPACING) / Math.max(width, 1));
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const ticks = [];
  for (let time = 0; time + least / 2 < duration; time += step) {
    const tick = element("span", {}, duration < 1e6 ? `${time / 1e3} ms` : `${time / 1e6} s`);
    tick.style.left = `${(100 * time) / duration}%`;
    ticks.push(tick);
  }
  byId("ruler").replaceChildren(...ticks);
}

/** @param {Store} store */
function listenForDrags(store) {
  const lanes = byId("lanes");
  const { duration } = store.profile;
  /** @type {number | null} */
  let startX = null;
  /** @param {number} x */
  const rangeTo = (x) => {
    if (startX === null || Math.abs(x - startX) < SHORTEST_DRAG) return null;
    const { left, width } = byId("ruler").getBoundingClientRect();
    const timeAt = (/** @type {number} */ at) =>
      Math.round(Math.min(Math.max((at - left) / width, 0), 1) * (duration + 1));
    const range = [timeAt(Math.min(startX, x)), timeAt(Math.max(startX, x))];
    return range[0] < range[1] ? range : null;
  };
  lanes.addEventListener("pointerdown", (event) => {
    if (event.button || !(event.target instanceof Element) || !event.target.closest(".strip"))
      return;
    startX = event.clientX;
    lanes.setPointerCapture(event.pointerId);
  });
  lanes.addEventListener("pointermove", ({ clientX }) => {
    if (startX !== null) store.preview({ range: rangeTo(clientX) });
  });
  lanes.addEventListener("pointerup", ({ clientX }) => {
    if (startX !== null) store.update({ range: rangeTo(clientX) });
  });
  lanes.addEventListener("lostpointercapture", () => (startX = null));
}

/** @param {Store} store */
export function setUpTimeRange(store) {
  const { duration } = store.profile;
  const fields = [byId("from", HTMLInputElement), byId("to", HTMLInputElement)];
  fields[1].placeholder = (duration / 1e6).toPrecision(4);
  for (const field of fields) {
    field.step = String(10 ** Math.floor(Math.log10(duration / 1e6) - 1));
    field.addEventListener("change", () => {
      const [from, to] = fields.map(({ valueAsNumber }) => Math.round(valueAsNumber * 1e6));
      const range = [Math.max(from || 0, 0), Number.isNaN(to) ? duration + 1 : to];
      const isWhole = range[0] === 0 && range[1] > duration;
      if (range[0] < range[1]) store.update({ range: isWhole ? null : range });
    });
  }
  byId("whole-time").addEventListener("click", () => store.update({ range: null }));
  listenForDrags(store);
  store.subscribe(() => {
    const { range } = store.state;
    byId("whole-time").hidden = byId("shade").hidden = !range;
    fields.forEach((field, end) => {
      const time = range?.[end] ?? Infinity;
      field.value = time > duration ? "" : String(time / 1e6);
      const position = `${Math.min(time / duration, 1) * 100}%`;
      byId("shade").style.setProperty(end ? "--to" : "--from", position);
    });
  });
}
