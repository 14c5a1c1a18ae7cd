/** In Large and clear a notice stays until the player has done with it. */

import { el, findAll, icon } from "../common/dom.js";
import { gettext } from "../common/words.js";

const MOST_WAITING = 12;

/** News gets a button, and lies on top of older news. @param {HTMLElement} note */
export function keepToast(note) {
  const dismiss = () => note.remove();
  if (note.querySelector(".button")) return;
  const marks = { class: "button quiet", "aria-label": gettext("Dismiss"), onclick: dismiss };
  note.append(el("button", marks, icon("close")));
  note.classList.add("with-button", "waits");
  note.parentElement?.prepend(note);
  for (const old of findAll(".toast.waits").slice(MOST_WAITING)) old.remove();
}
