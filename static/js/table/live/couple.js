/**
 * Two players on one page. The second has a socket of their own, and the table shows one of them at a time.
 * The first player's socket carries the chat and the call for both.
 */

/** @import {Command, RoundLog, State} from "../frames.js" */
/** @import {Live} from "./feed.js" */
import { el, find } from "../../common/dom.js";
import { toast } from "../../common/toast.js";
import { gettext, wordsFor } from "../../common/words.js";
import { rememberCouple } from "../../families/usual-couple.js";
import { whatWasMissed } from "./catch-up.js";
import { Connection, FAREWELLS } from "./connection.js";
import { covers } from "./covers.js";
import { withoutHand } from "./feed.js";

const NOTICE_SECONDS = 20;

/**
 * @typedef {object} Couple
 * @property {() => State[]} states each player's own, or none while the page has one player
 * @property {() => boolean} isCovered
 * @property {() => boolean} isOpen whether a hand that is usually covered is showing
 * @property {(peer: string, isOpen?: boolean) => void} turnTo
 */

/**
 * @param {Live} live
 * @returns {(player: string) => void} adds the second player
 */
export function startCouple({ connection: first, surface, table, route }) {
  const second = new Connection(document.body.dataset.code ?? "");
  /** The second player's id, or "" while the page has one player. */
  let player = "";
  let shown = first;
  let isOpen = false;
  let isKnocking = false;
  let isFirstOut = false;
  let drawnVersion = 0;
  let wasHostNeeded = false;

  document.head.append(el("link", { rel: "stylesheet", href: find("#add-player", surface).dataset.styles }));

  const sockets = () => (player && !isKnocking ? [first, second] : [first]);
  const states = () => sockets().flatMap(({ state }) => state ?? []);
  // Until the second player's state has come, their hand is taken to be at stake too.
  const hasTwoHands = () => sockets().filter(({ state }) => state?.you !== null).length === 2;
  const join = () => second.join({ player, beside: first.state?.player ?? undefined });

  function draw() {
    const { state } = shown;
    // One socket may be a version behind the other for a moment.
    if (!state || state.version < drawnVersion) return;
    drawnVersion = state.version;
    // `tellWhatWasMissed` speaks for the second player.
    const view = shown === first ? state : { ...state, last_here: null };
    route.show(hasTwoHands() && !isOpen ? withoutHand(view) : view);
  }

  /** @type {Couple["turnTo"]} */
  function turnTo(peer, open = false) {
    [shown, isOpen] = [second.state?.peer === peer ? second : first, open];
    draw();
  }

  /** @param {Connection} socket */
  function follow(socket) {
    /** @type {State | null} */
    let before = null;
    return (/** @type {State} */ state) => {
      const isOnTurn = (/** @type {State | null} */ each) => each?.you !== null && each?.turn === each?.you;
      const [begins, ends] = [isOnTurn(state) && !isOnTurn(before), !isOnTurn(state) && isOnTurn(before)];
      const isNewDeal = state.round !== before?.round || state.game !== before.game;
      const wasOpen = isOpen;
      if (socket === shown ? ends || isNewDeal : begins) isOpen = false;
      const isNeeded = state.may.host && !isOpen && needsHost(state);
      const isCalled = (isNeeded && !wasHostNeeded) || (begins && !hasTwoHands());
      if (state.may.host) wasHostNeeded = Boolean(isNeeded);
      if (isCalled) shown = socket;
      // The cover has a button for each player, so it follows the other player's seat too.
      const isOtherChanged = isOpen !== wasOpen || state.you !== before?.you;
      before = state;
      if (socket === shown || isOtherChanged) draw();
    };
  }

  function part() {
    [player, second.state, shown, isKnocking] = ["", null, first, false];
    draw();
  }

  /** Once the first player has left this device, the page becomes the second's. */
  function handOver() {
    const { state } = second;
    const own = state && [...state.seats, ...state.watchers].find(({ peer }) => peer === state.peer);
    if (isFirstOut && second.connected && own && !own.beside) location.replace(`?player=${state.player}`);
  }

  route.receive = follow(first);
  route.send = (/** @type {Command} */ command) => {
    // One press readies both, unless the other has a robot playing.
    for (const other of command.type === "ready" ? sockets() : []) {
      const { state } = other;
      if (other !== shown && state?.may.ready && !state.seats[state.you ?? 0].lent) other.send(command);
    }
    return shown.send(command);
  };

  second.on("open", () => {
    isKnocking = false;
    table.takeBack();
  });
  second.on("state", follow(second));
  second.on("state", (state) => {
    player = state.player ?? player;
    handOver();
  });
  second.on("lost", table.takeBack);
  document.addEventListener("avatar-saved", () => second.refresh());
  for (const type of /** @type {const} */ (["hint", "error", "move_link"])) second.on(type, table.hear);
  second.on("log", (log) => second.state && tellWhatWasMissed(second.state, log));
  // Only the first player's chat and signals are read, and these would otherwise be held for ever.
  for (const type of /** @type {const} */ (["chat", "signal"])) second.on(type, () => {});
  second.on("knocking", () => {
    if (!isKnocking) toast(gettext("The new player is knocking, and has to be let in."));
    isKnocking = true;
    turnTo("");
  });
  second.on("refused", ({ message, retrying }) => {
    toast(message, { seconds: NOTICE_SECONDS });
    if (!retrying) part();
  });
  second.on("signed_out", part);
  for (const type of FAREWELLS) {
    first.on(type, () => {
      isFirstOut = true;
      handOver();
    });
    second.on(type, () => {
      // Another tab has taken both players, and Play here brings both back.
      if (isFirstOut && type === "replaced") return;
      if (isKnocking) toast(gettext("The new player was not let in."));
      part();
    });
  }
  first.on("open", () => {
    if (isFirstOut && player) join();
    [isFirstOut, drawnVersion] = [false, 0];
  });

  table.add(
    covers({
      states: () => (player ? states() : []),
      isCovered: () => hasTwoHands() && !isOpen,
      isOpen: () => hasTwoHands() && isOpen,
      turnTo,
    }),
  );
  /** @type {HTMLDialogElement} */
  const people = find("#people", surface);
  people.addEventListener("click", ({ target }) => {
    const peer = target instanceof HTMLElement && target.dataset.turnTo;
    if (!peer) return;
    people.close();
    turnTo(peer);
  });

  return (added) => {
    if (player) return;
    [player, isOpen] = [added, false];
    rememberCouple([first.state?.player ?? document.body.dataset.player, added]);
    join();
    draw();
  };
}

/** @param {State} state */
const needsHost = ({ phase, knocks, claims, may }) =>
  phase === "lobby" || knocks.length > 0 || claims.length > 0 || Boolean(may.add_seat);

/** @type {(state: State, log: RoundLog) => void} */
function tellWhatWasMissed(state, { moves }) {
  const { last_here, preset, seats, you } = state;
  if (!last_here || you === null) return;
  const news = whatWasMissed(wordsFor(preset), state, last_here, moves).join(" ");
  if (news)
    toast(gettext("For %(name)s: %(news)s", { name: seats[you].name, news }), { seconds: NOTICE_SECONDS });
}
