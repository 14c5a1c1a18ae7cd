import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/words.js";
import { wordsFor } from "../../static/js/common/words.js";
import { whatWasMissed } from "../../static/js/table/live/catch-up.js";

const play = (...cards) => ({ type: "play", cards });
const covered = (move, ...events) => ({ move, seat: 0, by_robot: true, events });
const told = (move, log, sheet = [], rounds = 0) =>
  whatWasMissed(wordsFor("swipe"), { move, sheet, you: 0 }, { move: 10, rounds }, log).join(" ");

test("a move or two by others needs no telling", () => {
  assert.equal(told(12, []), "");
  assert.equal(told(13, []), "You missed 3 moves.");
});

test("only what a robot did for you while you were away is told", () => {
  const log = [
    covered(9, play("AS")),
    covered(12, play("KS", "KH")),
    { ...covered(13, play("2C")), seat: 1 },
    covered(16, play("QD"), { type: "pick_up", count: 5 }),
  ];
  assert.equal(
    told(20, log),
    "You missed 10 moves. A robot played two Kings and a Queen for you. It picked up 5 cards.",
  );
});

test("many plays are counted, and a move with no play is told too", () => {
  const many = [11, 12, 13, 14, 15].map((move) => covered(move, play("2C", "2D")));
  assert.match(told(15, many), /A robot played 10 cards for you.$/);
  assert.match(told(11, [covered(11, { type: "pick_up", count: 1 })]), /picked up 1 card for you.$/);
  assert.match(told(11, [covered(11, { type: "flip" })]), /turned a card over for you.$/);
});

test("rounds that ended are told with your points", () => {
  const sheet = [[7], [30], [12]];
  assert.equal(told(11, [], sheet, 2), "Round 3 ended while you were away, and you got 12 points.");
  assert.equal(told(99, [], sheet, 1), "Rounds 2 to 3 ended while you were away, and you got 42 points.");
});
