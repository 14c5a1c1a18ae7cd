/** The chat panel: its lines, the unread dot, and keeping clear of a phone's keyboard. */

import { el, find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { socket } from "../table/socket.js";
import { input } from "./compose.js";

/** @typedef {{id: number, name: string, peer: string, text: string, earlier: boolean}} Line */

const LINES_SHOWN = 300;
const MARKS_KEPT = 20;
const HISTORY_MS = 150;
const SPOKEN_MS = 10_000;

const button = find("#chat-button");
const dot = find(".chat-dot");
const panel = find("#chat");
const scroller = find(".chat-scroll");
const list = find(".chat-lines");
/** @type {Line[]} */
const lines = [];
let following = true;
let dotTimer = 0;

/**
 * Ids start again when a code is used for a new table; peers do not.
 * @param {Line} line
 */
const keyOf = ({ id, peer }) => `${peer}.${id}`;
/** @param {Line} line */
const isOwn = ({ peer }) => peer === socket.state?.peer;
/** The last line read at each recent table. */
const readMarks = () => [pref("chat-read", /** @type {string[]} */ ([]))].flat();

socket.on("chat", add);
button.addEventListener("click", () => setOpen(Boolean(panel.hidden)));
find(".chat-close").addEventListener("click", () => setOpen(false));
panel.addEventListener("keydown", (event) => {
  if (event.key === "Escape") setOpen(false);
});
scroller.addEventListener("scroll", () => {
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  drawDot();
});
new ResizeObserver(follow).observe(scroller);
document.addEventListener("visibilitychange", drawDot);
visualViewport?.addEventListener("resize", fit);
visualViewport?.addEventListener("scroll", fit);

/** @param {Line} line */
function add(line) {
  // Each new socket is sent the recent lines again.
  if (lines.some((known) => keyOf(known) === keyOf(line))) return;
  const own = isOwn(line);
  const name = own ? "You" : line.name;
  const sameWriter = lines.at(-1)?.peer === line.peer;
  lines.push(line);
  list.append(
    el(
      "li",
      { class: own ? "own" : null },
      el("b", { class: sameWriter || own ? "visually-hidden" : null, dir: "auto" }, name),
      el("p", { dir: "auto" }, line.text),
    ),
  );
  if (lines.length > LINES_SHOWN) {
    lines.shift();
    list.firstElementChild?.remove();
  }
  following ||= own;
  follow();
  if (!line.earlier && !own) speak(`${name} says: ${line.text}`);
  // Whether an earlier line was read shows only when the last one read has come too.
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
  const lastRead = lines.findLastIndex((line) => marks.includes(keyOf(line)));
  const unread = lines.slice(lastRead + 1).filter((line) => !isOwn(line)).length;
  dot.hidden = !unread;
  button.setAttribute("aria-label", unread ? `Chat, ${unread} unread` : "Chat");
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

/** A phone's keyboard covers the page instead of shrinking it. */
function fit() {
  if (panel.hidden || !visualViewport) return;
  const zoomed = visualViewport.scale > 1.01;
  panel.style.setProperty("--visible-top", zoomed ? null : `${visualViewport.offsetTop}px`);
  panel.style.setProperty("--visible-height", zoomed ? null : `${visualViewport.height}px`);
}
