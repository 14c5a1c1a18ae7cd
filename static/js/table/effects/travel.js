/**
 * Animates the cards of a move. The table is drawn in its final state, and copies of the cards fly over it
 * until they land or the next move comes.
 */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Sent, Table} from "../mount.js" */
import { find, findAll } from "../../common/dom.js";
import { cardElement } from "../draw.js";
import { prefersReducedMotion } from "../status.js";

const FLY_MS = 320;
const REST_MS = 260;
const EASE = "cubic-bezier(0.2, 0.7, 0.2, 1)";

/**
 * @typedef {{x: number, y: number, width: number}} Spot A card's centre and size on screen.
 * @typedef {{card: string, path: Spot[], timing?: KeyframeAnimationOptions}} Flight
 *   Its spots are equal stretches of time apart, so a repeated one is a rest.
 * @typedef {{flights: Flight[], landings: string[]}} Plan `landings` are where the pile's new cards come from.
 */

/** @type {PartMaker} */
export function travel(table) {
  const { root } = table;
  const layer = find(".travel", root);
  /** @type {Animation[]} */
  let running = [];
  /** @type {Plan | "deal" | null} */
  let next = null;
  /** @type {{standIn: HTMLElement, animation: Animation}[]} Your own cards, which wait on the pile for the answer. */
  let awaiting = [];

  function cutShort() {
    for (const animation of running) animation.cancel();
    [running, awaiting] = [[], []];
    layer.replaceChildren();
  }

  /** @type {(card: string, home: Spot) => HTMLElement} */
  function standInAt(card, home) {
    const standIn = cardElement(table, card);
    standIn.style.cssText = `--card-width: ${home.width}px; left: ${home.x - home.width / 2}px; top: ${home.y - home.width * 0.7}px`;
    return layer.appendChild(standIn);
  }

  /** @param {Flight} flight */
  function fly({ card, path, timing = { duration: 2 * FLY_MS + REST_MS } }) {
    const home = path[1];
    const standIn = standInAt(card, home);
    const frames = path.map((spot, at) => ({
      transform: shift(home, spot),
      opacity: at === path.length - 1 ? 0.3 : 1,
      easing: at === 0 ? EASE : "ease-in",
    }));
    const animation = standIn.animate(frames, { ...timing, fill: "backwards" });
    animation.onfinish = () => standIn.remove();
    running.push(animation);
  }

  /** @type {(element: Element, from: Keyframe, timing: KeyframeAnimationOptions) => void} */
  function enter(element, from, timing) {
    running.push(element.animate([{ ...from, offset: 0 }], { ...timing, fill: "backwards" }));
  }

  return {
    leave(state, { pick }) {
      const spots = spotsOf(table, state);
      const cards = pickedCards(spots, state, pick);
      const top = spots.lying(".fan playing-card", -1)[0]?.spot;
      cutShort();
      awaiting = cards.map(({ card, spot }, at) => {
        const rest = restingSpot(spots.middle, top, at, cards.length);
        const standIn = standInAt(card, rest);
        const timing = { duration: prefersReducedMotion() ? 0 : FLY_MS, easing: EASE };
        standIn.classList.add("awaiting");
        return { standIn, animation: standIn.animate([{ transform: shift(rest, spot), offset: 0 }], timing) };
      });
    },
    comeBack() {
      for (const { standIn, animation } of awaiting.splice(0)) {
        standIn.classList.remove("awaiting");
        animation.onfinish = () => standIn.remove();
        if (prefersReducedMotion()) standIn.remove();
        else animation.reverse();
      }
    },
    // The animation is planned before the table is redrawn, while reading its layout is cheap.
    receive(state, before) {
      next = null;
      const isAnswer = awaiting.length > 0 && (state.move !== before?.move || state.phase !== "playing");
      if (!isAnswer && state.events.every((event) => event.type === "nudge")) return;
      if (before && !prefersReducedMotion() && !document.hidden) {
        next = state.events.some((event) => event.type === "deal")
          ? "deal"
          : planMove(spotsOf(table, state), state);
      }
      cutShort();
    },
    shown(state) {
      if (next === "deal") {
        planDeal(spotsOf(table, state), state).forEach(fly);
        findAll(".hand button", root).forEach((button, at) => {
          enter(button, { opacity: 0 }, { duration: 200, delay: at * 35 });
        });
      } else if (next) {
        next.flights.forEach(fly);
        const landed = findAll(".fan playing-card", root).slice(-next.landings.length);
        next.landings.forEach((transform, at) => {
          if (landed[at])
            enter(landed[at], { transform }, { duration: FLY_MS, delay: at * 40, easing: EASE });
        });
      }
    },
  };
}

/**
 * @param {Table} table
 * @param {State} state
 */
