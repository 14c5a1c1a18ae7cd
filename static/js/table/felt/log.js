/** The plays in words: on the felt, under Scores & log, and spoken by screen readers. */

/** @import {State} from "../types.js" */
import { el, find, findAll } from "../../common/dom.js";
import { setText } from "../draw.js";
import { headline, narrate } from "../words.js";

const LONGEST_LOG = 300;
const LONGEST_SPOKEN = 8;
const STORED = `swipe.log.${document.body.dataset.code}`;

/** @typedef {{game: State["game"] | null, lines: string[]}} Log */

/** This game's plays, earliest first. The tab keeps them through a reload. */
let kept = recall();

/** @returns {Log} */
function recall() {
  try {
    const log = JSON.parse(sessionStorage.getItem(STORED) ?? "{}");
    if (Array.isArray(log.lines)) return log;
  } catch {
    // Without storage the log starts afresh.
  }
  return { game: null, lines: [] };
}

/** @param {Log} log */
function keep(log) {
  kept = log;
  try {
    sessionStorage.setItem(STORED, JSON.stringify(log));
  } catch {
    // Without storage the log lasts as long as the page.
  }
}

/** @param {string} line */
export function speak(line) {
  const spoken = find("#spoken");
  spoken.append(el("p", {}, line));
  if (spoken.children.length > LONGEST_SPOKEN) spoken.children[0].remove();
}

/**
 * @param {State} state
 * @param {State | null} before
 */
export function logEvents(state, before) {
  const lines = narrate(state);
  if (state.phase === "game_over" && before?.phase !== "game_over") lines.push(headline(state));
  for (const line of lines) speak(line);
  const earlier = state.phase !== "lobby" && state.game === kept.game ? kept.lines : [];
  // Each reload of a finished game announces the winner again.
  const fresh = before ? lines : lines.filter((line) => line !== earlier.at(-1));
  keep({ game: state.game, lines: [...earlier, ...fresh].slice(-LONGEST_LOG) });
  for (const log of findAll(".play-log")) {
    if (earlier.length === 0) log.replaceChildren();
    for (const line of before ? fresh : kept.lines) log.prepend(el("li", {}, line));
    while (log.children.length > Number(log.dataset.lines ?? LONGEST_LOG)) log.lastElementChild?.remove();
  }
  // A line from before a gap in the connection would describe a pile that has gone.
  if (lines.length || state.move !== before?.move) setText(find("#last-play"), lines.join(". "));
}
