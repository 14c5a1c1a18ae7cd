/** The sheet as it was typed, kept in this browser. The server reads it and does all the adding up. */

import { find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { clearTrouble, showTrouble } from "./trouble.js";

/**
 * @typedef {(string | null)[]} Round by seat, with null for a player who missed it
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
const RETRY_MS = 3000;
const SLOW_MS = 3000;
const PATIENCE_MS = 20_000;

const fresh = () => ({
  names: ["", "", "", ""],
  preset: "swipe",
  target: "500",
  rounds: "",
  ten: "50",
  wild: "none",
  lead: 0,
  entries: /** @type {Round[]} */ ([]),
  /** The next round, as far as it has been typed. */
  next: /** @type {string[]} */ ([]),
  correction: /** @type {{round: number, typed: Round} | null} */ (null),
  /** The seats that are no longer playing. */
  dropped: /** @type {number[]} */ ([]),
  /** Whether the form on screen was submitted, and is waiting for the server's answer. */
  handedIn: false,
  started: false,
  ended: false,
  /** Given when it is first saved to a kept table. */
  id: "",
});

export const sheet = { ...fresh(), ...pref(PREF, {}) };

/** The round in the form. @returns {Round} */
export function draft() {
  const { names, correction, dropped, next } = sheet;
  return names.map((_, seat) => {
    const isMissed = correction ? correction.typed[seat] === null : dropped.includes(seat);
    return isMissed ? null : ((correction?.typed ?? next)[seat] ?? "");
  });
}

/**
 * @param {number} seat
 * @param {string} text
 */
export function writeDraft(seat, text) {
  if (sheet.correction) sheet.correction.typed[seat] = text;
  else sheet.next = sheet.names.map((_, other) => (other === seat ? text : (sheet.next[other] ?? "")));
  typed();
}

/** @type {((scores: Scores) => void)[]} */
const listeners = [];
/** @type {Record<string, (scores: Scores) => void>} */
const takers = {};
let latest = 0;
let timer = 0;

/** @param {(scores: Scores) => void} listener */
export function onScores(listener) {
  listeners.push(listener);
}

/**
 * @param {"setup" | "round"} form
 * @param {(scores: Scores) => void} taker hears the answer to that form, however late it comes
 */
export function onHandedIn(form, taker) {
  takers[form] = taker;
}

/** @param {() => void} listener hears when another tab has changed the sheet */
export function onReplaced(listener) {
  addEventListener("storage", ({ key }) => {
    if (!key?.endsWith(PREF)) return;
    Object.assign(sheet, fresh(), pref(PREF, {}));
    listener();
  });
}

/** Stores the sheet now, and adds it up once the typing pauses. */
export function typed() {
  // Typing cancels a waiting submit, so that a half-typed change is not accepted.
  sheet.handedIn = false;
  setPref(PREF, sheet);
  latest += 1;
  clearTimeout(timer);
  timer = setTimeout(addUp, 150);
}

/** Stores the sheet and adds it up at once, after a button was pressed. */
export function changed() {
  setPref(PREF, sheet);
  return addUp({ isPressed: true });
}

export function handIn() {
  sheet.handedIn = true;
  changed();
}

/** @returns {Promise<Scores | null>} null if the server is out of reach, or the sheet has changed since */
export async function addUp({ isPressed = false } = {}) {
  clearTimeout(timer);
  const mine = ++latest;
  if (isPressed) timer = setTimeout(() => showTrouble(sheet, isPressed), SLOW_MS);
  const scores = await tally();
  if (mine !== latest) return null;
  clearTimeout(timer);
  if (!scores) {
    showTrouble(sheet, isPressed);
    timer = setTimeout(addUp, RETRY_MS);
    return null;
  }
  clearTrouble();
  for (const listener of listeners) listener(scores);
  if (sheet.handedIn) {
    sheet.handedIn = false;
    setPref(PREF, sheet);
    takers[sheet.started ? "round" : "setup"]?.(scores);
  }
  return scores;
}

/** @returns {Promise<Scores | null>} */
function tally() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...sheet, draft: draft() }),
    signal: patience.signal,
  };
  return fetch(find("#game").dataset.tally ?? "", request)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}
