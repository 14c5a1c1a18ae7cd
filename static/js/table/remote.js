/** A TV's remote has only arrow keys and OK, so the arrows move the focus from control to control. */

import { findAll } from "../common/dom.js";

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function followRemote() {
  addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    // Alt with an arrow is the browser's Back.
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const scope = findAll("dialog[open]").at(-1) ?? document;
    const controls = findAll("a[href], button:enabled, select", scope).filter(isShown);
    const at = controls.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    controls.at(at < 0 && step < 0 ? -1 : (at + step) % controls.length)?.focus();
  });
}

/** @param {HTMLElement} control */
const isShown = (control) => control.offsetWidth > 0 && getComputedStyle(control).visibility === "visible";
