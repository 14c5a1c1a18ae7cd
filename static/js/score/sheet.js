/** The sheet as it was typed, kept in this browser. The server reads it and does all the adding up. */

import { find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { gettext } from "../common/words.js";

/**
 * @typedef {{points: number | null, ranks: string[], problem: string}} Cell
 * @typedef {object} Scores
 * @property {Record<string, string>} problems with the set-up, by field
 * @property {{cells: Cell[], problem: string, is_sound: boolean}} draft
 * @property {boolean} is_over
 * @property {boolean} is_decided
 * @property {string} query
 * @property {string} standing HTML
 * @property {string} table HTML
 */

const PREF = "score-sheet";
const UNREACHABLE = gettext(
  "Swipe could not be reached to add this up. All that you typed is kept. Trying again…",
);
const RETRY_MS = 3000;
const PATIENCE_MS = 20_000;

const fresh = () => ({
  names: ["", "", "", ""],
  preset: "swipe",
  target: "500",
  rounds: "",
  ten: "50",
  wild: "none",
  lead: 0,
  entries: /** @type {string[][]} */ ([]),
  /** The next round, as far as it has been typed. */
  next: /** @type {string[]} */ ([]),
  correction: /** @type {{round: number, typed: string[]} | null} */ (null),
  started: false,
  ended: false,
});

export const sheet = { ...fresh(), ...pref(PREF, {}) };

/** The round in the form. */
export const draft = () => sheet.correction?.typed ?? sheet.next;

/** @type {((scores: Scores) => void)[]} */
const listeners = [];
let latest = 0;
let timer = 0;

/** @param {(scores: Scores) => void} listener */
export function onScores(listener) {
  listeners.push(listener);
}

/** @param {() => void} listener hears when another tab has changed the sheet */
export function onReplaced(listener) {
  addEventListener("storage", ({ key }) => {
    if (!key?.endsWith(PREF)) return;
    Object.assign(sheet, fresh(), pref(PREF, {}));
    listener();
  });
}

/** Keeps the sheet now, and adds it up once the typing pauses. */
export function typed() {
  setPref(PREF, sheet);
  latest += 1;
  clearTimeout(timer);
  timer = setTimeout(addUp, 150);
}

/** Keeps the sheet and adds it up. */
export function changed() {
  setPref(PREF, sheet);
  return addUp();
}

/** @returns {Promise<Scores | null>} null if the server is out of reach, or the sheet has changed since */
export async function addUp() {
  clearTimeout(timer);
  const mine = ++latest;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...sheet, draft: draft() }),
    signal: patience.signal,
  };
  /** @type {Scores | null} */
  const scores = await fetch(find("#game").dataset.tally ?? "", request)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (mine !== latest) return null;
  find("#trouble").hidden = scores !== null;
  if (scores) for (const listener of listeners) listener(scores);
  else {
    find("#trouble").textContent = UNREACHABLE;
    timer = setTimeout(addUp, RETRY_MS);
  }
  return scores;
}
