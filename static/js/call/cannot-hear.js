/** What someone sees when another person presses We can't hear you. */

import { openDialog } from "../common/dialog.js";
import { el, find, icon } from "../common/dom.js";
import { guard } from "../common/presses.js";
import { gettext } from "../common/words.js";
import { mic } from "./devices.js";

/** Once it is dismissed, nobody can bring it back for this long. */
const PEACE_MS = 30_000;

/** @returns {(name: string) => void} shows it. It never takes the focus, so no stray key turns a microphone on. */
export function cannotHear() {
  /** @type {HTMLElement | null} */
  let shown = null;
  let peaceUntil = 0;

  function close() {
    shown?.remove();
    shown = null;
  }

  function dismiss() {
    peaceUntil = performance.now() + PEACE_MS;
    close();
  }

  mic.addEventListener("change", close);

  return (name) => {
    if (shown || performance.now() < peaceUntil) return;
    const [label, remedy] = mic.on
      ? [gettext("Check my sound"), () => openDialog("/sound/")]
      : [gettext("Turn my microphone on"), () => mic.turn(true)];
    function press() {
      close();
      remedy();
    }
    shown = el(
      "div",
      { class: "toast with-button cannot-hear" },
      el("span", {}, gettext("%(name)s can’t hear you.", { name })),
      el(
        "button",
        { class: "button quiet", "aria-label": gettext("Dismiss"), onclick: dismiss },
        icon("close"),
      ),
      el("button", { class: "button primary", onclick: press }, icon("mic"), label),
    );
    find("#toasts").prepend(shown);
    guard(shown);
  };
}
