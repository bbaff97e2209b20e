// The flame graphs on the screen: scrolling, the current box and zooming.
import { byId, freshContext } from "./dom.js";
import { Layout, ROW_HEIGHT } from "./layout.js";
import { paintRows } from "./paint.js";
import { cached } from "./store.js";
import { hideTooltip, showStatus, showTooltip } from "./tooltip.js";
/** @import { Box } from "./boxes.js" */
/** @import { Store } from "./store.js" */

const NARROWEST_REVEALED = 6; // In pixels. A narrower box is zoomed towards,
const REVEALED_SHARE = 0.08; // until it has this much of the width.

export class Graph {
  /** @type {Box | null} The box that keys start from. */
  current = null;
  #scroller = byId("graph");
  #canvas = byId("canvas", HTMLCanvasElement);
  #layout = new Layout([], true, 0, 0);
  /** @type {number[][]} The zooms to go back to. */
  #earlierZooms = [];
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.subscribe(() => this.#render());
    new ResizeObserver(() => this.#render()).observe(this.#scroller);
    this.#scroller.addEventListener("scroll", () => this.#paint());
    this.#canvas.addEventListener("pointerleave", hideTooltip);
    this.#canvas.addEventListener("pointermove", (event) => this.#hover(event));
    this.#canvas.addEventListener("click", (event) => this.#click(event));
    byId("zoom-out").addEventListener("click", () => this.zoomOut());
    byId("zoom-reset").addEventListener("click", () => this.resetZoom());
  }

  get growsUp() {
    return this.#layout.growsUp;
  }

  #arrange = cached(
    /** @type {(roots: Box[], zoomed: Box | null, growsUp: boolean, ...size: number[]) => void} */
    (roots, zoomed, growsUp, width, height) => {
      const earlier = this.#layout;
      this.#layout = new Layout(zoomed ? [zoomed] : roots, growsUp, width, height);
      if (this.current && !roots.includes(this.current.root)) this.current = null;
      const graph = this.#layout.foci.findIndex(({ root }) => root === this.current?.root);
      const isResized = earlier.foci[0] === this.#layout.foci[0] && earlier.growsUp === growsUp;
      const isSameShape = isResized && earlier.foci.length === this.#layout.foci.length;
      const drift = isSameShape ? this.#scroller.scrollTop - earlier.scrollTo(0) : 0;
      const top = this.#layout.scrollTo(isSameShape ? 0 : Math.max(graph, 0)) + drift;
      this.#layout.rowsBetween(top, top + height);
      byId("extent").style.height = `${this.#layout.height}px`;
      this.#scroller.scrollTop = top;
      hideTooltip();
    },
  );

  #render() {
    const { state } = this.#store;
    byId("graph-view").hidden = state.view === "table";
    if (state.view === "table") {
      showStatus(null);
      return;
    }
    const { roots, zoomed } = this.#store;
    const growsUp = (state.view === "inverted") === state.flipped;
    this.#arrange(roots, zoomed, growsUp, this.#scroller.clientWidth, this.#scroller.clientHeight);
    byId("zoom").hidden = !zoomed;
    byId("zoom").classList.toggle("below", growsUp);
    byId("no-samples").hidden = roots.length > 0;
    this.#paint();
    showStatus(this.current);
  }

  #paint() {
    const { width, viewHeight } = this.#layout;
    const top = this.#scroller.scrollTop;
    const rows = this.#layout.rowsBetween(top, top + viewHeight);
    byId("extent").style.height = `${this.#layout.height}px`;
    const context = freshContext(this.#canvas, width, viewHeight);
    context.translate(0, -Math.round(top));
    paintRows(context, rows, this.#store);
    this.#outline();
  }

  #outline() {
    const place = this.current && this.#layout.placeOf(this.current);
    const outline = byId("outline");
    outline.hidden = !place;
    if (!place) return;
    Object.assign(outline.style, {
      left: `${place.x}px`,
      top: `${place.y}px`,
      width: `${Math.max(place.width - 1, 2)}px`,
      height: `${place.height - 1}px`,
    });
  }

  /** @param {MouseEvent} event */
  #boxUnder({ offsetX, offsetY }) {
    return this.#layout.boxAt(offsetX, offsetY + this.#scroller.scrollTop);
  }

  /** @param {MouseEvent} event */
  #hover(event) {
    const box = this.#boxUnder(event);
    this.#canvas.style.cursor = box ? "pointer" : "";
    if (!box) {
      hideTooltip();
      return;
    }
    showTooltip(box, event.clientX, event.clientY);
    if (box === this.current) return;
    this.current = box;
    this.#outline();
    showStatus(box);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const box = this.#boxUnder(event);
    if (box) this.zoomTo(box);
  }

  /**
   * Makes a box the current one, and zooms and scrolls as far as it takes to show it.
   * @param {Box} box
   */
  reveal(box) {
    const place = this.#layout.placeOf(box);
    if (!place || place.width < NARROWEST_REVEALED) {
      this.zoomTo(box.lineage.find(({ weight }) => box.weight >= weight * REVEALED_SHARE) ?? box);
    }
    this.current = box;
    this.#store.update({ selected: box.parent ? box.id : -1 });
    const y = this.#layout.placeOf(box)?.y ?? 0;
    const lowest = y + 3 * ROW_HEIGHT - this.#layout.viewHeight;
    this.#scroller.scrollTop = Math.min(
      Math.max(this.#scroller.scrollTop, lowest),
      y - 2 * ROW_HEIGHT,
    );
    hideTooltip();
  }

  /** @param {Box} box */
  zoomTo(box) {
    const { zoomed, roots, state } = this.#store;
    const isWhole = !box.parent && roots.length === 1;
    const zoom = isWhole ? [] : box.lineage.map(({ id }) => id);
    if (!state.zoom.length || isWhole) this.#earlierZooms = [];
    else if (box !== zoomed) this.#earlierZooms.push(state.zoom);
    this.current = box;
    this.#store.update({ zoom, selected: box.parent ? box.id : -1 });
  }

  zoomOut() {
    if (this.#store.zoomed) this.#store.update({ zoom: this.#earlierZooms.pop() ?? [] });
  }

  resetZoom() {
    this.#store.update({ zoom: [] });
  }
}
