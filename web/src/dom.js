// Small helpers for the document. Recorded text only ever becomes text nodes.

/**
 * @template {HTMLElement} [Type=HTMLElement]
 * @param {string} id
 * @param {new () => Type} [type]
 * @returns {Type}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {Type} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElement & {type: string, value: string}>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Sizes and clears a canvas, so that it is sharp and is drawn on in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function freshContext(canvas, width, height) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/**
 * Whether a key is meant for a field, or for the browser, rather than as one of the page's.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  const field = "select, dialog *, #menu *, input:not([type=checkbox])";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(field));
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {Partial<HTMLElement>} properties
 */
export function button(text, onclick, properties = {}) {
  return element("button", { onclick, ...properties }, text);
}

/**
 * Puts a floating element beside a point, and inside the window.
 * @param {HTMLElement} floating
 * @param {number} x
 * @param {number} y
 * @param {number} gap
 */
export function placeBeside(floating, x, y, gap) {
  const { offsetWidth, offsetHeight } = floating;
  const left = Math.min(x + gap, innerWidth - offsetWidth - 4);
  const top = y + gap + offsetHeight < innerHeight ? y + gap : y - gap - offsetHeight;
  floating.style.translate = `${Math.max(left, 0)}px ${Math.max(top, 0)}px`;
}

/**
 * Copies a text, and says so. Unlike navigator.clipboard, this works wherever a page is served.
 * @param {string} text
 * @param {string} what
 */
export function copyText(text, what) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  byId("toast").textContent = isCopied ? `Copied ${what}` : "The browser does not allow copying";
  byId("toast").animate({ opacity: [1, 1, 1, 0] }, 1600);
}
