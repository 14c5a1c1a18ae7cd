/** Draws what everyone sees, on a player's page and on the TV alike. */

/** @import {State} from "../types.js" */
import { find, findAll } from "../../common/dom.js";
import { setClasses, setText } from "../draw.js";
import { celebrate } from "../effects/celebration.js";
import { flashEvents } from "../effects/flash.js";
import { soundEvents } from "../effects/sound.js";
import { prepareTravel } from "../effects/travel.js";
import { emit, socket } from "../socket.js";
import { isCalm, isHeld, redraw, ui, viewOf } from "../ui.js";
import { downWord, gameName, goal, swipeWord } from "../words.js";
import { logEvents } from "./log.js";
import { drawNotices } from "./notices.js";
import { drawPile } from "./pile.js";
import { drawCountdown, drawResults } from "./results.js";
import { drawSeats, placeSeats } from "./seats.js";

const LINGER_MS = 1500;
const page = find("#table-page");
let lingerTimer = 0;

/**
 * Starts drawing every state.
 * @param {(state: State) => void} drawOwn draws what only this kind of page has
 * @param {(state: State, before: State | null) => void} [receive] runs once for each state, before it is drawn
 */
export function showTable(drawOwn, receive) {
  /** @param {State} state */
  const draw = (state) => {
    drawPage(state);
    drawSeats(state);
    drawPile(state);
    drawResults(state);
    drawNotices(state);
    drawOwn(state);
    placeSeats(state);
  };
  /** @type {State | null} */
  let before = null;
  socket.on("state", (/** @type {State} */ received) => {
    // A new socket may repeat the last state, whose events have been shown.
    const state = received.version === before?.version ? { ...received, events: [] } : received;
    ui.receivedAt = performance.now();
    linger(state);
    const travel = prepareTravel(state);
    logEvents(state, before);
    receive?.(state, before);
    draw(state);
    travel();
    flashEvents(state);
    soundEvents(state);
    celebrate(state, before);
    before = state;
    emit("drawn", state);
  });
  socket.on("redraw", draw);
  new ResizeObserver(redraw).observe(page);
  setInterval(() => {
    if (!socket.state) return;
    drawCountdown(socket.state);
    drawNotices(socket.state);
  }, 500);
}

/** @param {State} state */
function linger(state) {
  if (isCalm() || !state.events.some((event) => event.type === "out")) return;
  ui.lingering = true;
  clearTimeout(lingerTimer);
  lingerTimer = setTimeout(() => {
    ui.lingering = false;
    redraw();
  }, LINGER_MS);
}

/** @param {State} state */
function drawPage(state) {
  Object.assign(page.dataset, { view: viewOf(state), layout: state.options.layout, version: state.version });
  setClasses(page, { seated: state.you !== null, paused: isHeld(state), crowded: state.seats.length > 4 });
  page.style.setProperty("--card-scale", String(ui.cardScale));
  const watching = state.watchers.filter((watcher) => watcher.wants_seat).length;
  const facts = [
    state.phase === "lobby" ? "Lobby" : `Round ${state.round}`,
    goal(state),
    state.locked && "locked",
    watching && `${watching} watching`,
  ];
  setText(find("#summary"), facts.filter(Boolean).join(" · "));
  /** @type {Record<string, string>} */
  const words = {
    game: gameName(state),
    Swipe: swipeWord(state),
    swipe: swipeWord(state).toLowerCase(),
    down: downWord(state),
    wild: state.preset === "boxed" ? "SWIPE card" : "joker",
  };
  for (const element of findAll("[data-word]")) setText(element, words[element.dataset.word ?? ""]);
}
