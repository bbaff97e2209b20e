// Where the boxes go. Graphs are stacked, and each is laid out when scrolling first reaches it.
import { Rest } from "./boxes.js";
import { ChartBox } from "./chart.js";
/** @import { Box } from "./boxes.js" */

export const ROW_HEIGHT = 18;
const ROOT_HEIGHT = 26;
const GRAPH_GAP = 16;
const USUAL_GRAPH_HEIGHT = 200; // Stands for that of a graph not yet laid out.
const NARROWEST_BOX = 1.5;
const CALLERS_KEPT = 2; // Between the root and the box that is zoomed to.

/**
 * @typedef {{box: Box, x: number, width: number}} Span
 * @typedef {Span & {y: number, height: number}} Place
 * @typedef {{y: number, height: number, spans: Span[]}} Row
 */

/**
 * Children side by side. Those that are too narrow, or below the page's least share, become one.
 * @param {Box} focus
 * @param {number} width
 * @returns {(parent: Span) => Span[]}
 */
function byWeight(focus, width) {
  const scale = width / focus.weight;
  const least = Math.max(NARROWEST_BOX, (width * focus.weights.profile.style.minPercent) / 100);
  return ({ box: parent, x }) => {
    if (parent instanceof Rest && parent !== focus) return [];
    const { children } = parent;
    // Zooming to the rest must bring some of it into view, however many share it.
    const promised = parent instanceof Rest ? width / NARROWEST_BOX / 2 : 0;
    const spans = [];
    for (const child of children) {
      const isDrawn = child.weight * scale >= least || spans.length < promised;
      /** @type {Box} */
      const box = isDrawn ? child : restOf(parent, spans.length);
      if (isDrawn || box.weight * scale >= 0.5) spans.push({ box, x, width: box.weight * scale });
      if (!isDrawn) break;
      x += box.weight * scale;
    }
    return spans;
  };
}

/** @type {(box: Box, from: number) => Rest} */
function restOf(box, from) {
  if (!(box instanceof Rest) || !box.parent) return new Rest(box, from);
  return new Rest(box.parent, box.parent.children.length - box.children.length + from);
}

/**
 * @param {ChartBox} root
 * @param {number} width
 * @returns {(box: Box) => Span}
 */
function byTime(root, width) {
  const scale = width / (root.end - root.start);
  return (box) => {
    const { start, end } = /** @type {ChartBox} */ (box);
    return { box, x: (start - root.start) * scale, width: Math.max((end - start) * scale, 1) };
  };
}

/**
 * @param {Box} focus The box that fills the width.
 * @param {number} width
 * @returns {Span[][]} From the root outwards.
 */
function spansOf(focus, width) {
  const rows = focus.lineage
    .filter((box) => !box.parent || box.level >= focus.level - CALLERS_KEPT)
    .map((box) => [{ box, x: 0, width }]);
  let row = rows[rows.length - 1];
  let spansAbove = byWeight(focus, width);
  if (focus instanceof ChartBox) {
    const spanOf = byTime(focus, width);
    spansAbove = ({ box }) => box.children.map(spanOf);
    if (focus.second) rows.push(focus.states.map(spanOf));
  }
  while ((row = row.flatMap(spansAbove)).length) rows.push(row);
  return rows;
}

export class Layout {
  /** @type {Row[]} From the top down. */
  #rows = [];
  /** @type {{top: number, bottom: number}[]} Of the graphs laid out so far. */
  #extents = [];

  /**
   * @param {Box[]} foci For each graph, the box that fills its width.
   * @param {boolean} growsUp
   * @param {number} width
   * @param {number} viewHeight
   */
  constructor(foci, growsUp, width, viewHeight) {
    this.foci = foci;
    this.growsUp = growsUp;
    this.width = width;
    this.viewHeight = viewHeight;
  }

  get #bottom() {
    return this.#extents.at(-1)?.bottom ?? 0;
  }

  get height() {
    const waiting = Math.min(this.foci.length - this.#extents.length, 100);
    return this.#bottom + waiting * USUAL_GRAPH_HEIGHT;
  }

  #addGraph() {
    const top = this.#bottom;
    const rows = spansOf(this.foci[this.#extents.length], this.width).map((spans, level) => ({
      y: 0,
      height: level ? ROW_HEIGHT : ROOT_HEIGHT,
      spans,
    }));
    const height = ROOT_HEIGHT + (rows.length - 1) * ROW_HEIGHT + GRAPH_GAP;
    const standsAlone = this.foci.length === 1;
    let y = top;
    if (this.growsUp) {
      rows.reverse();
      y += GRAPH_GAP + (standsAlone ? Math.max(0, this.viewHeight - height) : 0);
    }
    for (const row of rows) {
      row.y = y;
      y += row.height;
      this.#rows.push(row);
    }
    this.#extents.push({ top, bottom: this.growsUp ? y : y + GRAPH_GAP });
  }

  /**
   * The scroll position that shows a graph from its root.
   * @param {number} index
   */
  scrollTo(index) {
    if (!this.foci.length) return 0;
    while (this.#extents.length <= index) this.#addGraph();
    const { top, bottom } = this.#extents[index];
    const glimpseOfNext = index + 1 < this.foci.length ? 2 * GRAPH_GAP : 0;
    return this.growsUp ? Math.max(0, bottom + glimpseOfNext - this.viewHeight) : top;
  }

  /**
   * @param {number} top
   * @param {number} bottom
   */
  rowsBetween(top, bottom) {
    while (this.#extents.length < this.foci.length && this.#bottom <= bottom) this.#addGraph();
    return this.#rows.filter(({ y, height }) => y + height > top && y <= bottom);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  boxAt(x, y) {
    const spans = this.rowsBetween(y, y).flatMap((row) => row.spans);
    return spans.find((span) => x >= span.x && x < span.x + span.width)?.box ?? null;
  }

  /** @param {Box | null} box */
  graphOf(box) {
    return this.foci.findIndex((focus) => focus.root === box?.root);
  }

  /**
   * @param {Box} box
   * @returns {Place | null} Null if it is not drawn.
   */
  placeOf(box) {
    const graph = this.graphOf(box);
    if (graph < 0) return null;
    while (this.#extents.length <= graph) this.#addGraph();
    for (const { y, height, spans } of this.#rows) {
      const span = spans.find((it) => it.box === box);
      if (span) return { ...span, y, height };
    }
    return null;
  }
}
