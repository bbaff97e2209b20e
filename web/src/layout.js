// Where the boxes go. Graphs are stacked, and each is laid out when scrolling first reaches it.
/** @import { Box } from "./boxes.js" */

export const ROW_HEIGHT = 18;
const ROOT_HEIGHT = 26;
const GRAPH_GAP = 16;
const USUAL_GRAPH_HEIGHT = 200; // Stands for that of a graph not yet laid out.
const NARROWEST_BOX = 1;
const CALLERS_KEPT = 2; // Between the root and the box that is zoomed to.

/**
 * @typedef {{box: Box, x: number, width: number}} Span
 * @typedef {Span & {y: number, height: number}} Place
 * @typedef {{y: number, height: number, spans: Span[]}} Row
 */

/**
 * @param {Box} focus The box that fills the width.
 * @param {number} width
 * @returns {Span[][]} From the root outwards.
 */
function spansOf(focus, width) {
  const rows = focus.lineage
    .filter((box) => !box.parent || box.level >= focus.level - CALLERS_KEPT)
    .map((box) => [{ box, x: 0, width }]);
  const scale = width / focus.weight;
  for (;;) {
    const row = [];
    for (const parent of rows[rows.length - 1]) {
      let x = parent.x;
      for (const box of parent.box.children) {
        if (box.weight * scale < NARROWEST_BOX) break;
        row.push({ box, x, width: box.weight * scale });
        x += box.weight * scale;
      }
    }
    if (!row.length) return rows;
    rows.push(row);
  }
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

  /**
   * @param {Box} box
   * @returns {Place | null} Null if it is not drawn.
   */
  placeOf(box) {
    const graph = this.foci.findIndex((focus) => focus.root === box.root);
    if (graph < 0) return null;
    while (this.#extents.length <= graph) this.#addGraph();
    for (const { y, height, spans } of this.#rows) {
      const span = spans[0].box.level === box.level && spans.find((it) => it.box === box);
      if (span) return { ...span, y, height };
    }
    return null;
  }
}
