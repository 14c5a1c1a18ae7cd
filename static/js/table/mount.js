/** The table as a component. It is given views, and knows no socket. See docs/developers/browser.md. */

/** @import {Command, ErrorFrame, HintGiven, MoveLinkMade, Reacted, RoundLog, State} from "./frames.js" */
/** @import {Room} from "./layout.js" */
/** @import {Pick} from "./player/pick.js" */
/** @import {Words} from "../common/words.js" */
import { wordsFor } from "../common/words.js";
import { felt } from "./felt/felt.js";
import { layoutOf } from "./layout.js";
import { isEmpty, noPick } from "./player/pick.js";
import { isStopped, prefersReducedMotion } from "./status.js";

const TICK_MS = 500;
const LINGER_MS = 1500;

/**
 * @typedef {HintGiven | ErrorFrame | RoundLog | Reacted | MoveLinkMade} Heard
 *
 * @typedef {{move: number, pick: Pick}} Sent A move that is on its way, and its cards.
 *
 * @typedef {object} Settings
 * @property {boolean} highFirst
 * @property {number} cardScale
 * @property {number} videoScale
 * @property {boolean} hints
 * @property {boolean} reactions
 *
 * @typedef {object} Options
 * @property {(command: Command) => boolean} [send] returns whether the command is on its way
 * @property {(text: string) => unknown} [notify] shows a passing notice
 * @property {(text: string) => unknown} [refuse] says why a press came to nothing
 * @property {Partial<Settings>} [settings]
 * @property {Storage} [storage] keeps the earlier rounds' plays through a reload
 * @property {(state: State) => [heading: string, note: string]} [verdict] for a game that its winner does not sum up
 * @property {boolean} [keys] whether keys pressed outside any control are meant for this table
 *
 * @typedef {object} Table All that one table knows. Its parts share it.
 * @property {HTMLElement} root
 * @property {Options} options
 * @property {AbortSignal} signal ends whatever a part does outside `root`
 * @property {State | null} state
 * @property {Words} words
 * @property {"lobby" | "play" | "results"} view
 * @property {Room} room
 * @property {Settings} settings
 * @property {boolean} connected
 * @property {number | null} enlarged the seat whose face was tapped
 * @property {Pick} pick
 * @property {HintGiven | null} hint
 * @property {Sent | null} sent until the state that answers it has been received
 * @property {(command: Command) => boolean} send
 * @property {(sent: Sent) => void} sendOff starts the picked cards toward the pile, ahead of the answer
 * @property {() => void} takeBack brings them back
 * @property {(text: string) => unknown} notify
 * @property {() => number} elapsed how far the table's clocks have run since the state came, in seconds
 * @property {() => void} redraw
 * @property {() => void} redrawPick after a change to `pick`, `hint` or `sent` alone
 * @property {() => void} redrawLifted only your cards, for a change to `pick` that `redrawPick` will follow
 *
 * @typedef {object} Part
 * @property {(state: State, before: State | null) => void} [receive] once for each state. It writes nothing to the page, so that the layout can still be read for free
 * @property {(state: State) => void} [draw] writes to the page, and reads no layout
 * @property {(state: State) => void} [drawPick]
 * @property {(state: State) => void} [drawLifted]
 * @property {(state: State, before: State | null) => void} [shown] once for each state, after it is drawn
 * @property {(state: State, sent: Sent) => void} [leave] before the cards that were sent are hidden
 * @property {() => void} [comeBack] before they show again
 * @property {(state: State) => void} [tick] twice a second
 * @property {(frame: Heard) => void} [hear]
 *
 * @typedef {(table: Table) => Part | Part[]} PartMaker
 * @typedef {ReturnType<typeof mountTable>} Mounted
 */

/**
 * @param {HTMLElement} root as templates/table/surface.html renders it
 * @param {Options} [options]
 */
