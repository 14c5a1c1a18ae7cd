/** Connects a live table to the lesson and Look back, whose own scripts load only when they are opened. */

/** @import {PartMaker} from "../table/mount.js" */
import { find, findAll } from "../common/dom.js";
import { toast } from "../common/toast.js";
import { setAttributes, setHidden } from "../table/draw.js";
import { playerOf } from "../table/sentences.js";
import { isMyTurn } from "../table/status.js";

const CALL_SECONDS = 3600;

/** @type {PartMaker} */
export function learning(table) {
  const { root, signal } = table;
  const links = findAll(".look-back-link", root);
  /** @type {HTMLDialogElement} */
  const dialog = find("#dialog");
  /** @type {HTMLInputElement} */
  const hints = find("#hints", root);
  let dismiss = () => {};

  /**
   * Calls the player back to the live game, which goes on beneath the lesson or Look back.
   * @param {string} text
   */
  function callBack(text) {
    dismiss();
    const action = { label: table.words.gettext("Go to the table"), run: () => dialog.close() };
    dismiss = toast(text, { action, seconds: CALL_SECONDS });
  }

  for (const link of links) link.addEventListener("click", () => link.closest("dialog")?.close());
  dialog.addEventListener("close", () => dismiss(), { signal });
  document.addEventListener(
    "hints-chosen",
    (event) => {
      hints.checked = /** @type {CustomEvent<boolean>} */ (event).detail;
      hints.dispatchEvent(new Event("change"));
    },
    { signal },
  );

  return {
    draw(state) {
      const { you, sheet, game_id } = state;
      const hasPlayed =
        you !== null && sheet.length > 0 && playerOf(table.words, state, you).peer === state.peer;
      for (const link of links) {
        setHidden(link, !hasPlayed);
        setAttributes(link, { href: hasPlayed ? `/games/${game_id}/rounds/${sheet.length}/` : null });
      }
    },
    shown(state, before) {
      if (!before || !dialog.matches("[open].staged")) return;
      const { gettext } = table.words;
      if (isMyTurn(state) && !isMyTurn(before)) callBack(gettext("It is your turn at the table."));
      else if (state.phase === "playing" && before.phase !== "playing")
        callBack(gettext("The cards are dealt."));
      else if (isMyTurn(before) && !isMyTurn(state)) dismiss();
    },
  };
}
