/** Tapping in a player's leftover cards. It only writes them down, in words that the server reads. */

import { ask } from "../common/ask.js";
import { delegate, el, find } from "../common/dom.js";
import { gettext, wordsFor } from "../common/words.js";
import { addUp, draft, onScores, sheet } from "./sheet.js";

/** @type {Record<string, string>} */
const WORDS = { T: "10", X: "joker" };
/** @type {Record<string, string>} */
const RANKS = { 10: "T", joker: "X", XX: "X" };
const MOST_CARDS = 60;
const PATIENCE_MS = 1500;
const pad = /** @type {HTMLDialogElement} */ (find("#pad"));
/** @type {string[]} */
let ranks = [];
let seat = 0;
/** What the entry goes back to when every card is taken back. */
let withoutCards = "";
/** @type {(text: string) => void} */
let write = () => {};

/** The cards in an entry. Without the server, only those that this pad wrote are known. @param {number} seat */
async function ranksTyped(seat) {
  const text = draft()[seat]?.trim();
  if (!text) return [];
  const own = text.match(/^cards ((?:(?:[2-9AJQK]|10|joker|XX)(?: |$))+)$/)?.[1];
  if (own) return own.split(" ").map((word) => RANKS[word] ?? word);
  const scores = await Promise.race([addUp(), new Promise((done) => setTimeout(done, PATIENCE_MS))]);
  return scores?.draft.cells[seat].ranks ?? [];
}

/**
 * @param {number} forSeat
 * @param {(text: string) => void} onChange
 */
export async function openPad(forSeat, onChange) {
  const found = await ranksTyped(forSeat);
  const text = draft()[forSeat]?.trim() ?? "";
  const question = gettext("Replace “%(text)s” with cards?", { text });
  const consequence = gettext("The cards that you tap will take its place.");
  const wouldLose = text && text !== "out" && !found.length;
  if (pad.open || (wouldLose && !(await ask(question, consequence, gettext("Tap cards"))))) return;
  [seat, write, ranks, withoutCards] = [forSeat, onChange, found, found.length ? "" : text];
  const name = el("bdi", { translate: "no" }, sheet.names[seat].trim());
  find("#pad-heading").replaceChildren(...wordsFor("swipe").richtext("Cards left for %(name)s", { name }));
  find("[data-rank=X]", pad).hidden = sheet.wild === "none";
  find("[card=XX]", pad).setAttribute("wild", sheet.preset === "boxed" ? "swipe" : "joker");
  draw();
  pad.showModal();
  if (ranks.length) addUp();
}

function draw() {
  const cards = ranks.map((rank) => find(`[data-rank="${rank}"] playing-card`, pad).cloneNode());
  find("#pad-cards").replaceChildren(
    ...(cards.length ? cards : [el("span", { class: "hint" }, gettext("Tap each card"))]),
  );
  if (!ranks.length) find("#pad-points").textContent = "";
}

/** @param {string[]} changed */
function tap(changed) {
  ranks = changed.slice(0, MOST_CARDS);
  draw();
  const words = ranks.map((rank) => (rank === "X" && ranks.length > 20 ? "XX" : (WORDS[rank] ?? rank)));
  write(ranks.length ? `cards ${words.join(" ")}` : withoutCards);
}

/** @param {import("./sheet.js").Scores} scores */
function showPoints(scores) {
  const points = pad.open && ranks.length && scores.draft.cells[seat].points;
  find("#pad-points").textContent = points ? `= ${points}` : "";
}

delegate("click", "[data-rank]", (key) => tap([...ranks, key.dataset.rank ?? ""]), pad);
find("#pad-undo").addEventListener("click", () => tap(ranks.slice(0, -1)));
onScores(showPoints);