export function mountTable(root, options = {}) {
  const mounted = new AbortController();
  /** @type {Part[]} */
  const parts = [];
  let receivedAt = 0;
  /** @type {RoundLog | null} For parts that are added after it came. */
  let log = null;
  /** Runs at a round's end, to keep the table in sight while its last cards land. */
  let lingerTimer = 0;
  const layout = layoutOf(root, () => table.redraw(), mounted.signal);

  /** @type {Table} */
  const table = {
    root,
    options,
    signal: mounted.signal,
    state: null,
    words: wordsFor("swipe"),
    view: "lobby",
    room: layout.empty,
    settings: {
      highFirst: false,
      cardScale: 1,
      videoScale: 1,
      hints: false,
      reactions: false,
      ...options.settings,
    },
    connected: true,
    enlarged: null,
    pick: noPick(),
    hint: null,
    sent: null,
    send: (command) => options.send?.(command) ?? false,
    sendOff(sent) {
      if (table.state) for (const part of parts) part.leave?.(table.state, sent);
      [table.sent, table.pick] = [sent, noPick()];
      table.redrawPick();
    },
    takeBack() {
      if (!table.sent) return;
      for (const part of parts) part.comeBack?.();
      if (!isEmpty(table.sent.pick)) table.pick = table.sent.pick;
      table.sent = null;
      table.redrawPick();
    },
    notify: (text) => options.notify?.(text),
    elapsed: () => (table.state && isStopped(table.state) ? 0 : (performance.now() - receivedAt) / 1000),
    redraw() {
      const { state } = table;
      if (!state) return;
      table.view =
        state.phase === "lobby" ? "lobby" : state.phase === "playing" || lingerTimer ? "play" : "results";
      table.room = layout.roomFor(state, table.view, table.settings);
      for (const part of parts) part.draw?.(state);
      table.redrawPick();
    },
    redrawPick() {
      if (table.state) for (const part of parts) part.drawPick?.(table.state);
    },
    redrawLifted() {
      if (table.state) for (const part of parts) part.drawLifted?.(table.state);
    },
  };

  function linger() {
    clearTimeout(lingerTimer);
    lingerTimer = setTimeout(() => {
      lingerTimer = 0;
      table.redraw();
    }, LINGER_MS);
  }

  const ticker = setInterval(() => {
    if (table.state) for (const part of parts) part.tick?.(table.state);
  }, TICK_MS);

  const api = {
    /** @param {State} view */
    set(view) {
      const before = table.state;
      // A new socket may repeat the last state, whose events have been shown.
      const state = view.version === before?.version ? { ...view, events: [] } : view;
      if (state.preset !== before?.preset) table.words = wordsFor(state.preset);
      [table.state, receivedAt] = [state, performance.now()];
      if (state.events.some((event) => event.type === "out") && !prefersReducedMotion()) linger();
      for (const part of parts) part.receive?.(state, before);
      if (state.move !== table.sent?.move || state.phase !== "playing") table.sent = null;
      if (!before) root.hidden = false;
      table.redraw();
      for (const part of parts) part.shown?.(state, before);
      root.dataset.version = String(state.version);
    },

    /** @param {Heard} frame anything but a view */
    hear(frame) {
      if (frame.type === "log") log = frame;
      for (const part of parts) part.hear?.(frame);
    },

    /** @param {boolean} connected whether `send` can work */
    setConnected(connected) {
      table.connected = connected;
      if (!connected) table.takeBack();
      root.classList.toggle("offline", !connected);
      table.redrawPick();
    },

    /** Returns the sent cards to the hand, when neither an error nor a new view will answer the move. */
    takeBack: table.takeBack,

    /** @param {Partial<Settings>} settings */
    configure(settings) {
      Object.assign(table.settings, settings);
      table.redraw();
    },

    /** @param {PartMaker[]} makers */
    add(...makers) {
      const added = makers.flatMap((make) => make(table));
      parts.push(...added);
      const { state } = table;
      if (!state) return api;
      for (const part of added) part.receive?.(state, null);
      table.redraw();
      for (const part of added) part.shown?.(state, null);
      if (log) for (const part of added) part.hear?.(log);
      return api;
    },

    unmount() {
      mounted.abort();
      clearInterval(ticker);
      clearTimeout(lingerTimer);
      parts.length = 0;
      root.remove();
    },
  };
  return api.add(felt);
}
