import assert from "node:assert/strict";
import { test } from "node:test";
import { wordsFor } from "../../static/js/common/words.js";
import { outcome } from "../../static/js/table/player/outcome.js";
import {
  keepPick,
  moveOf,
  noPick,
  oneMore,
  tapHand,
  tapSlot,
  wholeRank,
} from "../../static/js/table/player/pick.js";
import { view } from "./views.js";

const state = view();
const label = (pick, preset = "swipe") => outcome(wordsFor(preset), state, pick).label;

test("a tap lifts a card, a second puts it back, and another rank starts afresh", () => {
  const one = tapHand(noPick(), ["9H1"]);
  assert.deepEqual(moveOf(one), { type: "play", hand: ["9H"], table: [] });
  assert.deepEqual(tapHand(one, ["9H1"]), noPick());
  assert.deepEqual(moveOf(tapHand(one, ["KS0"])).hand, ["KS"]);
});

test("a whole rank takes face-up cards first, and no more than may be played", () => {
  assert.deepEqual(moveOf(wholeRank(state, "9")), { type: "play", hand: ["9S", "9H"], table: [0] });
});

test("a free face-down card is only got ready, and a covered one lifts the card on it", () => {
  const ready = tapSlot(noPick(), state, 1);
  assert.deepEqual(moveOf(ready), { type: "flip", slot: 1 });
  assert.deepEqual(tapSlot(ready, state, 1), noPick());
  assert.deepEqual(moveOf(tapSlot(ready, state, 0)).table, [0]);
});

test("a pick outlives someone else's move, but not your own or a new deal", () => {
  const pick = tapHand(noPick(), ["3C0"]);
  assert.deepEqual(keepPick(pick, view({ move: 6 }), view({ turn: 2 })), pick);
  assert.deepEqual(keepPick(pick, view({ move: 6 }), state), noPick());
  assert.deepEqual(keepPick(pick, view({ round: 2 }), state), noPick());
});

test("the button names the outcome in the preset's words", () => {
  assert.equal(label(noPick()), "Your turn: pick your cards");
  assert.equal(label(wholeRank(state, "K")), "Play a King and pick up 2");
  assert.equal(label(wholeRank(state, "9"), "swoop"), "Play three Nines (Swoop!)");
  assert.equal(label(wholeRank(state, "9", 4)), "Only four of a kind may lie together on the pile.");
  assert.equal(label(tapSlot(noPick(), state, 1), "swoop"), "Turn over this mystery card");
});

test("in a crowded hand, two lifted cards become one with one tap", () => {
  const stack = ["9H0", "9H1", "9S0"];
  const two = oneMore(tapHand(noPick(), stack), state);
  assert.deepEqual(moveOf(two).hand, ["9S", "9H"]);
  assert.deepEqual(moveOf(tapHand(two, stack)).hand, ["9S"]);
  assert.deepEqual(tapHand(tapHand(two, stack), stack), noPick());
});
