/** What a view says, in whole sentences. */

/** @import {Words} from "../common/words.js" */
/** @import {LoggedMove, PlayedBy, State, TableEvent} from "./frames.js" */
import { listed } from "../common/words.js";
import { isSharedPage, isUnderWay } from "./status.js";

export const RANK_ORDER = "A23456789TJQKX";

/** @param {string[]} cards */
export const byRank = (cards) =>
  [...RANK_ORDER].map((rank) => cards.filter((card) => card[0] === rank)).filter((same) => same.length);

/** "Swipe" or "Swoop", as on a card's tab. @param {Words} words */
export const wordmark = (words) => words.pgettext("wordmark", "Swipe");

/**
 * Who played a seat in a finished round, which need not be whoever has it now.
 * @param {Words} words
 * @param {State} state
 * @param {number} seat
 * @returns {{name: string, avatar: string | null, peer: string | null}}
 */
export function playerOf(words, state, seat, round = state.sheet.length) {
  /** @type {PlayedBy | undefined} */
  const earlier = state.played_by.find((each) => each.seat === seat && each.until >= round);
  if (earlier?.erased) return { ...earlier, name: words.gettext("A former player") };
  return earlier ?? state.seats[seat];
}

/** @type {(words: Words, state: State) => string} */
export function headline(words, state) {
  const player = (/** @type {number} */ seat) => playerOf(words, state, seat);
  const isYou = (/** @type {{peer: string | null}} */ { peer }) =>
    peer === state.peer && !isSharedPage(state);
  if (!state.winners) {
    if (!state.result) return "";
    if (state.result.out === null) return words.gettext("Nobody went out, so the round was stopped");
    const out = player(state.result.out);
    return isYou(out)
      ? words.gettext("You went out")
      : words.gettext("%(name)s went out", { name: out.name });
  }
  const winners = state.winners.map(player);
  const others = winners.filter((winner) => !isYou(winner)).map(({ name }) => name);
  if (winners.length === 0) return words.gettext("The game was ended");
  if (others.length === 0) return words.gettext("You win!");
  if (winners.length === 1) return words.gettext("%(name)s wins!", { name: others[0] });
  if (others.length === winners.length)
    return words.gettext("%(names)s share the win!", { names: listed(others) });
  return words.gettext("You share the win with %(names)s!", { names: listed(others) });
}

/** What the pile has on top, for its caption. @type {(words: Words, state: State) => string} */
export function pileTop(words, { pile, run }) {
  const top = pile.at(-1);
  return top
    ? words.gettext("%(cards)s on top", { cards: words.some(top[0], run) })
    : words.gettext("Anything goes");
}

/**
 * What led to this state, a line for each move.
 * @type {(words: Words, state: State) => string[]}
 */
export function narrate(words, state) {
  return byMove(state.events)
    .map((events) => {
      const [event] = events;
      const { name = "", covered = false } =
        state.seats["seat" in event ? event.seat : (state.lead ?? 0)] ?? {};
      const isMove = "seat" in event && event.type !== "nudge";
      return describe(words, state, covered && isMove ? standIn(words, name) : name, events);
    })
    .filter(Boolean);
}

/** @type {(words: Words, state: State, move: LoggedMove) => string} */
export function narrateLogged(words, state, { name, kind, by_robot, events }) {
  const owner = kind === "erased" ? words.gettext("A former player") : name;
  return describe(words, state, by_robot && kind !== "robot" ? standIn(words, owner) : owner, events);
}

/** The line that begins this round's log. @type {(words: Words, state: State) => string} */
export const dealLine = (words, state) =>
  narrate(words, { ...state, events: [{ type: "deal", round: state.round }] })[0];

/** @type {(words: Words, name: string) => string} */
export const standIn = (words, name) => words.gettext("Robot for %(name)s", { name });

/** @param {TableEvent[]} events */
function byMove(events) {
  /** @type {TableEvent[][]} */
  const moves = [];
  for (const event of events) {
    const move = moves.at(-1);
    const last = move?.at(-1);
    const takesPile =
      event.type === "pick_up" &&
      (last?.type === "play" || last?.type === "flip") &&
      last.seat === event.seat;
    if (move && (takesPile || event.type === "swipe" || event.type === "out")) move.push(event);
    else moves.push([event]);
  }
  return moves;
}

