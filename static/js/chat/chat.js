/** The chat panel: its lines, the unread dot, and keeping clear of a phone's keyboard. */

/** @import {ChatLine} from "../table/frames.js" */
/** @import {Connection} from "../table/live/connection.js" */
import { el, find } from "../common/dom.js";
import { closeOnEscape } from "../common/escape.js";
import { pref, setPref } from "../common/prefs.js";
import { gettext, ngettext } from "../common/words.js";
import { startComposing } from "./compose.js";

const LINES_SHOWN = 300;
const MARKS_KEPT = 20;
const HISTORY_MS = 150;
const SPOKEN_MS = 10_000;

/** @param {Connection} connection */
export function startChat(connection) {
  const button = find("#chat-button");
  const dot = find(".chat-dot");
  const panel = find("#chat");
  const scroller = find(".chat-scroll");
  const list = find(".chat-lines");
  const input = find("textarea", panel);
  /** @type {ChatLine[]} */
  const lines = [];
  let sitting = connection.state?.sitting;
  let following = true;
  let dotTimer = 0;

  /**
   * Includes the peer, since ids start again when a code is used for a new table.
   * @param {ChatLine} line
   */
  const keyOf = ({ id, peer }) => `${peer}.${id}`;
  /** @param {ChatLine} line */
  const isOwn = ({ peer }) => peer === connection.state?.peer;
  /** The last line read at each recent table. */
  const readMarks = () => [pref("chat-read", /** @type {string[]} */ ([]))].flat();

  startComposing(connection);
  connection.on("chat", add);
  connection.on("state", (state) => {
    if (state.sitting === sitting) return;
    [sitting, lines.length] = [state.sitting, 0];
    list.replaceChildren();
    drawDot();
  });
  button.addEventListener("click", () => setOpen(Boolean(panel.hidden)));
  find(".chat-close").addEventListener("click", () => setOpen(false));
  closeOnEscape(
    () => !panel.hidden,
    () => setOpen(false),
  );
  scroller.addEventListener("scroll", () => {
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    drawDot();
  });
  new ResizeObserver(follow).observe(scroller);
  document.addEventListener("visibilitychange", drawDot);
  visualViewport?.addEventListener("resize", fit);
  visualViewport?.addEventListener("scroll", fit);

  /** @param {ChatLine} line */
  function add(line) {
    // Each new socket is sent the recent lines again.
    if (lines.some(({ id, text }) => id === line.id && text === line.text)) return;
    const own = isOwn(line);
    const name = own ? gettext("You") : line.name;
    const sameWriter = lines.at(-1)?.peer === line.peer;
    lines.push(line);
    list.append(
      el(
        "li",
        { class: own ? "own" : null },
        el("b", { class: sameWriter || own ? "visually-hidden" : null, dir: "auto", translate: "no" }, name),
        el("p", { dir: "auto" }, line.text),
      ),
    );
    if (lines.length > LINES_SHOWN) {
      lines.shift();
      list.firstElementChild?.remove();
    }
    following ||= own;
    follow();
    if (!line.earlier && !own) speak(gettext("%(name)s says: %(text)s", { name, text: line.text }));
    // Earlier lines arrive one by one, so the unread dot waits until the last one read may have come.
    clearTimeout(dotTimer);
    if (line.earlier) dotTimer = setTimeout(drawDot, HISTORY_MS);
    else drawDot();
  }

  /** @param {string} text */
  function speak(text) {
    const spoken = find("#chat-spoken").appendChild(el("p", {}, text));
    setTimeout(() => spoken.remove(), SPOKEN_MS);
  }

  function follow() {
    if (following && !panel.hidden) scroller.scrollTop = scroller.scrollHeight;
  }

  function drawDot() {
    const last = lines.at(-1);
    let marks = readMarks();
    if (last && !panel.hidden && !document.hidden && following && !marks.includes(keyOf(last))) {
      const elsewhere = marks.filter((mark) => !lines.some((line) => keyOf(line) === mark));
      marks = [...elsewhere, keyOf(last)].slice(-MARKS_KEPT);
      setPref("chat-read", marks);
    }
    const lastRead = lines.map((line) => marks.includes(keyOf(line))).lastIndexOf(true);
    const unread = lines.slice(lastRead + 1).filter((line) => !isOwn(line)).length;
    dot.hidden = !unread;
    button.setAttribute(
      "aria-label",
      unread ? ngettext("Chat, %(count)s unread", "Chat, %(count)s unread", unread) : gettext("Chat"),
    );
  }

  /** @param {boolean} open */
  function setOpen(open) {
    panel.hidden = !open;
    button.setAttribute("aria-expanded", String(open));
    following = true;
    fit();
    follow();
    drawDot();
    // On a phone the keyboard would cover the lines that the panel was opened to read.
    (!open ? button : matchMedia("(pointer: fine)").matches ? input : panel).focus();
  }

  /** Fits the panel above a phone's keyboard, which covers the page and does not shrink it. */
  function fit() {
    if (panel.hidden || !visualViewport) return;
    const zoomed = visualViewport.scale > 1.01;
    panel.style.setProperty("--visible-top", zoomed ? null : `${visualViewport.offsetTop}px`);
    panel.style.setProperty("--visible-height", zoomed ? null : `${visualViewport.height}px`);
  }
}
