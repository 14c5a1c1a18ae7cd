/** Small helpers for making and finding elements. */

const LONGEST_PAINT_MS = 100;

/**
 * Strings among `children` become text, never markup. An attribute that is `false`, `null` or
 * `undefined` is left out, and one whose value is a function listens: `{ onclick: handler }`.
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} [attributes]
 * @param {(Node | string)[]} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return /** @type {any} */ (element);
}

/**
 * Finds an element that must exist, and throws if it does not.
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {Found}
 */
export function find(selector, root = document) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`Nothing matches ${selector}`);
  return /** @type {Found} */ (found);
}

/**
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {Found[]}
 */
export function findAll(selector, root = document) {
  return /** @type {Found[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Handles an event on any element that matches `selector`, now or later.
 * @template {keyof HTMLElementEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: HTMLElementEventMap[Type]) => unknown} handler
 * @param {EventTarget} [root]
 */
export function delegate(type, selector, handler, root = document) {
  root.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) handler(element, /** @type {HTMLElementEventMap[Type]} */ (event));
  });
}

/** @type {(() => unknown)[]} */
const waitingForPaint = [];

/**
 * Runs work after the next paint, so that it does not delay drawing.
 * @param {() => unknown} work
 */
export function afterPaint(work) {
  if (waitingForPaint.push(work) > 1) return;
  const run = () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    for (const each of waitingForPaint.splice(0)) each();
  };
  // A hidden tab never paints, so a timer runs the work there.
  let timer = setTimeout(run, LONGEST_PAINT_MS);
  const frame = requestAnimationFrame(() => {
    clearTimeout(timer);
    timer = setTimeout(run);
  });
}

/** @param {string} name a symbol in static/img/icons.svg */
export function icon(name) {
  const holder = el("span");
  holder.innerHTML = `<svg class="icon" aria-hidden="true"><use/></svg>`;
  find("use", holder).setAttribute("href", `${document.documentElement.dataset.icons}#${name}`);
  return holder.children[0];
}

/**
 * @param {string} text
 * @param {HTMLElement} button the one pressed, which may be in a dialog that makes all else inert
 * @returns {Promise<boolean>} whether it is on the clipboard
 */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, but the old command still copies a selection.
    const field = el("input", { value: text, readonly: true });
    // Chrome copies nothing from a field that has no width.
    Object.assign(field.style, { position: "fixed", top: 0, opacity: 0 });
    button.after(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    button.focus();
    return isCopied;
  }
}

/**
 * Opens the device's share sheet.
 * @param {ShareData} data
 * @returns {Promise<boolean>} false if it failed, and not if the sheet was closed or was already open
 */
export const share = (data) =>
  navigator.share(data).then(
    () => true,
    ({ name }) => name === "AbortError" || name === "InvalidStateError",
  );
