/** Keeps the screen awake during a game, and the page as new as the server. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
/** @import {Connection} from "./connection.js" */
import { afterPaint, findAll } from "../../common/dom.js";
import { isUnderWay } from "../status.js";
import { FAREWELLS } from "./connection.js";

const RELOADED = "swipe.reloadedFor";

/** @type {(connection: Connection) => PartMaker} */
export const upkeep = (connection) => (table) => {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let wakeLock = null;

  /** Asks for a wake lock. Safari needs a tap first, and plain HTTP or a low battery refuses it. */
  function request() {
    const forget = () => {
      if (wakeLock === asked) wakeLock = null;
      return null;
    };
    /** @type {Promise<WakeLockSentinel | null> | null} */
    const asked =
      navigator.wakeLock?.request("screen").then((lock) => {
        lock?.addEventListener("release", forget);
        return lock;
      }, forget) ?? null;
    return asked;
  }

  function stayAwake() {
    if (connection.connected && table.state && isUnderWay(table.state) && !document.hidden) {
      wakeLock ??= request();
      return;
    }
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }

  for (const type of FAREWELLS) connection.on(type, stayAwake);
  // A browser takes the lock away from a hidden page.
  document.addEventListener("visibilitychange", stayAwake);
  for (const type of ["click", "touchend"]) document.addEventListener(type, () => afterPaint(stayAwake));
  return {
    shown(state) {
      afterPaint(stayAwake);
      if (state.build !== document.body.dataset.build && !isBusy(table, state)) reloadOnceFor(state.build);
    },
  };
};

/**
 * Each build gets one try, so that a stale copy of the page cannot reload for ever.
 * @param {string} build
 */
function reloadOnceFor(build) {
  try {
    const tried = sessionStorage.getItem(RELOADED) ?? "";
    if (tried.includes(build)) return;
    sessionStorage.setItem(RELOADED, `${tried} ${build}`);
    location.reload();
  } catch {
    // Without storage the page could reload for ever, so it does not reload at all.
  }
}

/** @type {(table: Table, state: State) => boolean} */
function isBusy({ pick }, state) {
  const fields = /** @type {HTMLInputElement[]} */ (
    findAll(
      "textarea, input:not([readonly], [type=radio], [type=checkbox], [type=range], [type=number], [type=hidden])",
    )
  );
  const isTyping = fields.some(
    (field) => field === document.activeElement || field.value !== field.defaultValue,
  );
  // A reload would count as the player coming back, and take the seat back from the robot.
  const isLent = state.you !== null && state.seats[state.you].lent;
  return (
    state.legal !== null ||
    isLent ||
    isTyping ||
    pick.rank !== null ||
    document.querySelector("dialog[open]") !== null
  );
}
