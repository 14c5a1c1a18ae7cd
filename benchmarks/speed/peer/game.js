/**
 * Swipe's default rules for four, written for boardgame.io. A view has the fields that a page needs to
 * draw the table, under the names of docs/developers/protocol.md, so that one player can play on either
 * server.
 */
import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";

const RANKS = "A23456789TJQK";
const DECK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const SLOTS = [0, 1, 2, 3];
const OPTIONS = { players: 4, target: 500, decks: 2, hand_size: 11, ten_points: 50 };

const height = (card) => RANKS.indexOf(card[0]);
const inOrder = (cards) => cards.sort((a, b) => height(a) - height(b));
const fits = (pile, rank) => !pile.length || rank === "T" || height(rank) <= height(pile.at(-1));
const cardsOf = (seat) => [...seat.hand, ...seat.up, ...seat.down].filter(Boolean);
const penalty = (card) => (card[0] === "T" ? OPTIONS.ten_points : Math.min(height(card) + 1, 10));

function runOf(pile, rank) {
  let run = 0;
  while (pile.at(-1 - run)?.[0] === rank) run++;
  return run;
}

function deal(G, random) {
  const pack = random.Shuffle([...DECK, ...DECK]);
  for (const seat of G.seats) {
    seat.down = pack.splice(0, 4);
    seat.up = pack.splice(0, 4);
    seat.hand = inOrder(pack.splice(0, OPTIONS.hand_size));
    seat.ready = false;
  }
  G.round++;
  Object.assign(G, { phase: "playing", pile: [], cleared: 0, flipped: null, result: null });
  G.events = [{ type: "deal", round: G.round }];
}

function setup({ random }) {
  const seats = SLOTS.map((seat) => ({
    name: `Player ${seat}`,
    avatar: `/avatars/person.svg?name=Player+${seat}`,
    score: 0,
  }));
  const G = { move: 0, game: 1, round: 0, options: OPTIONS, seats, sheet: [] };
  deal(G, random);
  return G;
}

function play({ G, playerID, events }, { hand, table }) {
  const you = Number(playerID);
  const seat = G.seats[you];
  const cards = [...(G.flipped ? [G.flipped] : []), ...hand, ...table.map((slot) => seat.up[slot])];
  const rank = cards[0]?.[0];
  if (!rank || cards.some((card) => card?.[0] !== rank) || new Set(table).size < table.length) {
    return INVALID_MOVE;
  }
  const run = runOf(G.pile, rank) + cards.length;
  if (run > 4) return INVALID_MOVE;
  for (const card of hand) {
    const place = seat.hand.indexOf(card);
    if (place < 0) return INVALID_MOVE;
    seat.hand.splice(place, 1);
  }
  for (const slot of table) seat.up[slot] = null;
  G.move++;
  G.flipped = null;
  G.events = [{ type: "play", seat: you, cards, slots: table, run }];
  if (!fits(G.pile, rank)) {
    G.events.push({ type: "pick_up", seat: you, count: G.pile.length });
    seat.hand = inOrder([...seat.hand, ...G.pile]);
    G.pile = [];
  }
  G.pile.push(...cards);
  const swipes = rank === "T" || run === 4;
  if (swipes) {
    G.events.push({ type: "swipe", seat: you, count: G.pile.length, by: rank === "T" ? "ten" : "four" });
    G.cleared += G.pile.length;
    G.pile = [];
  }
  if (!cardsOf(seat).length) {
    score(G, you);
    events.setActivePlayers({ all: "between" });
  } else if (!swipes) events.endTurn();
}

function score(G, out) {
  const left = G.seats.map(cardsOf);
  const points = left.map((cards) => cards.reduce((sum, card) => sum + penalty(card), 0));
  for (const [index, seat] of G.seats.entries()) seat.score += points[index];
  G.sheet.push(points);
  G.result = { out, left, points };
  G.phase = G.seats.some((seat) => seat.score >= OPTIONS.target) ? "game_over" : "round_over";
}

function flip({ G, playerID }, { slot }) {
  const seat = G.seats[playerID];
  if (G.flipped || seat.up[slot] || !seat.down[slot]) return INVALID_MOVE;
  G.move++;
  G.flipped = seat.down[slot];
  seat.down[slot] = null;
  G.events = [{ type: "flip", seat: Number(playerID), slot, card: G.flipped }];
}

function ready({ G, playerID, random, events }) {
  G.seats[playerID].ready = true;
  G.events = [];
  if (G.seats.some((seat) => !seat.ready)) return;
  deal(G, random);
  events.endTurn({ next: String(G.round % OPTIONS.players) });
}

function playAgain({ G, random, events }) {
  Object.assign(G, { game: G.game + 1, round: 0, sheet: [] });
  for (const seat of G.seats) seat.score = 0;
  deal(G, random);
  events.endTurn();
}

function legalMoves(G, seat) {
  const held = new Map(G.flipped ? [[G.flipped[0], 0]] : []);
  for (const card of [...seat.hand, ...seat.up]) {
    if (card && (!G.flipped || card[0] === G.flipped[0])) held.set(card[0], (held.get(card[0]) ?? 0) + 1);
  }
  const least = G.flipped ? 0 : 1;
  const plays = [...held].map(([rank, count]) => {
    const toSwipe = 3 + least - runOf(G.pile, rank);
    const most = Math.min(count, toSwipe);
    const swipeFrom = rank === "T" ? least : toSwipe <= most ? toSwipe : null;
    return { rank, least, most, swipe_from: swipeFrom, takes: fits(G.pile, rank) ? 0 : G.pile.length };
  });
  return { plays, flips: G.flipped ? [] : SLOTS.filter((slot) => seat.down[slot] && !seat.up[slot]) };
}

function playerView({ G, ctx, playerID }) {
  const own = G.seats[playerID];
  return {
    ...G,
    you: Number(playerID),
    hand: own.hand,
    legal: G.phase === "playing" && ctx.currentPlayer === playerID ? legalMoves(G, own) : null,
    seats: G.seats.map(({ hand, up, down, ...seat }) => ({
      ...seat,
      cards: hand.length,
      table: SLOTS.map((slot) => ({ up: up[slot], down: down[slot] !== null })),
    })),
  };
}

const between = { ready: { move: ready, ignoreStaleStateID: true }, play_again: playAgain };

export const Swipe = {
  name: "swipe",
  // The undo stack would be sent with every view, hidden cards and all.
  disableUndo: true,
  setup,
  moves: { play, flip },
  turn: { stages: { between: { moves: between } } },
  playerView,
};
