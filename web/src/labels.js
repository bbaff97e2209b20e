// Fits a function's label to its box, giving up the least telling part first.

const LONGEST_LABEL = 400;

/**
 * A label, then the same with fewer and fewer of its packages, namespaces and classes.
 * @param {string} label
 */
function abbreviations(label) {
  const isJava = /^[a-z]\w*(\.[a-z]\w*)*\.[A-Z$-][^\s/]*$/.test(label);
  const separator = isJava ? "." : "::";
  const parts = /^\S+ .*::/.test(label) ? [label] : label.split(separator);
  return parts.map((_, dropped) => parts.slice(dropped).join(separator));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} room
 */
export function cutToFit(context, text, room) {
  let width = context.measureText(text).width;
  if (width <= room) return text;
  for (let size = text.length; size > 1;) {
    size = Math.min(size - 1, Math.floor((size * room) / width));
    const cut = `${text.slice(0, size)}…`;
    width = context.measureText(cut).width;
    if (width <= room) return size > 1 ? cut : "";
  }
  return "";
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} label
 * @param {number} room
 */
export function fitLabel(context, label, room) {
  const forms = abbreviations(label.slice(0, LONGEST_LABEL));
  const fitting = forms.find((form) => context.measureText(form).width <= room);
  return fitting ?? cutToFit(context, forms[forms.length - 1], room);
}
