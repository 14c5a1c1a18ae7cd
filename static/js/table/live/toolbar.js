/** The buttons along the top, which fold into a menu on small screens. */

import { ask } from "../../common/ask.js";
/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { keepDialogAt } from "../../common/dialog.js";
import { delegate, el, find, findAll, icon } from "../../common/dom.js";
import { closeOnEscape } from "../../common/escape.js";
import { setPref } from "../../common/prefs.js";
import { listed } from "../../common/words.js";
import { guardChanges, setAttributes, setClasses, setHidden, setText, whenChanged } from "../draw.js";
import { isLastPlayer, isUnderWay } from "../status.js";

const NOT_RULES = ["robot_level", "robot_pace", "cover_after", "hand_size"];
/** Errors about these messages are shown by the code that sent them. */
const ANSWERED_ELSEWHERE = ["signal", "ice", "chat", "move_link", "hint", "keep"];

/** @type {PartMaker} */
export function toolbar(table) {
  const { root } = table;
  const [pause, lastRound, endGame, audience] = ["#pause", "#last-round", "#end-game", ".audience"].map(
    (name) => find(name, root),
  );
  const [scores, tools] = ["[data-open=scores]", ".tools"].map((name) => find(name, root));
  foldMenu(root);
  listen(table);
  return {
    draw(state) {
      const { gettext } = table.words;
      setHidden(pause, !state.may.pause);
      setText(find("span", pause), state.paused_by === null ? gettext("Pause") : gettext("Resume"));
      setHidden(lastRound, !state.may.end_game);
      setText(find("span", lastRound), state.last_round ? gettext("Play on") : gettext("Last round"));
      setHidden(endGame, !state.may.end_game);
      setHidden(scores, state.phase === "lobby");
      guardChanges(find(".for-table", root), [
        state.phase === "lobby",
        state.you === null,
        pause.hidden,
        lastRound.hidden,
      ]);
      guardChanges(find(".ways-out", root), endGame.hidden);
      guardChanges(pause, state.paused_by === null);
      guardChanges(lastRound, state.last_round);
      whenChanged(audience, state.watchers, () => drawAudience(table, audience, state));
      setClasses(root, { watched: !audience.hidden });
      whenChanged(tools, [state.preset, state.options], () => pointLinks(root, state));
    },
    hear(frame) {
      if (frame.type !== "error" || ANSWERED_ELSEWHERE.includes(frame.about ?? "")) return;
      // A stale command is a double click, or lost a race. The table on screen already says what happened.
      if (frame.code !== "stale" && frame.code !== "bad_options") table.options.refuse?.(frame.message);
    },
  };
}

/**
 * Draws the button that counts watchers and TVs.
 * @type {(table: Table, button: HTMLElement, state: State) => void}
 */
function drawAudience({ words }, button, { watchers, peer }) {
  const others = watchers.filter((watcher) => watcher.peer !== peer);
  const isTv = others.length === 1 && !others[0].wants_seat;
  const label = isTv
    ? words.gettext("TV on")
    : words.ngettext("%(count)s watching", "%(count)s watching", others.length);
  button.hidden = others.length === 0;
  if (button.hidden) return;
  button.title = words.gettext("Watching: %(names)s", { names: listed(others.map(({ name }) => name)) });
  button.setAttribute("aria-label", label);
  button.replaceChildren(icon(isTv ? "tv" : "eye"), el("span", {}, isTv ? label : String(others.length)));
}

/** @type {(root: HTMLElement, state: State) => void} */
function pointLinks(root, { preset, options }) {
  const rules = Object.entries({ preset, ...options })
    .filter(([name]) => !NOT_RULES.includes(name))
    .map(([name, value]) => [name, String(value)]);
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("[data-rules]", root))) {
    link.search = String(new URLSearchParams(rules));
    // The host may change the game while someone is reading its rules.
    if (link.closest(".tools")) keepDialogAt(link.href);
  }
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("[data-in-preset]", root))) {
    link.search = preset === "swipe" ? "" : `?preset=${preset}`;
  }
}

/** @param {HTMLElement} root */
function foldMenu(root) {
  const [button, menu] = ["#menu-button", "#menu"].map((id) => find(id, root));
  const isOpen = () => button.getAttribute("aria-expanded") === "true";
  /** @param {boolean} open */
  function setOpen(open) {
    // The button that had the focus is about to vanish, and a dialog must have somewhere to give it back to.
    if (!open && isOpen() && menu.contains(document.activeElement)) button.focus();
    setAttributes(button, { "aria-expanded": String(open) });
  }
  document.addEventListener(
    "click",
    (event) => setOpen(button.contains(/** @type {Node} */ (event.target)) && !isOpen()),
    { capture: true },
  );
  closeOnEscape(isOpen, () => setOpen(false));
  // A tap on a card fires no click event, so the menu also closes on touchend.
  find(".felt", root).addEventListener("touchend", () => isOpen() && setOpen(false));
}

/** @param {Table} table */
function listen(table) {
  const {
    root,
    words: { gettext },
  } = table;
  delegate(
    "click",
    "[data-open]",
    (button) => {
      /** @type {HTMLDialogElement} */ (find(`#${button.dataset.open}`, root)).showModal();
      table.redraw();
    },
    root,
  );

  /** @type {HTMLInputElement} */
  const hints = find("#hints", root);
  hints.checked = table.settings.hints;
  hints.addEventListener("change", () => {
    table.settings.hints = hints.checked;
    setPref("hints", hints.checked);
    table.redrawPick();
  });

  find("#pause", root).addEventListener("click", () =>
    table.send({ type: "pause", on: table.state?.paused_by === null }),
  );

  find("#last-round", root).addEventListener("click", () => {
    const { state } = table;
    if (state) table.send({ type: "last_round", game: state.game, on: !state.last_round });
  });

  find("#end-game", root).addEventListener("click", async () => {
    const game = table.state?.game ?? 0;
    const consequence = gettext("Only finished rounds count, and whoever has the fewest points wins.");
    if (await ask(gettext("End the game for everyone?"), consequence, gettext("End game")))
      table.send({ type: "end_game", game });
  });

  find("#leave", root).addEventListener("click", async () => {
    const { state } = table;
    if (state && state.you !== null && isUnderWay(state)) {
      const consequence = isLastPlayer(state)
        ? gettext(
            "You are the last player, so this game will be lost. To carry on later, just close the page instead.",
          )
        : gettext("A robot takes your seat, cards and score.");
      if (!(await ask(gettext("Leave the table?"), consequence, gettext("Leave")))) return;
    }
    table.send({ type: "leave" });
  });
}
