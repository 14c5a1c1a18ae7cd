/** Asks for the strongest robot's choice on each turn, while Hints is ticked. */

/** @import {State} from "../types.js" */
import { find } from "../../common/dom.js";
import { pref, setPref } from "../../common/prefs.js";
import { setText } from "../draw.js";
import { speak } from "../felt/log.js";
import { socket } from "../socket.js";
import { isMyTurn, redraw, ui } from "../ui.js";

const box = /** @type {HTMLInputElement} */ (find("#hints"));
/** @type {number | null} */
let askedFor = null;

/** @param {State} state */
export function currentHint(state) {
  return box.checked && isMyTurn(state) && ui.hint?.move === state.move ? ui.hint : null;
}

/** @param {State} state */
export function drawHint(state) {
  if (!isMyTurn(state)) askedFor = null;
  else if (box.checked && askedFor !== state.move && socket.send({ type: "hint", move: state.move })) {
    askedFor = state.move;
  }
  const reason = currentHint(state)?.reason;
  find("#hint").hidden = !reason;
  setText(find("#hint span"), reason ?? "");
}

box.checked = pref("hints", false);
box.addEventListener("change", () => {
  setPref("hints", box.checked);
  askedFor = null;
  redraw();
});
socket.on("open", () => {
  askedFor = null;
});
socket.on("hint", (hint) => {
  ui.hint = hint;
  redraw();
  if (socket.state && currentHint(socket.state)) speak(`Hint: ${hint.reason}`);
});
