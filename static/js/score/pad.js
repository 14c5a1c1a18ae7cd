/** Tapping in a player's leftover cards. It only writes them down, in words that the server reads. */

import { delegate, el, find } from "../common/dom.js";
import { gettext, wordsFor } from "../common/words.js";
import { addUp, draft, onScores, sheet } from "./sheet.js";

/** @type {Record<string, string>} */
const WORDS = { T: "10", X: "joker" };
const MOST_CARDS = 60;
const pad = /** @type {HTMLDialogElement} */ (find("#pad"));
/** @type {string[]} */
let ranks = [];
let seat = 0;
/** @type {(text: string) => void} */
let write = () => {};

/**
 * @param {number} forSeat
 * @param {(text: string) => void} onChange
 */
export async function openPad(forSeat, onChange) {
  const scores = draft()[forSeat] ? await addUp() : null;
  [seat, write] = [forSeat, onChange];
  ranks = scores?.draft.cells[seat].ranks ?? [];
  const name = el("bdi", { translate: "no" }, sheet.names[seat].trim());
  find("#pad-heading").replaceChildren(...wordsFor("swipe").richtext("Cards left for %(name)s", { name }));
  find("[data-rank=X]", pad).hidden = sheet.wild === "none";
  find("[card=XX]", pad).setAttribute("wild", sheet.preset === "boxed" ? "swipe" : "joker");
  draw();
  pad.showModal();
  if (scores) showPoints(scores);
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
  write(ranks.length ? `cards ${words.join(" ")}` : "");
}

/** @param {import("./sheet.js").Scores} scores */
function showPoints(scores) {
  const points = pad.open && ranks.length && scores.draft.cells[seat].points;
  find("#pad-points").textContent = points ? `= ${points}` : "";
}

delegate("click", "[data-rank]", (key) => tap([...ranks, key.dataset.rank ?? ""]), pad);
find("#pad-undo").addEventListener("click", () => tap(ranks.slice(0, -1)));
onScores(showPoints);
