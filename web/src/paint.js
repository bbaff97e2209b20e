// Draws rows of boxes on the canvas.
import { REST, Rest } from "./boxes.js";
import { ChartBox } from "./chart.js";
import { INK, MATCH_COLOR, colorOf, themeOf, trendColor } from "./colors.js";
import { captionOf, figureOf, labelOf } from "./describe.js";
import { cutToFit, fitLabel } from "./labels.js";
/** @import { Place, Row } from "./layout.js" */
/** @import { Store } from "./store.js" */

const FONT = '12px system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const LABEL_INSET = 4;
const NARROWEST_WITH_GAP = 4;
const NARROWEST_LABEL = 28;
const NARROWEST_FIGURE = 170;
const ZOOM_BUTTONS_WIDTH = 160;
const FADED = 0.3;
const WAIT_MARK_HEIGHT = 2;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 * @param {Store} store
 */
function paintRoot(context, { box, x, y, width, height }, store) {
  const theme = themeOf(store.isDark);
  context.fillStyle = theme.root;
  context.beginPath();
  context.roundRect(x, y + 1, width - 1, height - 3, 4);
  context.fill();

  const middle = y + height / 2;
  const room = width - 16 - (store.zoomed ? ZOOM_BUTTONS_WIDTH : 0);
  context.font = `bold ${FONT}`;
  context.fillStyle = theme.text;
  const title = cutToFit(context, labelOf(box), room);
  context.fillText(title, x + 8, middle);
  const used = context.measureText(title).width + 20;
  context.font = FONT;
  context.fillStyle = theme.faint;
  context.fillText(cutToFit(context, captionOf(box).join("  ·  "), room - used), x + used, middle);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 * @param {string} ink
 */
function paintLabel(context, { box, x, y, width, height }, ink) {
  const middle = y + height / 2;
  const room = width - 2 * LABEL_INSET;
  const text = fitLabel(context, labelOf(box), room);
  context.fillStyle = ink;
  context.fillText(text, x + LABEL_INSET, middle);
  if (width < NARROWEST_FIGURE) return;
  const figure = figureOf(box);
  const start = width - LABEL_INSET - 1 - context.measureText(figure).width;
  if (start < context.measureText(text).width + 4 * LABEL_INSET) return;
  context.fillStyle = `${ink}b0`;
  context.fillText(figure, x + start, middle);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 * @param {string} color
 */
function paintHatching(context, { x, y, width, height }, color) {
  context.save();
  context.beginPath();
  context.rect(x, y, width - 1, height - 1);
  context.clip();
  context.beginPath();
  for (let at = x - height; at < x + width; at += 7) {
    context.moveTo(at, y + height);
    context.lineTo(at + height, y);
  }
  context.strokeStyle = color;
  context.stroke();
  context.restore();
}

/**
 * In a comparison, the end of a box that has no callees is its own cost, with a verdict of its own.
 * Elsewhere, a line under a box is the part of it that was spent waiting.
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 * @param {Store} store
 */
function paintParts(context, place, { profile, isDark }) {
  const { box, x, y, width, height } = place;
  if (profile.isComparison) {
    if (!box.isInverted) {
      const { self } = box;
      const own = (width * self.weight) / box.weight;
      context.fillStyle = trendColor(self, box.routine?.judged?.self, isDark);
      context.fillRect(x + width - own, y, own, height - 1);
    }
    if (!box.second) paintHatching(context, place, "#ffffff90");
  } else if (box.second && !(box instanceof ChartBox)) {
    context.fillStyle = profile.palette.blocked;
    const top = y + height - 1 - WAIT_MARK_HEIGHT;
    context.fillRect(x, top, (width * box.second) / box.weight, WAIT_MARK_HEIGHT);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 * @param {Store} store
 * @param {{isMatch: boolean, isFaded: boolean, isDark: boolean}} look
 */
function paintBox(context, place, store, { isMatch, isFaded, isDark }) {
  const { box, y, height } = place;
  const theme = themeOf(isDark);
  // Whole pixels are sharper, and quicker to fill.
  const x = Math.round(place.x);
  const width = Math.round(place.x + place.width) - x - (place.width < NARROWEST_WITH_GAP ? 0 : 1);
  const inner = { box, x, y, width, height };
  context.globalAlpha = isFaded ? FADED : 1;
  context.fillStyle = isMatch ? MATCH_COLOR : colorOf(box, store.state.colors, isDark);
  context.fillRect(x, y, width, height - 1);
  if (box.id === REST && width > NARROWEST_WITH_GAP) {
    const hidesMatch = box instanceof Rest && box.members.some(({ id }) => store.matches?.[id]);
    paintHatching(context, inner, hidesMatch ? MATCH_COLOR : theme.hatch);
  }
  if (box.routine && !isMatch) paintParts(context, inner, store);
  context.globalAlpha = 1;
  const ink = isFaded || box.id === REST ? theme.soft : INK;
  if (width >= NARROWEST_LABEL) paintLabel(context, inner, ink);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Row[]} rows
 * @param {Store} store
 */
export function paintRows(context, rows, store) {
  const { matches, zoomed, isDark } = store;
  context.font = FONT;
  context.textBaseline = "middle";
  for (const { y, height, spans } of rows) {
    for (const { box, x, width } of spans) {
      const isMatch = matches?.[box.id] === 1;
      const isFaded = box.level < (zoomed?.level ?? 0) || matches?.[box.id] === 0;
      const place = { box, x, y, width, height };
      if (box.parent) paintBox(context, place, store, { isMatch, isFaded, isDark });
      else paintRoot(context, place, store);
    }
  }
}
