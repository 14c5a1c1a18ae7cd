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
  const inOneRow = room.height / CARD_SHAPE;
  const usual = room.rows === 1 ? inOneRow : room.height / (CARD_SHAPE + ROW_PITCH);
  const most = Math.max(1, Math.floor((room.width - usual) / TARGET) + 1);
  /** @type {(ranks: number[], stacked: boolean) => number} */
  const targets = (ranks, stacked) => (stacked ? ranks.length : sum(ranks));
  for (const stacked of [false, true]) {
    const all = targets(counts, stacked);
    // Two rows are used before the cards get crowded, and not only once they cannot fit.
    const isRoomy = all <= most && (stacked ? sum(counts) : all) * usual * 0.62 <= room.width;
    if (room.rows === 1 ? all <= most || stacked : isRoomy || counts.length < 2) {
      if (all > most && !stacked) continue;
      const roomiest = Math.max(usual, Math.min(usual * 1.25, room.width / all - 6));
      return place([counts], stacked, room.rows === 1 ? usual : roomiest, room);
    }
    if (room.rows === 1) continue;
    const longest = (/** @type {number[][]} */ rows) => Math.max(...rows.map((row) => targets(row, stacked)));
    const splits = counts.slice(1).map((_, at) => [counts.slice(0, at + 1), counts.slice(at + 1)]);
    const evenest = splits.reduce((a, b) => (longest(b) < longest(a) ? b : a));
    if (longest(evenest) <= most || stacked) return place(evenest, stacked, usual, room);
  }
  throw new Error("A stacked hand always fits.");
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