/** @type {(words: Words, state: State, name: string, events: TableEvent[]) => string} */
function describe(words, state, name, [event, ...results]) {
  const { gettext, ngettext, some } = words;
  const taken = results.find((result) => result.type === "pick_up")?.count;
  const has = (/** @type {string} */ type) => results.some((result) => result.type === type);
  switch (event.type) {
    case "cut":
      return gettext("%(name)s cut the highest card, %(card)s", {
        name,
        card: some(event.cards[state.lead ?? 0][0], 1),
      });
    case "deal":
      return gettext("Round %(round)s: %(name)s leads", { round: event.round, name });
    case "play": {
      const cards = some(event.cards[0][0], event.cards.length);
      const run = event.run > event.cards.length ? words.number(event.run) : "";
      return describePlay(words, { name, cards, run }, taken, has("swipe"), has("out"));
    }
    case "flip": {
      const args = { name, card: some(event.card[0], 1) };
      if (taken === undefined) return gettext("%(name)s: turned over %(card)s", args);
      return ngettext(
        "%(name)s: turned over %(card)s, and picked up %(count)s",
        "%(name)s: turned over %(card)s, and picked up %(count)s",
        taken,
        args,
      );
    }
    case "pick_up":
      return ngettext("%(name)s: picked up %(count)s", "%(name)s: picked up %(count)s", event.count, {
        name,
      });
    case "nudge":
      return gettext("%(nudger)s nudged %(name)s", { nudger: event.by, name });
    default:
      return "";
  }
}

/**
 * @param {Words} words
 * @param {{name: string, cards: string, run: string}} args `run` is empty unless the cards added to one
 * @param {number | undefined} taken
 * @param {boolean} swipes
 * @param {boolean} goesOut
 */
function describePlay({ gettext, ngettext }, args, taken, swipes, goesOut) {
  if (taken !== undefined) {
    return swipes
      ? ngettext(
          "%(name)s: %(cards)s, and picked up %(count)s — Swipe!",
          "%(name)s: %(cards)s, and picked up %(count)s — Swipe!",
          taken,
          args,
        )
      : ngettext(
          "%(name)s: %(cards)s, and picked up %(count)s",
          "%(name)s: %(cards)s, and picked up %(count)s",
          taken,
          args,
        );
  }
  if (args.run) {
    if (swipes && goesOut) return gettext("%(name)s: %(cards)s, making %(run)s — Swipe! — out!", args);
    if (swipes) return gettext("%(name)s: %(cards)s, making %(run)s — Swipe!", args);
    if (goesOut) return gettext("%(name)s: %(cards)s, making %(run)s — out!", args);
    return gettext("%(name)s: %(cards)s, making %(run)s", args);
  }
  if (swipes && goesOut) return gettext("%(name)s: %(cards)s — Swipe! — out!", args);
  if (swipes) return gettext("%(name)s: %(cards)s — Swipe!", args);
  return goesOut ? gettext("%(name)s: %(cards)s — out!", args) : gettext("%(name)s: %(cards)s", args);
}

/**
 * Announcements since `before`: who has arrived, Last round, and changes to your own seat or role.
 * @type {(words: Words, state: State, before: State) => string[]}
 */
export function news({ gettext }, state, before) {
  const known = new Set([...before.seats, ...before.watchers, state].map(({ peer }) => peer));
  const isNew = (/** @type {{peer: string | null}} */ { peer }) => peer !== null && !known.has(peer);
  const lines = [
    ...state.seats.filter(isNew).map(({ name }) => gettext("%(name)s has joined the table.", { name })),
    ...state.watchers
      .filter(isNew)
      .map(({ name, wants_seat }) =>
        wants_seat
          ? gettext("%(name)s is watching.", { name })
          : gettext("A TV has joined. It can see and hear the table."),
      ),
  ];
  if (state.last_round && !before.last_round) {
    lines.push(
      state.phase === "playing"
        ? gettext("Last round! The game ends when this round does.")
        : gettext("Last round! The game ends with the next one."),
    );
  } else if (before.last_round && !state.last_round && isUnderWay(state)) {
    lines.push(gettext("Last round is called off. The game goes on."));
  }
  const hosts = (/** @type {State} */ view) => view.may.host && view.stand_in_for === null;
  if (hosts(state) && !hosts(before) && state.peer === before.peer)
    lines.push(gettext("You are the host now."));
  if (before.you !== null && state.you === null && state.peer === before.peer)
    lines.push(gettext("You no longer have a seat, and are watching."));
  if (before.claimed !== null && state.claimed === null && state.may.claim?.includes(before.claimed)) {
    lines.push(gettext("%(name)s’s seat was not given to you.", { name: state.seats[before.claimed].name }));
  }
  return lines;
}
