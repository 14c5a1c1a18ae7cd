/** Tapping in a player's leftover cards. It only writes them down, in words that the server reads. */

import { delegate, el, find } from "../common/dom.js";
import { addUp, draft, onTally, sheet } from "./sheet.js";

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
  const tally = draft()[forSeat] ? await addUp() : null;
  [seat, write] = [forSeat, onChange];
  ranks = tally?.draft.cells[seat].ranks ?? [];
  find("#pad-heading").textContent = `${sheet.names[seat].trim()}’s leftover cards`;
  find("[data-rank=X]", pad).hidden = sheet.wild === "none";
  find("[card=XX]", pad).setAttribute("wild", sheet.preset === "boxed" ? "swipe" : "joker");
  draw();
  pad.showModal();
  if (tally) showPoints(tally);
}

function draw() {
  const cards = ranks.map((rank) => find(`[data-rank="${rank}"] playing-card`, pad).cloneNode());
  find("#pad-cards").replaceChildren(
    ...(cards.length ? cards : [el("span", { class: "hint" }, "Tap each card")]),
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

/** @param {import("./sheet.js").Tally} tally */
function showPoints(tally) {
  const points = pad.open && ranks.length && tally.draft.cells[seat].points;
  find("#pad-points").textContent = points ? `= ${points}` : "";
}

delegate("click", "[data-rank]", (key) => tap([...ranks, key.dataset.rank ?? ""]), pad);
find("#pad-undo").addEventListener("click", () => tap(ranks.slice(0, -1)));
onTally(showPoints);
