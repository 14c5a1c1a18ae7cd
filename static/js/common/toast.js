/** Short notices at the top of the screen. Screen readers speak them. */

import { el, find, findAll, icon } from "./dom.js";
import { look } from "./prefs.js";
import { guard, pressedBox } from "./presses.js";
import { gettext } from "./words.js";

const MOST_AT_ONCE = 3;
const GAP = 8;

/**
 * @param {string} text
 * @param {object} [options]
 * @param {{label: string, href?: string, run?: () => unknown}} [options.action] a link or a button
 * @param {DOMRect} [options.beside] the control that it answers. It then goes at the next press.
 * @param {() => unknown} [options.dismissed] called when Dismiss is pressed
 * @param {number} [options.seconds] 5, or 30 with an action. In Large and clear it stays.
 * @returns {() => void} takes the toast away
 */
export function toast(text, { action, beside, dismissed, seconds = action ? 30 : 5 } = {}) {
  const shelf = find("#toasts");
  const note = el("div", { class: action ? "toast with-button" : "toast" }, el("span", {}, text));
  const dismiss = () => note.remove();
  if (action) {
    const onclick = () => {
      action.run?.();
      dismiss();
    };
    const decline = () => {
      dismissed?.();
      dismiss();
    };
    note.append(
      el(action.href ? "a" : "button", { class: "button primary", href: action.href, onclick }, action.label),
      el(
        "button",
        { class: "button quiet", "aria-label": gettext("Dismiss"), onclick: decline },
        icon("close"),
      ),
    );
  }
  for (const old of findAll(".toast > span", shelf)) {
    if (old.textContent === text) old.parentElement?.remove();
  }
  const shown = findAll(".toast", shelf);
  if (shown.length >= MOST_AT_ONCE) shown.find((old) => !old.querySelector(".button"))?.remove();
  shelf.append(note);
  if (!look.large) setTimeout(dismiss, seconds * 1000);
  else if (!beside) look.large.keepToast(note);
  guard(note);
  if (beside) placeBeside(note, beside);
  return dismiss;
}

/** @type {(note: HTMLElement, box: DOMRect) => void} */
function placeBeside(note, box) {
  for (const old of findAll(".toast.beside")) old.remove();
  note.classList.add("beside");
  // It would cover whatever the next press brings up. An ignored press does not get as far as the document.
  for (const type of ["pointerdown", "keydown"])
    document.addEventListener(type, () => note.remove(), { once: true, capture: true });
  const { offsetWidth: width, offsetHeight: height } = note;
  const left = Math.max(GAP, Math.min(box.left + (box.width - width) / 2, innerWidth - width - GAP));
  const top = box.top > innerHeight / 2 ? box.top - height - GAP : box.bottom + GAP;
  Object.assign(note.style, { left: `${left}px`, top: `${Math.max(GAP, top)}px` });
}

/**
 * Says why a press could not be carried out, beside its control.
 * @param {string} text
 */
export function refuse(text) {
  toast(text, { beside: pressedBox(), seconds: 7 });
}

/** @param {string} problem a script that did not come */
export function offerReload(problem) {
  toast(problem, { action: { label: gettext("Reload"), run: () => location.reload() }, seconds: 600 });
}

/**
 * Moves the toasts into an open modal dialog, which would otherwise cover them and make them inert. A screen
 * with no room to spare gives them a place, with `data-toasts-here`.
 */
export function keepToastsInFront() {
  const shelf = find("#toasts");
  new MutationObserver((changes) => {
    if (changes.every(({ target }) => target instanceof HTMLButtonElement)) return;
    const place = findAll("[data-toasts-here]").find((each) => !each.closest("[hidden]"));
    const home = findAll("dialog[open]").at(-1) ?? place ?? document.body;
    if (shelf.parentElement !== home) home.append(shelf);
  }).observe(document.body, { subtree: true, attributeFilter: ["open", "hidden"] });
}
