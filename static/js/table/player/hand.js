/** Your own cards: the hand, and the four slots in front of you. */

/** @import {State} from "../types.js" */
import { el, find, findAll } from "../../common/dom.js";
import { cardName } from "../../common/playing-card.js";
import { cardElement, keyed, rebuild, setBox, setClasses, wildStyle } from "../draw.js";
import { slotCards } from "../felt/seats.js";
import { isMyTurn, ui } from "../ui.js";
import { capitalised, downWord, RANK_ORDER, rankName, some, swipeWord } from "../words.js";
import { fan } from "./fan.js";
import { currentHint } from "./hints.js";
import { handKeys, ownSlots, playOf } from "./pick.js";

const hand = find("#hand");
const slots = findAll("#own-slots button");

/** @param {State} state */
export function drawHand(state) {
  const keys = handKeys(state.hand);
  const order = ui.highFirst ? [...RANK_ORDER].reverse() : [...RANK_ORDER];
  const ranks = order.map((rank) => keys.filter((key) => key[0] === rank)).filter((same) => same.length);
  const rows = Number(getComputedStyle(hand).getPropertyValue("--rows"));
  const { stacked, cardWidth, targets } = fan(
    ranks.map((same) => same.length),
    { width: hand.clientWidth, height: hand.clientHeight, rows },
  );
  const action = currentHint(state)?.action;
  const hinted = handKeys(action?.type === "play" ? action.hand : []);
  hand.style.setProperty("--card-width", `${cardWidth}px`);
  keyed(
    hand,
    stacked ? ranks : ranks.flat().map((key) => [key]),
    (held) => (stacked ? held[0][0] : held[0]),
    (held) => el("button", { class: "held", "data-rank": held[0][0], tabindex: -1 }),
    (button, held, at) => {
      setBox(button, targets[at]);
      button.style.setProperty("--offset", `${targets[at].offset}px`);
      button.style.setProperty("--front", `${targets[at].offset * (held.length - 1)}px`);
      button.classList.toggle("behind", targets[at].behind);
      drawHeld(button, state, held, held.filter((key) => hinted.includes(key)).length);
    },
  );
  slots.forEach((button, slot) => {
    drawSlot(button, state, slot);
  });
  for (const group of [hand, find("#own-slots")]) keepTabStop(group);
}

/**
 * @param {HTMLElement} button
 * @param {State} state
 * @param {string[]} held one card, or a stack of one rank
 * @param {number} hinted how many of them the hint would play
 */
function drawHeld(button, state, held, hinted) {
  const rank = held[0][0];
  const lifted = held.filter((key) => ui.pick.hand.includes(key));
  const picked = lifted.length;
  keyed(
    button,
    [...held.filter((key) => !lifted.includes(key)), ...lifted],
    (key) => key,
    (key) => cardElement(state, key.slice(0, 2)),
    (card, key, place) => {
      setClasses(card, { picked: lifted.includes(key), hinted: place >= held.length - hinted });
      card.style.setProperty("--place", String(place));
    },
  );
  button.dataset.cards = held.join(" ");
  if (held.length > 1) button.dataset.count = picked ? `${picked}/${held.length}` : `×${held.length}`;
  else delete button.dataset.count;
  const name =
    held.length > 1 ? some(state, rank, held.length) : cardName(held[0].slice(0, 2), wildStyle(state));
  mark(
    button,
    state,
    rank,
    [name, picked > 0 && held.length > 1 && `${picked} picked`],
    picked > 0,
    hinted > 0,
  );
}

/**
 * @param {HTMLElement} button
 * @param {State} state
 * @param {number} at
 */
function drawSlot(button, state, at) {
  const slot = ownSlots(state)[at] ?? { up: null, down: false };
  const canTurn = isMyTurn(state) && (state.legal?.flips.includes(at) ?? false);
  const picked = ui.pick.table.includes(at) || ui.pick.flip === at;
  const action = currentHint(state)?.action;
  const hinted =
    action?.type === "flip" ? action.slot === at : action?.type === "play" && action.table.includes(at);
  rebuild(button, [slot, canTurn, state.preset, state.swipe_ranks], () => [
    ...slotCards(state, slot),
    ...(canTurn ? [el("span", { class: "turn-over" }, "Turn over")] : []),
  ]);
  button.dataset.rank = slot.up?.[0] ?? "";
  button.setAttribute("aria-disabled", String(!slot.up && !canTurn));
  setClasses(button, { picked, "can-turn": canTurn });
  const down = `${canTurn ? "Turn over " : ""}${downWord(state)} ${at + 1}`;
  const name = slot.up ? `${cardName(slot.up, wildStyle(state))}, face up` : slot.down ? down : "Empty slot";
  mark(button, state, slot.up?.[0], [name], picked, hinted);
}

/**
 * Shows, and says, what playing a card would do.
 * @param {HTMLElement} button
 * @param {State} state
 * @param {string | undefined} rank
 * @param {(string | false)[]} name
 * @param {boolean} picked
 * @param {boolean} hinted
 */
function mark(button, state, rank, name, picked, hinted) {
  const play = rank ? playOf(state, rank) : undefined;
  const isRefused = Boolean(rank && state.legal && !play);
  const isCostly = Boolean(play?.takes) && !state.flipped;
  const label = [
    ...name,
    rank && state.swipe_ranks.includes(rank) && `${swipeWord(state).toLowerCase()} card`,
    isCostly && "takes the pile",
    isRefused && rank && `${rankName(state, rank, true)} cannot be played`,
    hinted && "hint",
  ];
  button.setAttribute("aria-label", capitalised(label.filter(Boolean).join(", ")));
  button.setAttribute("aria-pressed", String(picked));
  setClasses(button, { hinted, refused: isRefused, costly: isCostly });
}

/**
 * A row of cards is one stop for the Tab key, and the arrow keys move along it.
 * @param {HTMLElement} group
 */
function keepTabStop(group) {
  if (!group.querySelector('[tabindex="0"]')) group.firstElementChild?.setAttribute("tabindex", "0");
}
