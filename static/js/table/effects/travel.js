/**
 * Cards that travel, so that a move can be followed. The table beneath is already drawn as it will be:
 * these are stand-ins flying over it, and the next move cuts them short.
 */

/** @import {State} from "../types.js" */
import { find, findAll } from "../../common/dom.js";
import { cardElement } from "../draw.js";
import { seatElements } from "../felt/seats.js";
import { isCalm } from "../ui.js";

const FLY_MS = 320;
const REST_MS = 260;
const EASE = "cubic-bezier(0.2, 0.7, 0.2, 1)";
const layer = find("#travel");
/** @type {Animation[]} */
let running = [];

/** @typedef {{x: number, y: number, width: number}} Spot A card's centre and size on screen. */

/**
 * @param {Element} element
 * @returns {Spot}
 */
function spotOf(element, width = /** @type {HTMLElement} */ (element).offsetWidth) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width };
}

/**
 * @param {State} state
 * @param {number} seat
 */
function handSpot(state, seat) {
  return seat === state.you ? spotOf(find("#hand"), 60) : spotOf(find(".tile", seatElements[seat]), 34);
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {number} slot
 */
function slotSpot(state, seat, slot) {
  return spotOf(
    (seat === state.you ? findAll("#own-slots button") : findAll(".slot", seatElements[seat]))[slot],
  );
}

/**
 * Notes where the cards lie before `state` is drawn.
 * @param {State} state
 * @returns {() => void} sets them off, once it is drawn
 */
export function prepareTravel(state) {
  if (state.events.every((event) => event.type === "nudge")) return () => {};
  for (const animation of running) animation.cancel();
  running = [];
  layer.replaceChildren();
  if (isCalm() || document.hidden) return () => {};
  const lying = (/** @type {string} */ selector) =>
    findAll(selector).map((card) => ({ card: card.getAttribute("card") ?? "back", spot: spotOf(card) }));
  const pile = lying("#fan :not(.turned) > playing-card");
  const turned = lying("#fan .turned playing-card");
  const picked = lying("#hand .picked");
  return () => {
    const event = (/** @type {string} */ type) => state.events.find((other) => other.type === type);
    if (event("deal")) return deal(state);
    const mover = state.events.find((other) => other.type !== "nudge" && "seat" in other);
    if (!mover || !("seat" in mover)) return;
    const { seat } = mover;
    const taker = event("pick_up") && handSpot(state, seat);
    const cleared = event("swipe") && spotOf(find("#cleared playing-card"));
    const pileGoes = taker ?? cleared;
    if (pileGoes) for (const { card, spot } of pile) fly(state, card, [spot, spot, spot, pileGoes]);
    if (mover.type === "flip") arrive(state, [mover.card], [slotSpot(state, seat, mover.slot)], taker);
    if (mover.type !== "play") return;
    const fromHand = mover.cards.length - turned.length - mover.slots.length;
    const origins = [
      ...turned.map(({ spot }) => spot),
      ...Array.from(
        { length: fromHand },
        (_, at) => (seat === state.you && picked[at]?.spot) || handSpot(state, seat),
      ),
      ...mover.slots.map((slot) => slotSpot(state, seat, slot)),
    ];
    arrive(state, mover.cards, origins, cleared, taker ? undefined : pile.at(-1)?.spot);
  };
}

/**
 * Brings cards to the pile.
 * @param {State} state
 * @param {string[]} cards
 * @param {Spot[]} origins
 * @param {Spot | undefined} onward where they go next, if they do not stay
 * @param {Spot} [top] the card that they rest on meanwhile
 */
function arrive(state, cards, origins, onward, top) {
  const landed = findAll("#fan playing-card").slice(-cards.length);
  const middle = spotOf(find("#fan"), find("#fan").offsetHeight / 1.4);
  cards.forEach((card, at) => {
    if (onward) {
      const steps = top ? at + 1 : at - (cards.length - 1) / 2;
      const rest = { ...middle, x: (top ?? middle).x + steps * middle.width * 0.35 };
      fly(state, card, [origins[at], rest, rest, onward]);
    } else if (landed[at]) {
      const from = { transform: shift(spotOf(landed[at]), origins[at]), offset: 0 };
      running.push(
        landed[at].animate([from], { duration: FLY_MS, delay: at * 40, easing: EASE, fill: "backwards" }),
      );
    }
  });
}

/** @param {State} state */
function deal(state) {
  const middle = spotOf(find("#fan"), 56);
  const count = state.seats.length;
  for (let card = 0; card < 3 * count; card++) {
    const to = handSpot(state, card % count);
    fly(state, "back", [middle, to], { duration: FLY_MS, delay: (card * 200) / count });
  }
  findAll("#hand button").forEach((button, at) => {
    const from = { opacity: 0, offset: 0 };
    running.push(button.animate([from], { duration: 200, delay: at * 35, fill: "backwards" }));
  });
}

/**
 * @param {State} state
 * @param {string} card
 * @param {Spot[]} path equal stretches of time apart; a repeated spot is a rest
 * @param {KeyframeAnimationOptions} timing
 */
function fly(state, card, path, timing = { duration: 2 * FLY_MS + REST_MS }) {
  const home = path[1];
  const standIn = cardElement(state, card);
  standIn.style.setProperty("--card-width", `${home.width}px`);
  Object.assign(standIn.style, {
    left: `${home.x - home.width / 2}px`,
    top: `${home.y - home.width * 0.7}px`,
  });
  layer.append(standIn);
  const frames = path.map((spot, at) => ({
    transform: shift(home, spot),
    opacity: at === path.length - 1 ? 0.3 : 1,
    easing: at === 0 ? EASE : "ease-in",
  }));
  const animation = standIn.animate(frames, { ...timing, fill: "backwards" });
  animation.onfinish = () => standIn.remove();
  running.push(animation);
}

/**
 * The transform that shows a card of `home` at `spot`.
 * @param {Spot} home
 * @param {Spot} spot
 */
function shift(home, spot) {
  return `translate(${spot.x - home.x}px, ${spot.y - home.y}px) scale(${spot.width / (home.width || 1)})`;
}
