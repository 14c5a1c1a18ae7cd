/** Where the cards of a hand go: geometry only. No target is ever narrower than a fingertip. */

/** @import {Box} from "../draw.js" */

const TARGET = 44;
const CARD_SHAPE = 1.4;
/** How much of a card's height shows above the row in front, in card widths. */
const ROW_PITCH = 1;

/**
 * @typedef {object} Fan
 * @property {boolean} stacked whether each rank is one target, because its cards cannot each have their own
 * @property {number} cardWidth
 * @property {(Box & {offset: number, behind: boolean})[]} targets in the hand's order; `offset` spreads a stack
 */

/**
 * @param {number[]} counts the cards of each rank
 * @param {{width: number, height: number, rows: number}} room `rows` is 1 or 2
 * @returns {Fan}
 */
export function fan(counts, room) {
  const cardWidth = room.height / (CARD_SHAPE + (room.rows - 1) * ROW_PITCH);
  const most = Math.floor((room.width - cardWidth) / TARGET) + 1;
  const cards = sum(counts);
  if (room.rows === 1) return place([counts], cards > most, cardWidth, room);
  // A second row comes into use when one is crowded, before it is full.
  const isRoomy = cards <= most && cards * cardWidth * 0.62 <= room.width;
  if (isRoomy || counts.length < 2) {
    const larger = Math.max(cardWidth, Math.min(cardWidth * 1.25, room.width / cards - 6));
    return place([counts], cards > most, larger, room);
  }
  const spread = inTwoRows(counts, sum);
  if (spread.every((row) => sum(row) <= most)) return place(spread, false, cardWidth, room);
  const stacks = inTwoRows(counts, (row) => row.length);
  return place(stacks, true, cardWidth, room);
}

/**
 * The most even way to split the ranks between two rows.
 * @param {number[]} counts
 * @param {(row: number[]) => number} length
 */
function inTwoRows(counts, length) {
  const longest = (/** @type {number[][]} */ rows) => Math.max(...rows.map(length));
  const splits = counts.slice(1).map((_, at) => [counts.slice(0, at + 1), counts.slice(at + 1)]);
  return splits.reduce((a, b) => (longest(b) < longest(a) ? b : a));
}

/**
 * @param {number[][]} rows
 * @param {boolean} stacked
 * @param {number} cardWidth
 * @param {{width: number, height: number}} room
 * @returns {Fan}
 */
function place(rows, stacked, cardWidth, room) {
  const pitch = cardWidth * ROW_PITCH;
  const top = (room.height - cardWidth * CARD_SHAPE - (rows.length - 1) * pitch) / 2;
  const targets = rows.flatMap((counts, row) => {
    const behind = row < rows.length - 1;
    const { widths, offset } = (stacked ? stackWidths : cardWidths)(counts, cardWidth, room.width);
    let x = (room.width - sum(widths)) / 2;
    return widths.map((width) => {
      x += width;
      const height = behind ? pitch : cardWidth * CARD_SHAPE;
      return { x: x - width, y: top + row * pitch, width, height, offset, behind };
    });
  });
  return { stacked, cardWidth, targets };
}

/**
 * Cards of one rank overlap, and spare room goes between the ranks.
 * @param {number[]} counts
 * @param {number} cardWidth
 * @param {number} room
 */
function cardWidths(counts, cardWidth, room) {
  const overlaps = sum(counts) - counts.length;
  const within = Math.max(TARGET, Math.min(cardWidth * 0.46, (room - cardWidth) / sum(counts)));
  const between = Math.min(
    cardWidth * 1.1,
    (room - cardWidth - overlaps * within) / (counts.length - 1) || room,
  );
  const widths = counts.flatMap((count) => [...Array(count - 1).fill(within), between]);
  return { widths: [...widths.slice(0, -1), cardWidth].slice(0, widths.length), offset: 0 };
}

/**
 * The front card of each stack stays readable, and spare room shows the edges of those behind.
 * @param {number[]} counts
 * @param {number} cardWidth
 * @param {number} room
 */
function stackWidths(counts, cardWidth, room) {
  const hidden = sum(counts) - counts.length;
  const steps = Math.max(1, counts.length - 1);
  const spare = room - cardWidth - steps * Math.max(TARGET, cardWidth * 0.7);
  const offset = Math.max(0, Math.min(cardWidth * 0.16, spare / Math.max(1, hidden)));
  const front = Math.min(cardWidth * 1.1, (room - cardWidth - hidden * offset) / steps);
  const widths = counts.map(
    (count, at) => (count - 1) * offset + (at < counts.length - 1 ? front : cardWidth),
  );
  return { widths, offset };
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
