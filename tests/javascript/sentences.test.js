import assert from "node:assert/strict";
import { test } from "node:test";
import { wordsFor } from "../../static/js/common/words.js";
import { headline, narrate, news } from "../../static/js/table/sentences.js";
import { view } from "./views.js";

const words = wordsFor("swipe");
const play = (seat, cards, run = cards.length) => ({ type: "play", seat, cards, slots: [], run });

test("each move is one line, also when several come at once", () => {
  const events = [
    play(2, ["KS"], 3),
    play(0, ["9H", "9S"], 4),
    { type: "swipe", seat: 0 },
    { type: "flip", seat: 0, card: "QD" },
    { type: "pick_up", seat: 0, count: 2 },
    { type: "pick_up", seat: 1, count: 1 },
    play(1, ["TS"]),
    { type: "swipe", seat: 1 },
    { type: "out", seat: 1 },
  ];
  assert.deepEqual(narrate(wordsFor("swoop"), view({ events })), [
    "Gort: a King, making three",
    "Ann: two Nines, making four — Swoop!",
    "Ann: turned over a Queen, and picked up 2",
    "Bob: picked up 1",
    "Bob: a Ten — Swoop! — out!",
  ]);
});

test("the headline names whoever played the round, not whoever has the seat", () => {
  const over = { sheet: [[5, 9, 0]], winners: [2] };
  const played = (fields) => ({
    ...over,
    played_by: [{ seat: 2, until: 1, name: "Mom", peer: "mom", ...fields }],
  });
  assert.equal(headline(words, view(over)), "Gort wins!");
  assert.equal(headline(words, view(played())), "Mom wins!");
  assert.equal(headline(words, view(played({ erased: true, name: "" }))), "A former player wins!");
  assert.equal(headline(words, view({ ...over, winners: [0, 1] })), "You share the win with Bob!");
});

test("a couple's page names whichever of them won, since both are reading it", () => {
  const seats = view().seats.map((seat) => (seat.peer === "bob" ? { ...seat, beside: "ann" } : seat));
  const sheet = [[0, 9, 5]];
  assert.equal(headline(words, view({ seats, sheet, winners: [0] })), "Ann wins!");
  assert.equal(headline(words, view({ seats, sheet, peer: "bob", result: { out: 1 } })), "Bob went out");
  assert.equal(headline(words, view({ seats, sheet, winners: [0, 1] })), "Ann and Bob share the win!");
});

test("arrivals, a TV and a new host are news, and a stand-in is not yet", () => {
  const watchers = [
    { name: "Cy", peer: "cy", wants_seat: true },
    { name: "TV", peer: "tv", wants_seat: false },
  ];
  assert.deepEqual(news(words, view({ watchers, may: { host: true } }), view()), [
    "Cy is watching.",
    "A TV has joined. It can see and hear the table.",
    "You are the host now.",
  ]);
  assert.deepEqual(news(words, view({ may: { host: true }, stand_in_for: 1 }), view()), []);
});

test("a round that was stopped names nobody", () => {
  const stopped = view({ phase: "round_over", winners: null, result: { out: null, left: [], points: [] } });
  assert.equal(headline(words, stopped), "Nobody went out, so the round was stopped");
});
