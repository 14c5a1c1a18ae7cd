import "../support/words.js";

const seat = (name, peer, table = []) => ({
  name,
  peer,
  avatar: name,
  kind: peer ? "person" : "robot",
  table,
});

/** Ann's view, on her turn, with only the fields that the pure modules read. */
export const view = (changes = {}) => ({
  phase: "playing",
  game: 1,
  round: 1,
  move: 5,
  you: 0,
  peer: "ann",
  turn: 0,
  lead: 1,
  hand: ["3C", "9H", "9H", "9S", "KS"],
  pile: ["QS", "9D"],
  run: 1,
  flipped: null,
  seats: [
    seat("Ann", "ann", [
      { up: "9C", down: true },
      { up: null, down: true },
    ]),
    seat("Bob", "bob"),
    seat("Gort", null),
  ],
  watchers: [],
  legal: {
    plays: [
      { rank: "3", least: 1, most: 1, swipe_from: null, takes: 0 },
      { rank: "9", least: 1, most: 3, swipe_from: 3, takes: 0 },
      { rank: "K", least: 1, most: 1, swipe_from: null, takes: 2 },
    ],
    refusals: { 9: "Only four of a kind may lie together on the pile." },
    flips: [1],
    pick_up: false,
  },
  may: {},
  claimed: null,
  stand_in_for: null,
  paused_by: null,
  paused_by_erased: false,
  waiting: false,
  sheet: [],
  played_by: [],
  events: [],
  result: null,
  winners: null,
  ...changes,
});