function spotsOf({ root }, state) {
  const corner = root.getBoundingClientRect();
  /** @type {(element: HTMLElement, width?: number) => Spot} */
  const spotOf = (element, width = element.offsetWidth) => {
    const box = element.getBoundingClientRect();
    return { x: box.x + box.width / 2 - corner.x, y: box.y + box.height / 2 - corner.y, width };
  };
  const placeOf = (/** @type {number} */ seat) => findAll(".seat", root)[seat];
  const isOwn = (/** @type {number} */ seat) => seat === state.you && root.querySelector(".hand") !== null;
  const fan = find(".fan", root);
  return {
    middle: spotOf(fan, fan.offsetHeight / 1.4),
    cleared: () => spotOf(find(".cleared playing-card", root)),
    hand: (/** @type {number} */ seat) =>
      isOwn(seat) ? spotOf(find(".hand", root), 60) : spotOf(find(".tile", placeOf(seat)), 34),
    /** @type {(seat: number, slot: number) => Spot} */
    slot: (seat, slot) =>
      spotOf(findAll(".slot", isOwn(seat) ? find(".own-slots", root) : placeOf(seat))[slot]),
    lying: (/** @type {string} */ selector, from = 0) =>
      findAll(selector, root)
        .slice(from)
        .map((card) => ({
          card: card.getAttribute("card") ?? "back",
          spot: spotOf(card),
        })),
  };
}

/** @type {(spots: ReturnType<typeof spotsOf>, state: State, pick: Sent["pick"]) => {card: string, spot: Spot}[]} */
function pickedCards(spots, { you, seats }, { hand, table, flip }) {
  if (you === null) return [];
  const lifted = spots.lying(".hand .picked");
  const slots = flip === null ? table : [flip];
  return [
    ...hand.map((key, at) => ({ card: key.slice(0, 2), spot: lifted[at]?.spot ?? spots.hand(you) })),
    ...slots.map((slot) => ({ card: seats[you].table[slot].up ?? "back", spot: spots.slot(you, slot) })),
  ];
}

/** Where one of `count` cards comes to lie: beside the pile's top card, if it has one. @type {(middle: Spot, top: Spot | undefined, at: number, count: number) => Spot} */
function restingSpot(middle, top, at, count) {
  const steps = top ? at + 1 : at - (count - 1) / 2;
  return { ...middle, x: (top ?? middle).x + steps * middle.width * 0.35 };
}

/** @type {(spots: ReturnType<typeof spotsOf>, state: State) => Plan | null} */
function planMove(spots, state) {
  const mover = state.events.find((event) => event.type !== "nudge" && "seat" in event);
  if (!mover || !("seat" in mover) || !spots.middle.width) return null;
  const { seat } = mover;
  const has = (/** @type {string} */ type) => state.events.some((event) => event.type === type);
  const taker = has("pick_up") ? spots.hand(seat) : undefined;
  const cleared = has("swipe") ? spots.cleared() : undefined;
  const pileGoes = taker ?? cleared;
  const pile = spots.lying(".fan :not(.turned) > playing-card", pileGoes ? 0 : -1);
  /** @type {Flight[]} */
  const flights = pileGoes
    ? pile.map(({ card, spot }) => ({ card, path: [spot, spot, spot, pileGoes] }))
    : [];

  /** @type {[card: string, from: Spot][]} */
  let arrivals = [];
  const underWay = spots.lying(".travel .awaiting").map(({ spot }) => spot);
  if (mover.type === "flip") arrivals = [[mover.card, underWay[0] ?? spots.slot(seat, mover.slot)]];
  if (mover.type === "play") {
    const turned = spots.lying(".fan .turned playing-card").map(({ spot }) => spot);
    const picked = seat === state.you ? spots.lying(".hand .picked") : [];
    const length = mover.cards.length - turned.length - mover.slots.length;
    const fromHand = Array.from({ length }, (_, at) => picked[at]?.spot ?? spots.hand(seat));
    const fromTable = mover.slots.map((slot) => spots.slot(seat, slot));
    const origins = [...turned, ...underWay, ...fromHand, ...fromTable];
    arrivals = mover.cards.map((card, at) => [card, origins[at]]);
  }
  const onward = mover.type === "flip" ? taker : cleared;
  const top = taker ? undefined : pile.at(-1)?.spot;
  const { middle } = spots;
  if (!onward)
    return {
      flights,
      landings: arrivals.map(([, from]) => shift({ ...middle, x: (top ?? middle).x }, from)),
    };
  arrivals.forEach(([card, from], at) => {
    const rest = restingSpot(middle, top, at, arrivals.length);
    flights.push({ card, path: [from, rest, rest, onward] });
  });
  return { flights, landings: [] };
}

/** @type {(spots: ReturnType<typeof spotsOf>, state: State) => Flight[]} */
function planDeal(spots, { seats }) {
  const hands = seats.map((_, seat) => spots.hand(seat));
  return [...hands, ...hands, ...hands].map((to, at) => ({
    card: "back",
    path: [{ ...spots.middle, width: 56 }, to],
    timing: { duration: FLY_MS, delay: (at * 200) / seats.length },
  }));
}

/**
 * The transform that shows a card of `home` at `spot`.
 * @type {(home: Spot, spot: Spot) => string}
 */
function shift(home, spot) {
  return `translate(${spot.x - home.x}px, ${spot.y - home.y}px) scale(${spot.width / (home.width || 1)})`;
}
