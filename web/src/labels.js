// Fits a function's label to its box, giving up the least telling part first.

const LONGEST_LABEL = 400;
const ROOM_FOR_A_CLASS = 64;
const JAVA_NAME = /^(?:[a-z]\w*\.)+([A-Z$-][^\s/]*)\.([^\s/.]+)$/;

/**
 * A label, then the same with fewer and fewer of its packages, namespaces and classes.
 * @param {string} label
 */
function abbreviations(label) {
  const [, owner, method] = JAVA_NAME.exec(label) ?? [];
  if (method) return [label, `${owner}.${method}`, method];
  const parts = /^\S+ .*::/.test(label) ? [label] : label.split("::");
  return parts.map((_, dropped) => parts.slice(dropped).join("::"));
}

/**
 * The longest of a text's shortened forms that fits.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} room
 * @param {(size: number) => string} shorten Keeps that many characters.
 */
export function cutToFit(context, text, room, shorten = (size) => `${text.slice(0, size)}…`) {
  let cut = text;
  for (let size = text.length; size > 1; cut = shorten(size)) {
    const { width } = context.measureText(cut);
    if (width <= room) return cut;
    size = Math.min(size - 1, Math.floor((size * room) / width));
  }
  return text.length === 1 ? text : "";
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} label
 * @param {number} room
 */
export function fitLabel(context, label, room) {
  const forms = abbreviations(label.slice(0, LONGEST_LABEL));
  const fitting = forms.findIndex((form) => context.measureText(form).width <= room);
  if (fitting < 0) return cutToFit(context, forms[forms.length - 1], room);
  const isBare = fitting > 0 && fitting === forms.length - 1;
  if (!isBare || room - context.measureText(forms[fitting]).width < ROOM_FOR_A_CLASS)
    return forms[fitting];
  // A bare "run" says little where there is room for the end of its class.
  const longer = forms[fitting - 1];
  return cutToFit(context, longer, room, (size) => `…${longer.slice(-size)}`);
}
