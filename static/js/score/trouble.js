/** Says, under the buttons of the form on show, that the server is out of reach. */

import { find, findAll } from "../common/dom.js";
import { gettext } from "../common/words.js";

/** @typedef {typeof import("./sheet.js").sheet} Sheet */

/** @param {Sheet} sheet */
function sentence({ started, handedIn, correction }) {
  if (!started || !handedIn) {
    return gettext("Swipe could not be reached to add this up. All that you typed is kept. Trying again…");
  }
  return correction
    ? gettext("Swipe could not be reached. This correction will be saved as soon as the connection is back.")
    : gettext("Swipe could not be reached. This round will be added as soon as the connection is back.");
}

/**
 * @param {Sheet} sheet
 * @param {boolean} isPressed a retry must not move the page under someone who is typing
 */
export function showTrouble(sheet, isPressed) {
  const note = find(`${sheet.started ? "#game" : "#setup"} .keeper-trouble`);
  if (note.textContent !== sentence(sheet)) note.textContent = sentence(sheet);
  note.hidden = false;
  if (isPressed) note.scrollIntoView({ block: "nearest" });
}

export function clearTrouble() {
  for (const note of findAll(".keeper-trouble")) note.hidden = true;
}
