import assert from "node:assert/strict";
import { test } from "node:test";
import { list, spreadHand } from "../../static/js/large/places.js";
import { enlarged, grid, ring, row } from "../../static/js/table/felt/seating.js";
import { fan } from "../../static/js/table/player/fan.js";

const meet = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.5 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.5;

function assertApart(boxes, count, room, least) {
  const about = JSON.stringify(room);
  assert.equal(boxes.length, count, about);
  boxes.forEach((box, at) => {
    assert.ok(box.x > -0.5 && box.x + box.width < room.width + 0.5, about);
    assert.ok(box.y > -0.5 && box.y + box.height < room.height + 0.5, about);
    assert.ok(Math.min(box.width, box.height) > least - 0.1, about);
    assert.ok(!boxes.slice(0, at).some((other) => meet(box, other)), about);
  });
}

test("seats and the centre are placed apart at any table", () => {
  for (const [width, height] of [
    [348, 280],
    [308, 220],
    [788, 680],
    [1408, 510],
    [1872, 920],
  ])
    for (let count = 1; count <= 8; count++)
      for (const scale of [0.7, 1, 1.3])
        for (const shape of [0.74, 1]) {
          const room = {
            width,
            height,
            faces: Array(count).fill(true),
            scale,
            shape,
            text: 12,
            atFoot: shape < 1 && width > 700,
          };
          const { seats, centre } = ring(room);
          assertApart([...seats, centre], count + 1, room, 40);
          assertApart(grid(room), count, room, 40);
          assertApart(row(room), count, room, 20);
        }
});

test("wherever people and robots sit, they are apart and each person has more room than any robot", () => {
  const area = ({ width, height }) => width * height;
  for (const [width, height, place, shape] of [
    [348, 280, ring, 1],
    [788, 640, ring, 1],
    [1408, 510, ring, 1],
    [1872, 920, ring, 1],
    [780, 140, row, 1],
    [348, 186, grid, 0.74],
    [1408, 290, grid, 0.74],
  ])
    for (let count = 2; count <= 7; count++)
      for (let people = 1; people < 2 ** count - 1; people++) {
        const faces = Array.from({ length: count }, (_, at) => Boolean((people >> at) & 1));
        const room = { width, height, faces, scale: 1, shape, atFoot: false, text: 12 };
        const placed = place(room);
        const seats = placed.seats ?? placed;
        assertApart(
          placed.centre ? [...seats, placed.centre] : seats,
          count + Number(place === ring),
          room,
          40,
        );
        const [large, small] = [true, false].map((kind) =>
          seats.filter((_, at) => faces[at] === kind).map(area),
        );
        assert.ok(Math.min(...large) > Math.max(...small), JSON.stringify(room));
      }
});

test("in Large and clear each seat has room for its two lines, and no card covers another", () => {
  for (const [width, height, text, handHeight] of [
    [350, 168, 18, 139],
    [738, 88, 18, 80],
    [1000, 176, 22, 230],
    [1416, 207, 22, 290],
  ]) {
    for (let count = 2; count <= 8; count++) {
      const room = { width, height, text, faces: Array(count).fill(true) };
      assertApart(list(room), count, room, 2.1 * text);
    }
    for (let ranks = 1; ranks <= 14; ranks++)
      for (let each = 1; each <= 8; each++) {
        const room = { width, height: handHeight };
        const { stacked, targets } = spreadHand(Array(ranks).fill(each), room);
        assertApart(targets, stacked ? ranks : ranks * each, room, 44);
      }
  }
});

test("an enlarged face stays on the stage", () => {
  const stage = { x: 0, y: 0, width: 348, height: 280 };
  for (const seat of ring({ ...stage, faces: Array(7).fill(true), scale: 1, shape: 1, text: 12 }).seats)
    assertApart([enlarged(seat, stage)], 1, stage, 250);
});

test("any hand has targets of 44 px that do not overlap", () => {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (const [width, height, rows] of [
    [348, 125, 2],
    [348, 141, 2],
    [788, 204, 2],
    [780, 82, 1],
    [1196, 180, 1],
  ])
    for (let hand = 0; hand < 400; hand++) {
      const most = 1 + random(12);
      const counts = Array.from({ length: hand % 15 }, () => 1 + random(most));
      const room = { width, height, rows, counts };
      const { stacked, targets } = fan(counts, room);
      assertApart(targets, stacked ? counts.length : counts.reduce((a, b) => a + b, 0), room, 44);
    }
});
