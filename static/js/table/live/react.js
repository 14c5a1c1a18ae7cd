/** The six reaction buttons. Where the screen has no room for them, React lays them over the toolbar. */

/** @import {Reacted} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { delegate, find } from "../../common/dom.js";
import { closeOnEscape } from "../../common/escape.js";
import { pref, setPref } from "../../common/prefs.js";

/** @type {PartMaker} */
export function react(table) {
  const { root, signal } = table;
  const [opener, tray] = ["#react-button", ".reaction-tray"].map((name) => find(name, root));
  /** @type {HTMLInputElement} */
  const wanted = find("[name=reactions]", root);

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    if (isOpen === tray.classList.contains("open")) return;
    const hadFocus = tray.contains(document.activeElement);
    tray.classList.toggle("open", isOpen);
    opener.setAttribute("aria-expanded", String(isOpen));
    if (isOpen) find("button", tray).focus();
    else if (hadFocus) opener.focus();
  }

  function offer() {
    opener.hidden = tray.hidden = !wanted.checked;
  }

  wanted.checked = pref("reactions", true);
  wanted.addEventListener("change", () => {
    setPref("reactions", wanted.checked);
    offer();
  });
  offer();

  opener.addEventListener("click", () => setOpen(true));
  find(".close-tray", tray).addEventListener("click", () => setOpen(false));
  closeOnEscape(
    () => tray.classList.contains("open"),
    () => setOpen(false),
    signal,
  );
  // The tray covers the menu and the chat's dot, so it closes at the next press elsewhere.
  addEventListener(
    "pointerdown",
    ({ target }) => tray.contains(/** @type {Node} */ (target)) || setOpen(false),
    {
      signal,
    },
  );
  delegate(
    "click",
    "[data-reaction]",
    ({ dataset }) =>
      table.send({ type: "react", reaction: /** @type {Reacted["reaction"]} */ (dataset.reaction) }),
    tray,
  );
  return {};
}
