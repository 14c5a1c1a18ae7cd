/** Ways to change the page that leave alone whatever is already right, so focus and motion survive. */

/** @import {State} from "./types.js" */
import { el } from "../common/dom.js";
import { swipeWord } from "./words.js";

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
    element.dataset.key = keys[index];
    update?.(element, item, index);
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
  });
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds the children of `parent`, but only when `facts` differ from last time.
 * @param {Element} parent
 * @param {unknown} facts
 * @param {() => (Node | string)[]} build
 */
export function rebuild(parent, facts, build) {
  const signature = JSON.stringify(facts);
  if (drawnFrom.get(parent) === signature) return;
  drawnFrom.set(parent, signature);
  parent.replaceChildren(...build());
}

/**
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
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

/** @param {State} state */
export const wildStyle = (state) => (state.preset === "boxed" ? "swipe" : "joker");

/**
 * @param {State} state
 * @param {string} card a card, or "back"
 */
export function cardElement(state, card) {
  const hasTab = state.swipe_ranks.includes(card[0]);
  return el("playing-card", { card, wild: wildStyle(state), "swipe-tab": hasTab && swipeWord(state) });
}

/** @param {string} name a symbol in templates/table/icons.html */
export function icon(name) {
  const holder = el("span");
  holder.innerHTML = `<svg class="icon" aria-hidden="true"><use href="#icon-${name}"/></svg>`;
  return holder.children[0];
}
