/** Keep this table. A guest makes an account on the way, which reloads the page, and is brought back here. */

/** @import {Connection} from "../table/live/connection.js" */
/** @import {PartMaker} from "../table/mount.js" */
import { delegate, find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { guard } from "../common/presses.js";
import { guardChanges, setHidden } from "../table/draw.js";

const LONGEST_DETOUR_MS = 30 * 60 * 1000;

/** @type {(connection: Connection) => PartMaker} */
export const keep = (connection) => (table) => {
  const { root } = table;
  /** @type {HTMLDialogElement} */
  const dialog = find("#keep", root);
  // A guest's dialog has no box for the name.
  const name = dialog.querySelector("input");
  const [inLobby, atEnd] = [".lobby .keep-button", ".next .keep-button"].map((each) => find(each, root));
  const { code = "" } = document.body.dataset;
  const detour = pref("keeping", { code: "", until: 0 });
  let isBack = Boolean(name) && detour.code === code && Date.now() < detour.until;

  delegate(
    "click",
    "#keep a",
    () => {
      setPref("keeping", { code, until: Date.now() + LONGEST_DETOUR_MS });
      dialog.close();
    },
    root,
  );
  find("form", dialog).addEventListener("submit", (event) => {
    event.preventDefault();
    find(".error", dialog).textContent = "";
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    table.send({ type: "keep", name: name?.value ?? "", zone: timeZone });
  });

  return {
    draw({ seats, winners }) {
      // A result that is still being read has the permissions of its own moment.
      const may = connection.state?.may;
      const isOffered = Boolean(name ? may?.keep : may?.keep_with_account);
      const people = seats.filter(({ kind }) => kind === "person");
      setHidden(inLobby, !isOffered);
      setHidden(atEnd, !(isOffered && winners?.length && people.length > 1));
      guardChanges(find(".next.in-results", root), atEnd.hidden);
      if (isBack && isOffered) {
        isBack = false;
        setPref("keeping", null);
        dialog.showModal();
        name?.focus();
        guard(dialog);
      }
    },
    shown(state) {
      if (state.kept === null || !dialog.open) return;
      dialog.close();
      if (name) name.value = "";
      find(".to-our-table", root).click();
    },
    hear(frame) {
      if (frame.type === "error" && frame.about === "keep")
        find(".error", dialog).textContent = frame.message;
    },
  };
};
