/** The eight tiles. They are moved and never rebuilt, since each may hold a playing video. */

/** @import {Seat, Slot, State} from "../types.js" */
import { el, find, findAll } from "../../common/dom.js";
import { cardElement, icon, rebuild, setBox, setClasses, setText } from "../draw.js";
import { ui, viewOf } from "../ui.js";
import { downWord } from "../words.js";
import { grid, ring, row } from "./seating.js";

const arena = find("#arena");
const centre = find("#centre");
export const seatElements = findAll(".seat");

/** @param {State} state */
export function drawSeats(state) {
  seatElements.forEach((element, index) => {
    element.hidden = index >= state.seats.length;
    if (!element.hidden) drawSeat(element, state, index);
  });
}

/**
 * @param {HTMLElement} element
 * @param {State} state
 * @param {number} index
 */
function drawSeat(element, state, index) {
  const seat = state.seats[index];
  const isEmpty = seat.kind === "empty";
  const onTurn = state.turn === index;
  const name = isEmpty ? "Open seat" : seat.name;
  const hasWon = state.winners?.includes(index) ?? false;
  setClasses(element, {
    own: index === state.you,
    empty: isEmpty,
    away: seat.away,
    "on-turn": onTurn,
    winner: hasWon,
  });
  element.setAttribute(
    "aria-label",
    `${name}${index === state.you ? ", you" : ""}${onTurn ? ", on turn" : ""}`,
  );
  const avatar = find(".tile-avatar", element);
  avatar.hidden = isEmpty;
  if (!isEmpty && avatar.getAttribute("src") !== seat.avatar) avatar.setAttribute("src", seat.avatar);
  setText(find(".seat-name", element), name);
  setText(find(".seat-score b", element), seat.score);
  setText(find(".seat-count b", element), seat.cards);
  setText(find(".seat-status", element), hasWon ? "Winner" : status(state, seat, index));
  rebuild(find(".seat-badge", element), [seat.kind, seat.account], () => badge(seat));
  rebuild(find(".slots", element), [seat.table, state.preset, state.swipe_ranks], () =>
    seat.table.map((slot) => el("span", { class: "slot" }, ...slotCards(state, slot))),
  );
}

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {number} index
 */
function status(state, seat, index) {
  if (seat.lent) return "Lent to robot";
  if (seat.covered) return "Robot playing";
  if (seat.away) return "Away";
  if (state.phase === "round_over" && seat.ready && seat.kind === "person") return "✓ Ready";
  return state.phase === "lobby" && state.host === index ? "Host" : "";
}

/**
 * The mark that tells a robot or an account from a guest of the same name.
 * @param {{kind?: string, account: boolean}} who
 */
export function badge(who) {
  const [name, label] = who.kind === "robot" ? ["robot", "Robot"] : ["account", "Signed in"];
  if (who.kind !== "robot" && !who.account) return [];
  return [el("span", { class: `badge ${name}`, role: "img", "aria-label": label, title: label }, icon(name))];
}

/**
 * @param {State} state
 * @param {Slot} slot
 */
export function slotCards(state, { up, down }) {
  const cards = [];
  if (down)
    cards.push(el("span", { class: "down", role: "img", "aria-label": downWord(state) }, back(state)));
  if (up) cards.push(cardElement(state, up));
  return cards;
}

/** @param {State} state */
function back(state) {
  const card = cardElement(state, "back");
  card.setAttribute("aria-hidden", "true");
  return card;
}

/**
 * The stylesheet lays out empty boxes and names a `--seating`; this puts the tiles into them.
 * @param {State} state
 */
export function placeSeats(state) {
  const inPlay = viewOf(state) === "play";
  const hasOwnPlace = inPlay && state.you !== null;
  const count = state.seats.length;
  const order = state.seats.map((_, step) => seatElements[((state.you ?? 0) + step) % count]);
  const area = boxOf(arena);
  const room = {
    width: area.width,
    height: area.height,
    count: count - Number(hasOwnPlace),
    atFoot: !inPlay,
    shape: inPlay && state.options.layout !== "none" ? 1 : 0.74,
    scale: ui.videoScale,
  };
  const seating = getComputedStyle(arena).getPropertyValue("--seating").trim();
  const round = seating === "ring" ? ring(room) : null;
  const inArena = (/** @type {typeof area} */ box) => ({ ...box, x: box.x + area.x, y: box.y + area.y });
  const boxes = (round?.seats ?? (seating === "row" ? row(room) : grid(room))).map(inArena);
  if (hasOwnPlace) boxes.unshift(boxOf(find("#own-place")));
  for (const [step, box] of boxes.entries()) setBox(order[step], box);
  centre.hidden = seating === "grid";
  setBox(centre, round ? inArena(round.centre) : boxOf(find("#centre-place")));
}

/** @param {HTMLElement} element */
function boxOf(element) {
  const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = element;
  return { x, y, width, height };
}
