/** Helpers that change the DOM only where it differs, so that focus and animations are not disturbed. */

/** @import {Table} from "./mount.js" */
import { el } from "../common/dom.js";
import { guard } from "../common/presses.js";
import { wordmark } from "./sentences.js";

/**
 * Makes the children of `parent` one element for each item, reusing those whose key is unchanged.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item, index: number) => string} keyOf
 * @param {(item: Item) => HTMLElement} create
 * @param {(element: HTMLElement, item: Item, index: number) => void} [update]
 */
export function keyed(parent, items, keyOf, create, update) {
  const keys = items.map(keyOf);
  const kept = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
    if (keys.includes(child.dataset.key ?? "")) kept.set(child.dataset.key, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const element = kept.get(keys[index]) ?? create(item);
    setAttributes(element, { "data-key": keys[index] });
    update?.(element, item, index);
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
  });
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Calls `draw` only when `facts` differ from the last time for this element.
 * @type {(element: Element, facts: unknown, draw: () => void) => void}
 */
export function whenChanged(element, facts, draw) {
  const signature = JSON.stringify(facts);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  draw();
}

/** @type {(parent: Element, facts: unknown, build: () => (Node | string)[]) => void} */
export function rebuild(parent, facts, build) {
  whenChanged(parent, facts, () => parent.replaceChildren(...build()));
}

/** @type {WeakMap<Element, string>} */
const guardedFor = new WeakMap();

/**
 * Briefly ignores presses on the controls in `place` when `facts` from the server have changed.
 * @type {(place: Element, facts: unknown) => void}
 */
export function guardChanges(place, facts) {
  const [before, now] = [guardedFor.get(place), JSON.stringify(facts)];
  guardedFor.set(place, now);
  if (before !== undefined && before !== now) guard(place);
}

/** @type {(element: Element, attributes: Record<string, string | null>) => void} */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** @type {(element: HTMLElement, hidden: boolean) => void} */
export function setHidden(element, hidden) {
  element.toggleAttribute("hidden", hidden);
}

/** @type {(element: HTMLElement, values: Record<string, string | number>) => void} */
export function setVariables({ style }, values) {
  for (const [name, value] of Object.entries(values)) {
    if (style.getPropertyValue(name) !== String(value)) style.setProperty(name, String(value));
  }
}

/**
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent === String(text)) return;
  const only = element.firstChild === element.lastChild && element.firstChild;
  // Changing a text node is cheaper than replacing it.
  if (only instanceof Text && text !== "") only.data = String(text);
  else element.textContent = String(text);
}

/**
 * @param {Element} element
 * @param {Record<string, boolean>} classes
 */
export function setClasses(element, classes) {
  for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, on);
}

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function setBox(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

/**
 * @param {Table} table
 * @param {string} card a card, or "back"
 */
export function cardElement({ state, words }, card) {
  const wild = card === "XX" && (state?.preset === "boxed" ? "swipe" : "joker");
  return el("playing-card", {
    card,
    wild,
    "swipe-tab": state?.swipe_ranks.includes(card[0]) && wordmark(words),
  });
}

/**
 * @param {string} name
 * @param {string} [kind] a class
 */
export const nameElement = (name, kind) => el("bdi", { class: kind, translate: "no" }, name);

/**
 * Splits a sentence into its number, which always shows, and its words, which a class may hide.
 * @param {string} sentence
 * @param {string} number
 */
export function aroundNumber(sentence, number, kind = "visually-hidden") {
  const at = sentence.indexOf(number);
  const words = (/** @type {string} */ text) => (text ? [el("span", { class: kind }, text)] : []);
  return [...words(sentence.slice(0, at)), el("b", {}, number), ...words(sentence.slice(at + number.length))];
}
