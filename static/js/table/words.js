/** The game in words, in the language of the table's preset. */

/** @import {State, TableEvent} from "./types.js" */

export const RANK_ORDER = "A23456789TJQKX";
const RANK_NAMES = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split(" ");
const NUMBERS = "no one two three four five six seven eight nine ten".split(" ");

/** @param {number} count */
export const inWords = (count) => NUMBERS[count] ?? String(count);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {State} state */
export const swipeWord = (state) => (state.preset === "swoop" ? "Swoop" : "Swipe");

/** @param {State} state */
export const downWord = (state) => (state.preset === "swoop" ? "mystery card" : "face-down card");

/** @param {State} state */
export const gameName = (state) => (state.preset === "boxed" ? "Boxed Swipe" : swipeWord(state));

/** @param {State} state */
export function goal({ options }) {
  return options.rounds ? counted(options.rounds, "round") : `to ${options.target}`;
}

/**
 * @param {State} state
 * @param {string} rank
 */
export function rankName(state, rank, plural = false) {
  const wild = state.preset === "boxed" ? "SWIPE card" : "Joker";
  const name = RANK_NAMES[RANK_ORDER.indexOf(rank)] ?? wild;
  return plural ? name + (name.endsWith("x") ? "es" : "s") : name;
}

/**
 * "a King", "an Ace", "two Nines".
 * @param {State} state
 * @param {string} rank
 * @param {number} count
 */
export function some(state, rank, count) {
  if (count > 1) return `${inWords(count)} ${rankName(state, rank, true)}`;
  return `${"A8".includes(rank) ? "an" : "a"} ${rankName(state, rank)}`;
}

/** @param {State} state */
export function pileInWords(state) {
  const top = state.pile.at(-1);
  return top ? `${some(state, top[0], state.run)} on top` : "anything goes";
}

/** @param {State} state */
export function headline(state) {
  const name = (/** @type {number} */ seat) => (seat === state.you ? "You" : state.seats[seat].name);
  if (!state.winners) return state.result ? `${name(state.result.out)} went out` : "";
  if (state.winners.length === 0) return "The game was ended";
  if (state.winners.length > 1) return `${listed(state.winners.map(name))} share the win!`;
  return state.winners[0] === state.you ? "You win!" : `${name(state.winners[0])} wins!`;
}

/**
 * What led to this state, a line for each move.
 * @param {State} state
 */
export function narrate(state) {
  /** @type {string[]} */
  const lines = [];
  let mover = -1;
  for (const event of state.events) {
    const seat = "seat" in event && event.type !== "nudge" ? event.seat : -1;
    const words = describe(state, event);
    if (!words) continue;
    if (seat < 0) lines.push(words);
    else if (seat !== mover) lines.push(`${state.seats[seat].name}: ${words}`);
    else lines[lines.length - 1] += event.type === "pick_up" ? `, and ${words}` : ` — ${words}`;
    mover = seat;
  }
  return lines;
}

/**
 * @param {State} state
 * @param {TableEvent} event
 */
function describe(state, event) {
  const leader = state.seats[state.lead ?? 0].name;
  switch (event.type) {
    case "cut":
      return `${leader} cut the highest card, ${some(state, event.cards[state.lead ?? 0][0], 1)}`;
    case "deal":
      return `Round ${event.round}: ${leader} leads`;
    case "play": {
      const cards = some(state, event.cards[0][0], event.cards.length);
      return event.run > event.cards.length ? `${cards}, making ${inWords(event.run)}` : cards;
    }
    case "flip":
      return `turned over ${some(state, event.card[0], 1)}`;
    case "pick_up":
      return `picked up ${event.count}`;
    case "swipe":
      return `${swipeWord(state)}!`;
    case "out":
      return "out!";
    case "nudge":
      return `${event.by} nudged ${state.seats[event.seat].name}`;
    default:
      return "";
  }
}
