/** The lobby's form. Each control is named after its option, and its value is JSON. */

/** @import {State} from "../types.js" */
import { find, findAll } from "../../common/dom.js";
import { setText } from "../draw.js";
import { socket } from "../socket.js";
import { isHost, redraw } from "../ui.js";
import { capitalised, inWords, listed } from "../words.js";

const LARGEST_TABLE = 8;
const form = /** @type {HTMLFormElement} */ (find("#choices"));
const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (findAll("[name]", form));
const refusal = find("#refusal");
const start = find("#start");
const bigger = find("#bigger-table");
/** @type {Element | null} The control whose change the server may yet refuse. */
let changed = null;
let wantsRobotsNow = location.hash === "#robots";

/** @param {State} state */
export function drawLobby(state) {
  if (wantsRobotsNow) startWithRobots(state);
  if (state.phase !== "lobby") return;
  /** @type {Record<string, unknown>} */
  const values = { ...state.options, preset: state.preset, decks: state.deck_choice };
  for (const control of controls) {
    control.disabled = !isHost(state);
    show(control, values[control.name]);
  }
  for (const question of findAll("[data-needs]", form)) {
    const needs = question.dataset.needs ?? "";
    question.hidden = needs.startsWith("no-") ? Boolean(values[needs.slice(3)]) : !values[needs];
  }
  const { decks, hand_size } = state.options;
  setText(find("#regular-decks"), capitalised(inWords(state.preset === "swipe" ? decks : 2)));
  setText(
    find("#deal-summary"),
    `${capitalised(inWords(decks))} decks, and ${hand_size} cards in each hand.`,
  );
  const host = state.host === null ? "the host" : state.seats[state.host].name;
  setText(start, isHost(state) ? "Start game" : `Waiting for ${host} to start`);
  start.setAttribute("aria-disabled", String(!isHost(state)));
  drawWatchers(state);
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {unknown} value
 */
function show(control, value) {
  const json = JSON.stringify(value);
  if (control instanceof HTMLSelectElement) {
    const isListed = [...control.options].some((option) => option.value === json);
    // Setting it again would close a list that is open, each time that someone arrives.
    if (control.value !== (isListed ? json : "")) control.value = isListed ? json : "";
    control.classList.toggle("chosen", isListed);
  } else if (control.type === "checkbox") control.checked = value === true;
  else if (control.type === "radio") control.checked = control.value === json;
  else if (!control.dataset.typing) control.value = json;
}

/** @param {State} state */
function drawWatchers(state) {
  const standing = state.watchers.filter((watcher) => watcher.wants_seat);
  const size = Math.min(LARGEST_TABLE, state.seats.length + standing.length);
  const names = listed(standing.map((watcher) => watcher.name));
  find("#standing").hidden = standing.length === 0;
  setText(
    find("#standing p"),
    `The table is full, so ${names} ${standing.length > 1 ? "are" : "is"} watching.`,
  );
  bigger.hidden = !isHost(state) || size === state.seats.length;
  bigger.dataset.size = String(size);
  setText(bigger, `Make room for ${size}`);
}

/** @param {State} state */
function startWithRobots(state) {
  wantsRobotsNow = false;
  history.replaceState(null, "", location.pathname);
  if (state.phase === "lobby" && isHost(state)) socket.send({ type: "start" });
}

/**
 * @param {Element} source
 * @param {object} change
 */
function configure(source, change) {
  changed = source;
  refusal.hidden = true;
  if (!socket.send({ type: "configure", ...change })) redraw();
}

/**
 * Shows the server's reason beside the control, which the next drawing puts back.
 * @param {string} reason
 */
export function refuseChoice(reason) {
  (changed?.closest(".question, .notice") ?? form).after(refusal);
  refusal.textContent = reason;
  refusal.hidden = false;
  refusal.scrollIntoView({ block: "nearest" });
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "number") target.dataset.typing = "yes";
});
form.addEventListener("change", (event) => {
  const control = /** @type {HTMLInputElement} */ (event.target);
  const { name, type } = control;
  delete control.dataset.typing;
  const value =
    type === "checkbox"
      ? control.checked
      : type === "number"
        ? Number(control.value)
        : JSON.parse(control.value);
  configure(control, name === "preset" ? { preset: value } : { options: { [name]: value } });
});
form.addEventListener("submit", (event) => event.preventDefault());
bigger.addEventListener("click", () =>
  configure(bigger, { options: { players: Number(bigger.dataset.size) } }),
);
start.addEventListener("click", () => {
  if (start.getAttribute("aria-disabled") !== "true") socket.send({ type: "start" });
});
