/** The plays in words: on the felt, under Scores & log, and spoken by screen readers. */

/** @import {State} from "../types.js" */
import { el, find, findAll } from "../../common/dom.js";
import { setText } from "../draw.js";
import { headline, narrate } from "../words.js";

const LONGEST_LOG = 300;
const LONGEST_SPOKEN = 8;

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
  for (const log of findAll(".play-log")) {
    if (state.phase === "lobby") log.replaceChildren();
    for (const line of lines) log.prepend(el("li", {}, line));
    while (log.children.length > Number(log.dataset.lines ?? LONGEST_LOG)) log.lastElementChild?.remove();
  }
  // A line from before a gap in the connection would describe a pile that has gone.
  if (lines.length || state.move !== before?.move) setText(find("#last-play"), lines.join(". "));
}
