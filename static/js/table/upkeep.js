/** Keeps the screen awake during a game, and the page as new as the server. */

/** @import {State} from "./types.js" */
import { findAll } from "../common/dom.js";
import { FAREWELLS, socket } from "./socket.js";
import { isUnderWay, ui } from "./ui.js";

const RELOADED = "swipe.reloadedFor";
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

/** @param {boolean} wanted */
function stayAwake(wanted) {
  if (wanted && !document.hidden) {
    // It is refused on plain HTTP and on a low battery, and the game goes on without.
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
    return;
  }
  wakeLock?.then((lock) => lock?.release());
  wakeLock = null;
}

/** @param {State} state */
function reloadIfOld(state) {
  if (state.build === document.body.dataset.build || isBusy(state)) return;
  try {
    // During an upgrade an old process may serve the page again, so each build gets one try.
    const tried = sessionStorage.getItem(RELOADED) ?? "";
    if (tried.includes(state.build)) return;
    sessionStorage.setItem(RELOADED, `${tried} ${state.build}`);
    location.reload();
  } catch {
    // Without storage a loop could not be ruled out.
  }
}

/** @param {State} state */
function isBusy(state) {
  const fields = /** @type {HTMLInputElement[]} */ (
    findAll("textarea, input:not([type=radio], [type=checkbox], [type=range], [type=number], [type=hidden])")
  );
  const isTyping = fields.some(
    (field) => field === document.activeElement || field.value !== field.defaultValue,
  );
  const isOnTurn = state.you !== null && state.turn === state.you;
  return isOnTurn || isTyping || ui.pick.rank !== null || document.querySelector("dialog[open]") !== null;
}

socket.on("drawn", (state) => {
  stayAwake(isUnderWay(state));
  reloadIfOld(state);
});
for (const type of FAREWELLS) socket.on(type, () => stayAwake(false));
// A browser takes the lock away from a hidden page.
document.addEventListener("visibilitychange", () => {
  stayAwake(socket.connected && socket.state !== null && isUnderWay(socket.state));
});
