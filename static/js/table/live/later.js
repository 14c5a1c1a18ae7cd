/** The rest of a player's page, loaded after the first cards. Rarely used parts load only on demand. */

/** @import {Live} from "./feed.js" */
import { delegate, find, findAll } from "../../common/dom.js";
import { pref } from "../../common/prefs.js";
import { keptTable } from "../../families/at-table.js";
import { keep } from "../../families/keep.js";
import { learning } from "../../learning/at-table.js";
import { guardChanges, setHidden } from "../draw.js";
import { effects } from "../effects/effects.js";
import { isAloneWithRobots } from "../status.js";
import { turnAlerts } from "./alerts.js";
import { asPlayer } from "./as-player.js";
import { breaks } from "./breaks.js";
import { faces } from "./faces.js";
import { onDemand } from "./on-demand.js";
import { react } from "./react.js";
import { upkeep } from "./upkeep.js";

const DEVICES = ".call-toggle[data-device]";

/** @param {Live} live */
export function start(live) {
  const { surface, connection, table } = live;
  const bringCall = awaitCall(live);
  const bringChat = onDemand(live, {
    buttons: "#chat-button",
    load: () => import("../../chat/chat.js"),
    start: ({ startChat }) => startChat(connection),
  });
  connection.whenHeld("chat", bringChat);
  onDemand(live, {
    buttons: "[data-open=people]",
    load: () => Promise.all([import("./people.js"), import("./move-link.js")]),
    start: ([{ people }, { moveLink }]) => table.add(people, moveLink(connection)),
  });
  const bringVoice = onDemand(live, {
    load: () => import("./aloud.js"),
    start: ({ aloud }) => table.add(aloud),
  });
  if (pref("aloud", false)) bringVoice();
  onDemand(live, {
    buttons: "[data-open=settings]",
    load: () => Promise.all([import("./settings.js"), bringCall(), bringVoice()]),
    start: ([{ settings }]) => table.add(settings),
  });
  const bringSharing = onDemand(live, {
    load: () => Promise.all([import("./share-result.js"), import("../../families/next-week.js")]),
    start: ([{ shareResult }, { nextWeek }]) => table.add(shareResult, nextWeek),
  });
  const sharing = () => ({ shown: () => connection.state?.winners?.length && bringSharing() });

  table.add(effects, turnAlerts, upkeep(connection), faces, react, learning, keptTable, sharing);
  table.add(asPlayer(connection), breaks, keep(connection));
  awaitCompany(live);
  awaitSecondPlayer(live);
  document.addEventListener("avatar-saved", () => connection.refresh());
  for (const button of findAll("[data-late]", surface)) button.removeAttribute("disabled");
}

/**
 * Loads the call when it is needed: when a watcher needs a tile, or when this player or, by a signal, someone
 * else shares something.
 * @param {Live} live
 */
function awaitCall(live) {
  const { surface, connection } = live;
  let hasStarted = false;
  const bring = onDemand(live, {
    buttons: DEVICES,
    load: () => import("../../call/call.js"),
    start({ startCall }) {
      hasStarted = true;
      startCall(live);
    },
  });
  function offerDevices() {
    const { state } = connection;
    if (hasStarted || !state) return;
    const isAlone = isAloneWithRobots(state);
    for (const button of findAll(DEVICES, surface)) setHidden(button, isAlone);
    guardChanges(find(".call-controls", surface), isAlone);
    if (state.watchers.some((watcher) => watcher.wants_seat)) bring();
  }
  connection.on("state", offerDevices);
  connection.whenHeld("signal", bring);
  // An enlarged tile has We can't hear you.
  delegate("click", ".enlarge", () => connection.connected && bring(), surface);
  if (["camera-on", "microphone-on", "sameRoom"].some((name) => pref(name, false))) bring();
  else offerDevices();
  return bring;
}

/**
 * Seats a second player on this page: one who was here before a reload, or who has just been added.
 * @param {Live} live
 */
function awaitSecondPlayer(live) {
  let add = (/** @type {string} */ _player) => {};
  const bring = onDemand(live, {
    load: () => import("./couple.js"),
    start({ startCouple }) {
      add = startCouple(live);
    },
  });
  const seat = async (/** @type {string} */ player) => (await bring()) && add(player);
  document.addEventListener("player-added", (event) =>
    seat(/** @type {CustomEvent} */ (event).detail.player),
  );
  if (document.body.dataset.beside) seat(document.body.dataset.beside);
}

/**
 * Alone with robots, there is nobody to come and go.
 * @param {Live} live
 */
function awaitCompany(live) {
  const bring = onDemand(live, {
    load: () => import("./goings.js"),
    start: ({ tellGoings }) => tellGoings(live.connection),
  });
  const isOther = (/** @type {{peer: string | null}} */ { peer }) =>
    peer && peer !== live.connection.state?.peer;
  live.table.add(() => ({
    shown: ({ seats, watchers }) => [...seats, ...watchers].some(isOther) && bring(),
  }));
}
