/** Short notices at the top of the screen. Screen readers speak them. */

import { el, find, findAll } from "./dom.js";
import { gettext } from "./words.js";

const MOST_AT_ONCE = 3;

/**
 * @param {string} text
 * @param {object} [options]
 * @param {{label: string, href?: string, run?: () => unknown}} [options.action] a link or a button
 * @param {number} [options.seconds] 5, or 30 with an action
 * @returns {() => void} takes the toast away
 */
export function toast(text, { action, seconds = action ? 30 : 5 } = {}) {
  const shelf = find("#toasts");
  const note = el("div", { class: action ? "toast with-button" : "toast" }, el("span", {}, text));
  const dismiss = () => note.remove();
  if (action) {
    const onclick = () => {
      action.run?.();
      dismiss();
    };
    note.append(
      el(action.href ? "a" : "button", { class: "button primary", href: action.href, onclick }, action.label),
      el("button", { class: "button quiet", "aria-label": gettext("Dismiss"), onclick: dismiss }, "✕"),
    );
  }
  for (const old of findAll(".toast > span", shelf)) {
    if (old.textContent === text) old.parentElement?.remove();
  }
  const shown = findAll(".toast", shelf);
  if (shown.length >= MOST_AT_ONCE) (shown.find((old) => !old.querySelector(".button")) ?? shown[0]).remove();
  shelf.append(note);
  setTimeout(dismiss, seconds * 1000);
  return dismiss;
}

/** A modal dialog covers everything outside it and makes it inert, so the shelf moves inside. */
export function keepToastsInFront() {
  const shelf = find("#toasts");
  new MutationObserver(() => {
    const home = findAll("dialog[open]").at(-1) ?? document.body;
    if (shelf.parentElement !== home) home.append(shelf);
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
}
