/**
 * The six reaction buttons, which are put away while only robots would see them. Where the screen has no room
 * for them, React lays them over the toolbar.
 */

/** @import {Reacted} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { delegate, find } from "../../common/dom.js";
import { closeOnEscape } from "../../common/escape.js";
import { look, pref, setPref } from "../../common/prefs.js";
import { guard } from "../../common/presses.js";
import { setHidden } from "../draw.js";

/** The least felt, in pixels, that holds eight seats, a full hand and the buttons too. */
const ROOM = { upright: { width: 320, height: 580 }, sideways: { width: 770, height: 350 } };

/** @type {PartMaker} */
export function react(table) {
  const { root, signal } = table;
  const [opener, tray, felt] = ["#react-button", ".reaction-tray", ".felt"].map((name) => find(name, root));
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

  let room = { width: 0, height: 0 };
  const observer = new ResizeObserver(([{ target }]) => {
    room = { width: target.clientWidth, height: target.clientHeight };
    offer();
  });
  observer.observe(felt);
  signal.addEventListener("abort", () => observer.disconnect());

  function offer() {
    const hasCompany = root.classList.contains("company");
    const isSeen = hasCompany || table.view === "lobby" || Boolean(table.state?.watchers.length);
    const isOffered = wanted.checked && isSeen;
    if (isOffered && tray.hidden) guard(tray, opener);
    for (const part of [opener, tray]) setHidden(part, !isOffered);
    const least = room.width > room.height ? ROOM.sideways : ROOM.upright;
    // The results scroll, so they can spare the row even under a banner.
    const fits =
      room.width >= least.width && room.height >= least.height * (table.view === "play" ? 1 : 0.85);
    const isOut = isOffered && fits && hasCompany && table.view !== "lobby" && !look.large;
    if (isOut === root.classList.contains("reactions-out")) return;
    setOpen(false);
    root.classList.toggle("reactions-out", isOut);
    guard(tray, opener);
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
  return { draw: offer };
}
