/** Banners for whatever holds the table up: a pause, a knock, someone idle. */

/** @import {State} from "../types.js" */
import { el, find } from "../../common/dom.js";
import { keyed } from "../draw.js";
import { socket } from "../socket.js";
import { isHeld, isHost, secondsSince } from "../ui.js";

// When the server starts to accept each command. It decides; these only keep a refused button out of sight.
const NUDGE_AFTER = 30;
const LEND_AFTER = 60;
const ANYONE_LENDS_AFTER = 180;

/** @typedef {{text: string, actions: [string, {type: string} & Record<string, unknown>][]}} Notice */

/** @param {State} state */
export function drawNotices(state) {
  keyed(find("#notices"), notices(state), (notice) => JSON.stringify(notice), banner);
}

/** @param {Notice} notice */
function banner({ text, actions }) {
  const buttons = actions.map(([label, command], index) =>
    el("button", { class: index ? "button" : "button primary", onclick: () => socket.send(command) }, label),
  );
  return el("div", { class: "banner" }, el("p", {}, text), ...buttons);
}

/**
 * @param {State} state
 * @returns {Notice[]}
 */
function notices(state) {
  /** @type {Notice[]} */
  const all = state.knocks.map(({ name, peer }) => ({
    text: `${name} is knocking.`,
    actions: [
      ["Let in", { type: "admit", peer }],
      ["Turn away", { type: "remove", peer }],
    ],
  }));
  if (state.paused_by !== null) {
    const text = `Paused by ${state.paused_by}`;
    all.unshift({ text, actions: state.you === null ? [] : [["Resume", { type: "pause", on: false }]] });
  } else if (state.waiting && state.phase !== "lobby") {
    all.push({ text: "Waiting for a player to come back.", actions: [] });
  }
  if (state.you !== null && state.seats[state.you].lent) {
    all.push({ text: "A robot is playing for you.", actions: [["I’m back", { type: "back" }]] });
  }
  return [...all, ...idleNotice(state)];
}

/**
 * @param {State} state
 * @returns {Notice[]}
 */
function idleNotice(state) {
  const { turn, you, idle } = state;
  if (turn === null || you === null || turn === you || idle === null || isHeld(state)) return [];
  const seat = state.seats[turn];
  const seconds = idle + secondsSince(state);
  if (seat.kind !== "person" || seat.away || seconds < NUDGE_AFTER) return [];
  /** @type {Notice} */
  const notice = { text: `Still ${seat.name}’s turn.`, actions: [["Nudge", { type: "nudge" }]] };
  if (seconds >= (isHost(state) || turn === state.host ? LEND_AFTER : ANYONE_LENDS_AFTER)) {
    notice.actions.push(["Let a robot play", { type: "lend", seat: turn }]);
  }
  return [notice];
}
