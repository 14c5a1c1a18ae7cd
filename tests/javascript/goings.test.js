import assert from "node:assert/strict";
import { test } from "node:test";
import "../support/words.js";
import { goings } from "../../static/js/table/live/goings.js";
import { view } from "./views.js";

const [ann, bob, gort] = view().seats;
const withBob = (changes, rest) => view({ seats: [ann, { ...bob, ...changes }, gort], ...rest });
const covered = withBob({ away: true, covered: true });
const resting = withBob({ away: true, covered: true, lent: true, on_break: true });

test("an absence is told only once a robot plays, and so is the return", () => {
  const away = withBob({ away: true });
  assert.deepEqual([goings(away, view()), goings(view(), away)], [[], []]);
  assert.deepEqual(goings(covered, away), ["Bob is away, so a robot is playing for them."]);
  assert.deepEqual(goings(view(), covered), ["Bob is back."]);
});

test("several absences at once are one sentence", () => {
  const others = [bob, { ...bob, name: "Cy", peer: "cy" }];
  const gone = others.map((seat) => ({ ...seat, away: true, covered: true }));
  assert.deepEqual(goings(view({ seats: [ann, ...gone] }), view({ seats: [ann, ...others] })), [
    "Bob and Cy are away, so robots are playing for them.",
  ]);
});

test("a break is told once, though its player reloads or the game ends", () => {
  assert.deepEqual(goings(resting, view()), ["Bob is taking a break."]);
  assert.deepEqual([goings(covered, resting), goings(resting, covered)], [[], []]);
  assert.deepEqual(goings(view({ phase: "game_over" }), resting), []);
});

test("resuming does not tell an absence again", () => {
  assert.deepEqual(goings(covered, withBob({ away: true }, { paused_by: "Ann" })), []);
});

test("giving up a seat is told apart from leaving", () => {
  const seats = [ann, gort, gort];
  assert.deepEqual(goings(view({ seats }), view()), ["Bob has left the table."]);
  assert.deepEqual(goings(view({ seats, watchers: [bob] }), view()), ["Bob is just watching now."]);
});

test("someone whose claim is granted has not left", () => {
  const before = view({ seats: [ann, { ...bob, visit: 1 }, { ...gort, name: "Phone", peer: "phone" }] });
  assert.deepEqual(goings(withBob({ visit: 2 }), before), []);
});
