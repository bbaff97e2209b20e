// The flame graphs on the screen: scrolling, pointing and zooming.
import { ChartBox } from "./chart.js";
import { byId, freshContext } from "./dom.js";
import { Layout, ROW_HEIGHT } from "./layout.js";
import { paintRows } from "./paint.js";
import { rangeOf } from "./state.js";
import { cached } from "./store.js";
import { drawRuler } from "./time_range.js";
import { hideTooltip, showStatus, showTooltip } from "./tooltip.js";
/** @import { Box } from "./boxes.js" */
/** @import { Store } from "./store.js" */

const NARROWEST_REVEALED = 6; // In pixels. A narrower box is zoomed towards,
const REVEALED_SHARE = 0.08; // until it has this much of the width.
const WHEEL_PER_DOUBLING = 200;

/** @param {Box} box */
const routineOf = (box) => (box.routine ? box.id : -1);

export class Graph {
  #scroller = byId("graph");
  #canvas = byId("canvas", HTMLCanvasElement);
  #layout = new Layout([], true, 0, 0);
  /** @type {MouseEvent | null} Where the pointer is, unless keys have been used since. */
  #pointer = null;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.subscribe(() => this.#render());
    new ResizeObserver(() => this.#render()).observe(this.#scroller);
    this.#scroller.addEventListener("scroll", () => this.#paint());
    this.#canvas.addEventListener("pointerleave", () => this.#point(null));
    this.#canvas.addEventListener("pointermove", (event) => this.#point(event));
    this.#canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.#canvas.addEventListener("click", (event) => {
      const box = this.boxUnder(event);
      if (box) this.zoomTo(box);
    });
    byId("zoom-out").addEventListener("click", () => this.zoomOut());
    byId("zoom-reset").addEventListener("click", () => this.resetZoom());
  }

  get growsUp() {
    return this.#layout.growsUp;
  }

  /** The box that a key acts on: the one under the pointer, or else the current one. */
  get target() {
    return (this.#pointer && this.boxUnder(this.#pointer)) ?? this.#store.current;
  }

  get #isChart() {
    return this.#store.state.view === "chart";
  }

  #arrange = cached(
    /** @type {(roots: Box[], zoomed: Box | null, growsUp: boolean, ...size: number[]) => void} */
    (roots, zoomed, growsUp, width, height) => {
      const earlier = this.#layout;
      this.#layout = new Layout(zoomed ? [zoomed] : roots, growsUp, width, height);
      const { foci } = this.#layout;
      const isResized = earlier.foci[0] === foci[0] && earlier.foci.length === foci.length;
      const isPanned = [earlier.foci[0], foci[0]].every((root) => root instanceof ChartBox);
      const stays =
        earlier.growsUp === growsUp && (isResized || (isPanned && !this.#store.current));
      const drift = stays ? this.#scroller.scrollTop - earlier.scrollTo(0) : 0;
      const graph = stays ? 0 : Math.max(this.#layout.graphOf(this.#store.current), 0);
      this.#scrollTo(this.#layout.scrollTo(graph) + drift);
      if (!stays) this.#scrollToCurrent();
    },
  );

  /** @param {number} top */
  #scrollTo(top) {
    this.#layout.rowsBetween(top, top + this.#layout.viewHeight);
    byId("extent").style.height = `${this.#layout.height}px`;
    this.#scroller.scrollTop = top;
  }

  #scrollToCurrent() {
    const { current } = this.#store;
    const place = current && this.#layout.placeOf(current);
    if (!place) return;
    const lowest = place.y + 3 * ROW_HEIGHT - this.#layout.viewHeight;
    this.#scrollTo(Math.min(Math.max(this.#scroller.scrollTop, lowest), place.y - 2 * ROW_HEIGHT));
  }

  #render() {
    const { state, profile } = this.#store;
    byId("graph-view").hidden = state.view === "table";
    if (state.view === "table") {
      showStatus(null, false);
      this.#point(null);
      return;
    }
    const { roots, zoomed, current } = this.#store;
    const growsUp = (state.view !== "graph") === state.flipped;
    byId("chart-ruler").hidden = !this.#isChart;
    this.#arrange(roots, zoomed, growsUp, this.#scroller.clientWidth, this.#scroller.clientHeight);
    if (this.#isChart)
      drawRuler(byId("chart-ruler"), state.time ?? [0, profile.duration], this.#layout.width);
    byId("zoom").hidden = this.#isChart ? !state.time : !zoomed;
    byId("zoom").classList.toggle("below", growsUp);
    this.#paint();
    showStatus(current);
  }

  #paint() {
    const { width, viewHeight } = this.#layout;
    const top = this.#scroller.scrollTop;
    const rows = this.#layout.rowsBetween(top, top + viewHeight);
    byId("extent").style.height = `${this.#layout.height}px`;
    const context = freshContext(this.#canvas, width, viewHeight);
    context.translate(0, -Math.round(top));
    paintRows(context, rows, this.#store);
    this.#outline("outline", this.#store.current);
    this.#point(this.#pointer);
  }

  /**
   * @param {string} id
   * @param {Box | null} box
   */
  #outline(id, box) {
    const place = box && this.#layout.placeOf(box);
    byId(id).hidden = !place;
    if (!place) return;
    Object.assign(byId(id).style, {
      left: `${place.x}px`,
      top: `${place.y}px`,
      width: `${Math.max(place.width - 1, 2)}px`,
      height: `${place.height - 1}px`,
    });
  }

  /** @param {MouseEvent} event */
  boxUnder({ clientX, clientY }) {
    const { left, top } = this.#scroller.getBoundingClientRect();
    return this.#layout.boxAt(clientX - left, clientY - top + this.#scroller.scrollTop);
  }

  /** @param {MouseEvent | null} pointer */
  #point(pointer) {
    this.#pointer = pointer;
    const box = pointer && this.boxUnder(pointer);
    this.#canvas.style.cursor = box ? "pointer" : "";
    this.#outline("pointed", box);
    if (box) showTooltip(box, pointer.clientX, pointer.clientY);
    else hideTooltip();
  }

  /**
   * The chart's range, stretched about a point and then moved; both in widths of the chart.
   * @type {(factor: number, about: number, shift: number) => number[] | null}
   */
  #stretched(factor, about, shift) {
    const { state, profile } = this.#store;
    const [from, to] = state.time ?? [0, profile.duration];
    const length = Math.max((to - from) * factor, 2000);
    const start = from + (to - from) * (about + shift) - length * about;
    const inside = Math.max(Math.min(start, profile.duration + 1000 - length), 0);
    return rangeOf(profile, inside, inside + length);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const zooms = event.ctrlKey || event.metaKey;
    const across = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    const pans = event.shiftKey || Math.abs(across) > Math.abs(event.deltaY);
    if (!this.#isChart || !(zooms || pans)) return;
    event.preventDefault();
    const { width } = this.#layout;
    const time = zooms
      ? this.#stretched(2 ** (event.deltaY / WHEEL_PER_DOUBLING), event.offsetX / width, 0)
      : this.#stretched(1, 0, across / width);
    if (this.#store.state.time) this.#store.update({ time, at: [] });
    else this.#store.go({ time, at: [] });
  }

  /**
   * Makes a box the current one, and zooms and scrolls as far as it takes to show it.
   * @param {Box} box
   */
  reveal(box) {
    this.#pointer = null;
    const changes = { at: box.path, selected: routineOf(box) };
    const share = Math.max(REVEALED_SHARE, this.#store.profile.style.minPercent / 100);
    if (this.#isChart || (this.#layout.placeOf(box)?.width ?? 0) >= NARROWEST_REVEALED) {
      this.#store.update(changes);
    } else {
      const frame = box.lineage.find(({ weight }) => box.weight >= weight * share) ?? box;
      this.#store.go({ ...changes, zoom: this.#zoomPath(frame) });
    }
    this.#scrollToCurrent();
  }

  /** @param {Box} box */
  #zoomPath(box) {
    return box.parent || this.#store.roots.length > 1 ? box.path : [];
  }

  /** @param {Box} box */
  zoomTo(box) {
    const selected = routineOf(box);
    if (box instanceof ChartBox) {
      const time = rangeOf(this.#store.profile, box.start - 499, box.end + 499);
      this.#store.go({ time, at: (box.id < 0 ? box.root : box).path, selected });
    } else {
      this.#store.go({ zoom: this.#zoomPath(box), at: [], selected });
    }
  }

  /** To the caller of the box that fills the width; in the chart, to twice the time. */
  zoomOut() {
    const { zoomed, current } = this.#store;
    const at = current?.path ?? [];
    if (this.#isChart) this.#store.go({ time: this.#stretched(2, 0.5, 0) });
    else if (zoomed)
      this.#store.go({ zoom: zoomed.parent ? this.#zoomPath(zoomed.parent) : [], at });
  }

  resetZoom() {
    this.#store.go(
      this.#isChart ? { time: null } : { zoom: [], at: this.#store.current?.path ?? [] },
    );
  }
}
