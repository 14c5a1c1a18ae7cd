/** The sheet as it was typed, kept in this browser. The server reads it and does all the adding up. */

import { find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";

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

export const fresh = () => ({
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
  /** With `isMissing`, the round was forgotten, and goes in before the one that has its number now. */
  correction: /** @type {{round: number, typed: Round, isMissing?: boolean} | null} */ (null),
  /** The seats that are no longer playing. */
  dropped: /** @type {number[]} */ ([]),
  /** Whether the form on screen was submitted, and is waiting for the server's answer. */
  handedIn: false,
  started: false,
  ended: false,
  /** Given when it is first saved to a kept table. */
  id: "",
  /** Comes with a sheet that was taken up from a kept table, and stands in for the id. */
  ticket: "",
  /** By seat, the member who was chosen at the last saving, or "" for a visitor. */
  members: /** @type {(string | null)[]} */ ([]),
});

export const sheet = { ...fresh(), ...pref(PREF, {}) };

export const store = () => setPref(PREF, sheet);

export const isWritten = () => sheet.entries.length > 0 || sheet.next.some((text) => text.trim());

export function isCorrectionEdited() {
  const { correction, entries } = sheet;
  const before = correction?.isMissing ? [] : entries[correction?.round ?? 0];
  return Boolean(correction?.typed.some((text, seat) => (text ?? "") !== (before?.[seat] ?? "")));
}

/** Puts the columns in this order, and leaves out the rest. @param {number[]} seats */
export function arrange(seats) {
  const rounds = [...sheet.entries, ...(sheet.correction ? [sheet.correction.typed] : [])];
  for (const round of rounds) round.splice(0, round.length, ...seats.map((seat) => round[seat] ?? null));
  sheet.dropped = sheet.dropped.map((seat) => seats.indexOf(seat)).filter((seat) => seat >= 0);
  sheet.lead = Math.max(seats.indexOf(sheet.lead), 0);
  sheet.next = seats.map((seat) => sheet.next[seat] ?? "");
  sheet.members = seats.map((seat) => sheet.members[seat] ?? null);
  sheet.names = seats.map((seat) => sheet.names[seat]);
}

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
 * @param {string | null} text null for a player who missed the round being corrected
 */
export function writeDraft(seat, text) {
  if (sheet.correction) sheet.correction.typed[seat] = text;
  else
    sheet.next = sheet.names.map((_, other) => (other === seat ? (text ?? "") : (sheet.next[other] ?? "")));
  typed();
}

/** @type {((scores: Scores) => void)[]} */
const listeners = [];
/** @type {((isPressed: boolean) => void)[]} */
const troubleListeners = [];
/** @type {Record<string, (scores: Scores | null) => void>} */
const takers = {};
let latest = 0;
let timer = 0;

/** @param {(scores: Scores) => void} listener */
export function onScores(listener) {
  listeners.push(listener);
}

/** @param {(isPressed: boolean) => void} listener hears that the server did not answer, or is slow to */
export function onUnreachable(listener) {
  troubleListeners.push(listener);
}

/**
 * @param {"setup" | "round"} form
 * @param {(scores: Scores | null) => void} taker hears the answer to that form, or null if none came in time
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
  store();
  latest += 1;
  clearTimeout(timer);
  timer = setTimeout(addUp, 150);
}

/** Stores the sheet and adds it up at once, after a button was pressed. */
export function changed() {
  store();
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
  if (isPressed || sheet.handedIn) timer = setTimeout(goOnWithout, SLOW_MS, isPressed);
  const scores = await tally();
  if (mine !== latest) return null;
  clearTimeout(timer);
  if (!scores) {
    timer = setTimeout(addUp, RETRY_MS);
    goOnWithout(isPressed);
    return null;
  }
  for (const listener of listeners) listener(scores);
  answerForm(scores);
  return scores;
}

/** The evening goes on without the server, so a form does not wait for it. @param {boolean} isPressed */
function goOnWithout(isPressed) {
  answerForm(null);
  for (const listener of troubleListeners) listener(isPressed);
}

/** @param {Scores | null} scores */
function answerForm(scores) {
  if (!sheet.handedIn) return;
  sheet.handedIn = false;
  store();
  takers[sheet.started ? "round" : "setup"]?.(scores);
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
