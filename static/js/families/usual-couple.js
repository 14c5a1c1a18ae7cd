/** Two members who shared this page last time are seated together again with one press. */

import { findAll } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { toast } from "../common/toast.js";
import { gettext } from "../common/words.js";

const SECONDS_SHOWN = 120;

const prefName = () => `couple.${document.body.dataset.code}`;

/** @param {(string | undefined)[]} players */
export const rememberCouple = (players) => setPref(prefName(), players);

/**
 * It only offers, since a robot would have to play for a partner who has not come.
 * @param {string} player whoever has just arrived on this page
 */
export function offerPartner(player) {
  const couple = Object.values(pref(prefName(), /** @type {string[]} */ ([])));
  /** @type {HTMLDataElement[]} */
  const absent = findAll(".absent-member");
  const partner = absent.find(({ value }) => value !== player && couple.includes(value));
  if (!partner || !couple.includes(player) || document.body.dataset.beside) return;
  const name = partner.textContent;
  const run = () =>
    document.dispatchEvent(new CustomEvent("player-added", { detail: { player: partner.value } }));
  const dismiss = toast(gettext("Is %(name)s here too?", { name }), {
    action: { label: gettext("Add %(name)s", { name }), run },
    seconds: SECONDS_SHOWN,
  });
  document.addEventListener("player-added", dismiss, { once: true });
}
