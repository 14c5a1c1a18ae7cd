/** The Players dialog: who is here, and the host's powers over the table. */

/** @import {Seat, State, Watcher} from "../types.js" */
import { el, find } from "../../common/dom.js";
import { rebuild } from "../draw.js";
import { badge } from "../felt/seats.js";
import { socket } from "../socket.js";
import { isHost, redraw } from "../ui.js";
import { ask } from "./ask.js";

const dialog = /** @type {HTMLDialogElement} */ (find("#people"));
const lock = /** @type {HTMLInputElement} */ (find("#lock"));

/** @param {State} state */
export function drawPeople(state) {
  if (!dialog.open) return;
  lock.checked = state.locked;
  lock.disabled = !isHost(state);
  const seats = state.seats.map(({ name, avatar, peer, away, covered }) => [
    name,
    avatar,
    peer,
    away,
    covered,
  ]);
  rebuild(find("#people-list"), [seats, state.watchers, state.knocks, state.host, state.you], () => [
    ...state.knocks.map((knock) =>
      line(knock, "Knocking", [
        button("Let in", knock, () => socket.send({ type: "admit", peer: knock.peer })),
        button("Turn away", knock, () => socket.send({ type: "remove", peer: knock.peer })),
      ]),
    ),
    ...state.seats.flatMap((seat, index) => (seat.kind === "empty" ? [] : [seatLine(state, seat, index)])),
    ...state.watchers.map((watcher) =>
      line(watcher, "Watching", isHost(state) ? [removeButton(watcher)] : []),
    ),
  ]);
}

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {number} index
 */
function seatLine(state, seat, index) {
  const facts = [
    index === state.you && "You",
    index === state.host && "Host",
    seat.kind === "robot" && "Robot",
    seat.away && (seat.covered ? "Away, a robot is playing" : "Away"),
  ];
  const controls = [];
  if (isHost(state) && seat.kind === "person" && index !== state.you) {
    if (!seat.away)
      controls.push(button("Make host", seat, () => socket.send({ type: "make_host", peer: seat.peer })));
    controls.push(removeButton(seat));
    if (seat.away) controls.push(...giveSeat(state, seat, index));
  }
  return line(seat, facts.filter(Boolean).join(" · "), controls);
}

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {number} index
 */
function giveSeat(state, seat, index) {
  const here = [
    ...state.watchers.filter((watcher) => watcher.wants_seat),
    ...state.seats.filter((other) => other.kind === "person" && !other.away && other.peer !== state.peer),
  ];
  if (here.length === 0) return [];
  const options = here.map(({ name, peer }) => el("option", { value: peer }, name));
  const choice = el("select", { "aria-label": `Who gets ${seat.name}’s seat` }, ...options);
  const give = async () => {
    const { name, peer } = here[choice.selectedIndex];
    const consequence = `${name} takes over ${seat.name}’s cards and score.`;
    if (await ask(`Give the seat to ${name}?`, consequence, "Give seat")) {
      socket.send({ type: "give_seat", seat: index, peer });
    }
  };
  return [el("div", { class: "give-seat" }, button("Give seat to", null, give), choice)];
}

/** @param {Seat | Watcher} who */
function removeButton(who) {
  return button("Remove", who, async () => {
    if (await ask(`Remove ${who.name}?`, "They will have to knock to come back.", "Remove")) {
      socket.send({ type: "remove", peer: who.peer });
    }
  });
}

/**
 * @param {string} label
 * @param {Seat | Watcher | null} who
 * @param {() => unknown} onclick
 */
function button(label, who, onclick) {
  return el("button", { class: "button", "aria-label": who && `${label}: ${who.name}`, onclick }, label);
}

/**
 * @param {Seat | Watcher} who
 * @param {string} facts
 * @param {HTMLElement[]} controls
 */
function line(who, facts, controls) {
  const name = el("b", {}, el("bdi", {}, who.name), ...badge(who));
  return el(
    "li",
    { class: "row" },
    el("img", { class: "avatar", src: who.avatar, alt: "" }),
    el("div", { class: "person" }, name, el("span", { class: "hint" }, facts)),
    el("div", { class: "row" }, ...controls),
  );
}

lock.addEventListener("change", () => socket.send({ type: "lock", on: lock.checked }) || redraw());
