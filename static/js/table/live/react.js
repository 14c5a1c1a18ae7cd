/**
 * The six reaction buttons, which are put away while only robots would see them. Where the screen has no room
 * for them, React lays them over the toolbar.
 */

/** @import {Reacted} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { delegate, find } from "../../common/dom.js";
import { closeOnEscape } from "../../common/escape.js";
import { setPref } from "../../common/prefs.js";
import { guard } from "../../common/presses.js";
import { setHidden } from "../draw.js";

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

  let wasOut = false;
  function offer() {
    const hasCompany = root.classList.contains("company");
    const isSeen = hasCompany || table.view === "lobby" || Boolean(table.state?.watchers.length);
    const isOffered = wanted.checked && isSeen;
    if (isOffered && tray.hidden) guard(tray, opener);
    for (const part of [opener, tray]) setHidden(part, !isOffered);
    const isOut = root.classList.contains("reactions-out");
    if (isOut === wasOut) return;
    wasOut = isOut;
    setOpen(false);
    guard(tray, opener);
  }

  wanted.checked = table.settings.reactions;
  wanted.addEventListener("change", () => {
    setPref("reactions", wanted.checked);
    table.settings.reactions = wanted.checked;
    table.redraw();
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
  return { draw: offer };
}
