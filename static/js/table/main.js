/** A player's page. */

/** @import {State} from "./types.js" */
import { find } from "../common/dom.js";
import { toast } from "../common/toast.js";
import { showTable } from "./felt/felt.js";
import { drawLobby, refuseChoice } from "./lobby/lobby.js";
import { drawAction } from "./player/action.js";
import { alertTurn } from "./player/alerts.js";
import { drawHand } from "./player/hand.js";
import { drawHint } from "./player/hints.js";
import { drawPeople } from "./player/people.js";
import { keepPick } from "./player/pick.js";
import { drawPointer } from "./player/pointers.js";
import { drawToolbar } from "./player/toolbar.js";
import { socket } from "./socket.js";
import { redraw, ui, viewOf } from "./ui.js";
import "./lobby/share.js";
import "./player/settings.js";
import "./screens.js";
import "./upkeep.js";

const FIRST_IN_VIEW = { lobby: "#lobby-heading", play: "#action", results: "#results-heading" };
/** Video and chat deal with their own errors. */
const NOT_OURS = ["signal", "ice", "chat"];
let shownView = "";

/**
 * A new view hides the button that led to it, which would leave a keyboard nowhere.
 * @param {State} state
 */
function keepFocus(state) {
  const view = viewOf(state);
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const isLost = focused === document.body || (focused?.closest("#felt") && !focused.offsetParent);
  if (view !== shownView && shownView && isLost) find(FIRST_IN_VIEW[view]).focus({ preventScroll: true });
  shownView = view;
}

showTable(
  (state) => {
    drawToolbar(state);
    drawLobby(state);
    drawPeople(state);
    drawHint(state);
    drawPointer(state);
    drawHand(state);
    drawAction(state);
    keepFocus(state);
  },
  (state, before) => {
    keepPick(state, before);
    alertTurn(state, before);
  },
);

socket.on("error", ({ code, message, about }) => {
  if (NOT_OURS.includes(about)) return;
  ui.sentMove = null;
  if (code === "bad_options") refuseChoice(message);
  // A stale command is a double click, or lost a race. The table on screen already says what happened.
  else if (code !== "stale") toast(message);
  redraw();
});
