// Draws rows of boxes on the canvas.
import { INK, MATCH_COLOR, OFF_CPU_COLOR, colorOf, paletteOf } from "./colors.js";
import { formatRelativeChange, formatShare, formatWeight, graphCaption } from "./format.js";
import { cutToFit, fitLabel } from "./labels.js";
/** @import { Box } from "./boxes.js" */
/** @import { Place, Row } from "./layout.js" */
/** @import { Store } from "./store.js" */

const FONT = '12px system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
const LABEL_INSET = 4;
const NARROWEST_WITH_GAP = 4;
const NARROWEST_LABEL = 28;
const NARROWEST_FIGURE = 170;
const ZOOM_BUTTONS_WIDTH = 160;
const FADED = 0.4;
const WAIT_MARK_HEIGHT = 2;

/** @param {Box} box */
function figureOf(box) {
  const { isComparison } = box.weights.profile;
  return isComparison ? formatRelativeChange(box) : formatShare(box.weight, box.root.weight);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 * @param {Store} store
 */
function paintRoot(context, { box, x, y, width, height }, store) {
  const { weights, profile } = store;
  const palette = paletteOf(store.isDark);
  context.fillStyle = palette.root;
  context.beginPath();
  context.roundRect(x, y + 1, width - 1, height - 3, 4);
  context.fill();

  const { name, samples } = graphCaption(box);
  const { first, second } = box;
  const facts = profile.isComparison
    ? [
        `${formatWeight(first, weights.unit)} → ${formatWeight(second, weights.unit)}`,
        figureOf(box),
      ]
    : [formatWeight(box.weight, weights.unit), samples];
  if (!profile.isComparison && box.weight < weights.whole.weight) {
    facts.push(`${formatShare(box.weight, weights.whole.weight)} of all`);
  }
  const middle = y + height / 2;
  const room = width - 16 - (store.zoomed ? ZOOM_BUTTONS_WIDTH : 0);
  context.font = `bold ${FONT}`;
  context.fillStyle = palette.text;
  const title = cutToFit(context, name, room);
  context.fillText(title, x + 8, middle);
  const used = context.measureText(title).width + 20;
  context.font = FONT;
  context.fillStyle = palette.faint;
  const rest = cutToFit(context, facts.filter(Boolean).join("  ·  "), room - used);
  context.fillText(rest, x + used, middle);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 */
function paintLabel(context, { box, x, y, width, height }) {
  const { label } = box.weights.profile.routines[box.id];
  const middle = y + height / 2;
  const text = fitLabel(context, label, width - 2 * LABEL_INSET);
  context.fillStyle = INK;
  context.fillText(text, x + LABEL_INSET, middle);
  if (width < NARROWEST_FIGURE) return;
  const figure = figureOf(box);
  const start = width - LABEL_INSET - 1 - context.measureText(figure).width;
  if (start < context.measureText(text).width + 4 * LABEL_INSET) return;
  context.fillStyle = `${INK}a0`;
  context.fillText(figure, x + start, middle);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 */
function paintHatching(context, { x, y, width, height }) {
  context.save();
  context.beginPath();
  context.rect(x, y, width - 1, height - 1);
  context.clip();
  context.beginPath();
  for (let at = x - height; at < x + width; at += 7) {
    context.moveTo(at, y + height);
    context.lineTo(at + height, y);
  }
  context.strokeStyle = "#ffffff90";
  context.stroke();
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} place
 * @param {Store} store
 */
function paintBox(context, place, store) {
  const { box, y, width, height } = place;
  // Whole pixels are sharper, and quicker to fill.
  const x = Math.round(place.x);
  const inner = Math.round(place.x + width) - x - (width < NARROWEST_WITH_GAP ? 0 : 1);
  const isMatch = store.matches?.[box.id];
  context.fillStyle = isMatch ? MATCH_COLOR : colorOf(box, store.state.colors, store.isDark);
  context.fillRect(x, y, inner, height - 1);
  if (store.profile.isComparison) {
    if (!box.second && width > 3) paintHatching(context, place);
  } else if (box.second && box.weights.whole.first) {
    context.fillStyle = OFF_CPU_COLOR;
    const top = y + height - 1 - WAIT_MARK_HEIGHT;
    context.fillRect(x, top, (inner * box.second) / box.weight, WAIT_MARK_HEIGHT);
  }
  if (width >= NARROWEST_LABEL) paintLabel(context, place);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Row[]} rows
 * @param {Store} store
 */
export function paintRows(context, rows, store) {
  const { matches, zoomed } = store;
  context.font = FONT;
  context.textBaseline = "middle";
  for (const { y, height, spans } of rows) {
    for (const { box, x, width } of spans) {
      const isAside = box.level < (zoomed?.level ?? 0) || (matches && !matches[box.id]);
      context.globalAlpha = box.parent && isAside ? (store.isDark ? 1 - FADED : FADED) : 1;
      (box.parent ? paintBox : paintRoot)(context, { box, x, y, width, height }, store);
    }
  }
  context.globalAlpha = 1;
}
