/** The plays in words: on the felt, under Scores & log, and spoken by screen readers. */

/** @import {PartMaker, Table} from "../mount.js" */
import { el, find, findAll } from "../../common/dom.js";
import { setText } from "../draw.js";
import { headline, narrate } from "../sentences.js";

const LONGEST_LOG = 300;
const LONGEST_SPOKEN = 8;

/** @typedef {{game: number | null, lines: string[]}} Log A game's plays, earliest first. */

/** @type {(table: Table, line: string) => void} */
export function speak({ root }, line) {
  const spoken = find(".spoken", root);
  spoken.append(el("p", {}, line));
  if (spoken.children.length > LONGEST_SPOKEN) spoken.children[0].remove();
}

/** @type {PartMaker} */
export function log(table) {
  const lists = findAll(".play-log", table.root);
  const lastPlay = find(".last-play", table.root);
  /** @type {Log | undefined} */
  let kept;
  return {
    shown(state, before) {
      const key = `swipe.log.${state.code}`;
      kept ??= recall(table.options.storage, key);
      const lines = narrate(table.words, state);
      if (state.phase === "game_over" && before?.phase !== "game_over")
        lines.push(headline(table.words, state));
      for (const line of lines) speak(table, line);
      const earlier = state.game === kept.game ? kept.lines : [];
      // Each reload of a finished game announces the winner again.
      const fresh = before ? lines : lines.filter((line) => line !== earlier.at(-1));
      kept = { game: state.game, lines: [...earlier, ...fresh].slice(-LONGEST_LOG) };
      keep(table.options.storage, key, kept);
      for (const list of lists) {
        const most = Number(list.dataset.lines ?? LONGEST_LOG);
        if (earlier.length === 0) list.replaceChildren();
        for (const line of (before ? fresh : kept.lines).slice(-most)) list.prepend(el("li", {}, line));
        while (list.children.length > most) list.lastElementChild?.remove();
      }
      // A line from before a gap in the connection would describe a pile that has gone.
      if (lines.length || state.move !== before?.move) setText(lastPlay, lines.join(". "));
    },
  };
}

/** @type {(storage: Storage | undefined, key: string) => Log} */
function recall(storage, key) {
  try {
    const log = JSON.parse(storage?.getItem(key) ?? "{}");
    if (Array.isArray(log.lines)) return log;
  } catch {
    // The log starts afresh.
  }
  return { game: null, lines: [] };
}

/** @type {(storage: Storage | undefined, key: string, log: Log) => void} */
function keep(storage, key, log) {
  try {
    storage?.setItem(key, JSON.stringify(log));
  } catch {
    // The log lasts as long as the page.
  }
}
