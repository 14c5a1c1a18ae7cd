/** The plays in words: on the felt, under Scores & log, and spoken by screen readers. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { afterPaint, el, find, findAll } from "../../common/dom.js";
import { keyed, rebuild } from "../draw.js";
import { dealLine, headline, narrate, narrateLogged } from "../sentences.js";

const MOST_FROM_EARLIER_ROUNDS = 300;
const LONGEST_SPOKEN = 8;
/** A browser hands a screen reader its changes in batches, in no order. Lines closer than this go as one. */
const APART_MS = 400;

/** @typedef {{game: number | null, lines: string[], names?: string[]}} Log A game's plays, earliest first. */

/**
 * A line's pieces, with its names marked so that a page translator leaves them alone.
 * @type {(line: string, names: Iterable<string>) => (Node | string)[]}
 */
function withNames(line, names) {
  const found = [...names].filter((name) => name && line.includes(name)).sort((a, b) => b.length - a.length);
  if (!found.length) return [line];
  const any = found.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pieces = line.split(new RegExp(`(^|[\\s¡])(${any})(?![a-zà-ÿ])`));
  return pieces.map((piece, at) => (at % 3 === 2 ? el("span", { translate: "no" }, piece) : piece));
}

/** @param {string} line */
const withFullStop = (line) => line.replace(/[^.!?…]$/, "$&.");

/** @type {WeakMap<Table, string[]>} */
const unsaid = new WeakMap();

/** @type {(table: Table, line: string) => void} */
export function speak(table, line) {
  if (!unsaid.has(table)) {
    unsaid.set(table, []);
    afterPaint(() => sayUnsaid(table));
  }
  unsaid.get(table)?.push(line);
}

/** @param {Table} table */
function sayUnsaid(table) {
  const lines = unsaid.get(table)?.splice(0);
  if (!lines?.length) return void unsaid.delete(table);
  const text = lines.map(withFullStop).join(" ");
  const spoken = find(".spoken", table.root);
  spoken.append(el("p", {}, ...withNames(text, table.state?.seats.map(({ name }) => name) ?? [])));
  if (spoken.children.length > LONGEST_SPOKEN) spoken.children[0].remove();
  setTimeout(sayUnsaid, APART_MS, table);
}

/**
 * The server has this round's plays. Those of earlier rounds are what this tab saw.
 * @type {PartMaker}
 */
export function log(table) {
  const lists = findAll(".play-log", table.root);
  const lastPlay = find(".last-play", table.root);
  /** @type {string[]} */
  let earlier = [];
  /** @type {string[]} */
  let thisRound = [];
  let latest = "";
  /** @type {Set<string>} Everyone whom a line may name, including those who have left. */
  const names = new Set();

  function draw() {
    rebuild(lastPlay, latest, () => withNames(latest, names));
    for (const list of lists) {
      if (list.dataset.lines === undefined && !list.closest("dialog[open]")) continue;
      const lines = [...earlier, ...thisRound].map((line, at) => ({ line, key: `${at} ${line}` }));
      const shown = lines.slice(-Number(list.dataset.lines ?? lines.length)).reverse();
      keyed(
        list,
        shown,
        ({ key }) => key,
        ({ line }) => el("li", {}, ...withNames(line, names)),
      );
    }
  }

  /** @type {(state: State, before: State | null, cut: string[]) => void} */
  function beginRound(state, before, cut) {
    const [{ storage }, key] = [table.options, `swipe.log.${state.code}`];
    /** @type {Log} */
    const seen = before ? { game: before.game, lines: [...earlier, ...thisRound] } : recall(storage, key);
    for (const name of seen.names ?? []) names.add(name);
    const lines = seen.game === state.game && !cut.length ? seen.lines : cut;
    const dealt = lines.lastIndexOf(dealLine(table.words, state));
    earlier = lines.slice(0, dealt < 0 ? undefined : dealt).slice(-MOST_FROM_EARLIER_ROUNDS);
    thisRound = [];
    keep(storage, key, {
      game: state.game,
      lines: earlier,
      names: [...names].slice(-MOST_FROM_EARLIER_ROUNDS),
    });
  }

  return {
    receive(state, before) {
      for (const { name } of [...state.seats, ...state.watchers, ...state.played_by]) names.add(name);
      const lines = narrate(table.words, state);
      const cut = state.events[0]?.type === "cut" ? lines.slice(0, 1) : [];
      if (state.game !== before?.game || state.round !== before.round) beginRound(state, before, cut);
      if (needsHeadline(state) && state.phase !== before?.phase) lines.push(headline(table.words, state));
      thisRound.push(...lines.slice(cut.length));
      for (const line of lines) speak(table, line);
      // After a gap in the connection the last line is cleared, since it would describe an old pile.
      if (lines.length || state.move !== before?.move)
        latest = [...lines.slice(0, -1).map(withFullStop), ...lines.slice(-1)].join(" ");
    },
    draw,
    hear(frame) {
      const { state, words } = table;
      if (frame.type !== "log" || !state?.round) return;
      for (const { name } of frame.moves) names.add(name);
      const plays = frame.moves.map((move) => narrateLogged(words, state, move));
      thisRound = [dealLine(words, state), ...plays];
      if (needsHeadline(state)) thisRound.push(headline(words, state));
      if (frame.moves.at(-1)?.move === state.move) latest = plays.at(-1) ?? "";
      draw();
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
    // Without storage, the log lasts only as long as the page.
  }
}

/**
 * Whether the log needs the result's headline. Going out already has a line, with its move.
 * @param {State} state
 */
function needsHeadline(state) {
  return state.phase === "game_over" || state.result?.out === null;
}
