/** Picking cards by touch, mouse and keyboard. */

import { delegate, find, findAll } from "../../common/dom.js";
import { speak } from "../felt/log.js";
import { socket } from "../socket.js";
import { noPick, redraw, ui } from "../ui.js";
import { RANK_ORDER } from "../words.js";
import { pickedCount, tapHand, tapSlot, wholeRank } from "./pick.js";

const CARDS = "#hand button, #own-slots button";
const HOLD_MS = 450;
const FLICK_PX = 24;
/** @type {Record<string, string>} */
const OTHER_KEYS = { 1: "A", 0: "T" };

/** @type {{card: HTMLElement, y: number, timer: number} | null} */
let press = null;
/** The click that ends a hold or a flick must not undo it. */
let pressWasUsed = false;

function showPick() {
  redraw();
  if (socket.state?.legal) speak(find("#action").textContent ?? "");
}

/** @param {string | undefined} rank */
export function pickWholeRank(rank) {
  if (!rank || !socket.state) return;
  ui.pick = wholeRank(socket.state, rank);
  showPick();
}

function endPress() {
  clearTimeout(press?.timer);
  press = null;
}

function usePress() {
  pressWasUsed = Boolean(press?.card.dataset.rank);
  pickWholeRank(press?.card.dataset.rank);
  endPress();
}

delegate("pointerdown", CARDS, (card, event) => {
  endPress();
  pressWasUsed = false;
  press = { card, y: event.clientY, timer: setTimeout(usePress, HOLD_MS) };
});
addEventListener("pointermove", (event) => press && press.y - event.clientY > FLICK_PX && usePress());
addEventListener("pointerup", endPress);
addEventListener("pointercancel", endPress);
// Chrome would take a flick for a scroll that is still gliding, and spend the next tap on stopping it.
for (const cards of findAll("#hand, #own-slots")) {
  cards.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), {
    passive: false,
  });
}
delegate("contextmenu", CARDS, (_, event) => event.preventDefault());

delegate("click", CARDS, (card, event) => {
  const { state } = socket;
  const endsPress = pressWasUsed && event.detail > 0;
  pressWasUsed = false;
  if (endsPress || state?.phase !== "playing") return;
  if (event.shiftKey && card.dataset.rank) return pickWholeRank(card.dataset.rank);
  if (card.dataset.cards) tapHand(state, card.dataset.cards.split(" "));
  else tapSlot(state, Number(card.dataset.slot));
  showPick();
});

delegate("focusin", CARDS, (card) => {
  for (const other of findAll("button", card.parentElement ?? card)) other.tabIndex = other === card ? 0 : -1;
});

delegate("keydown", CARDS, (card, event) => {
  const cards = findAll(CARDS).filter((other) => other.offsetParent);
  const at = cards.indexOf(card);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to !== undefined) cards.at(to % cards.length)?.focus();
  else if (event.key === "ArrowUp") pickWholeRank(card.dataset.rank);
  else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const { state } = socket;
  const target = /** @type {HTMLElement} */ (event.target);
  // Letters typed anywhere else, such as chat or a dialog, are not moves.
  const isAtTable = target === document.body || target.closest("#table-page");
  if (!isAtTable || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (state?.phase !== "playing" || state.you === null) return;
  const key = OTHER_KEYS[event.key] ?? event.key?.toUpperCase();
  const flips = state.legal?.flips ?? [];
  if (key === "ESCAPE") ui.pick = noPick();
  else if (key === "F" && flips.length) {
    ui.pick = { ...noPick(), flip: flips[(flips.indexOf(ui.pick.flip ?? -1) + 1) % flips.length] };
  } else if (key?.length === 1 && RANK_ORDER.includes(key)) {
    // The first press lifts the whole rank, and each further one puts a card back.
    ui.pick = ui.pick.rank === key ? wholeRank(state, key, pickedCount() - 1) : wholeRank(state, key);
  } else return;
  showPick();
  if (key !== "ESCAPE") find("#action").focus();
});
