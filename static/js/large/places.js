/** Where the seats and your cards go in Large and clear: geometry only. Nothing overlaps. */

/** @import {Box} from "../table/draw.js" */
/** @import {Room} from "../table/felt/seating.js" */
/** @import {Fan} from "../table/player/fan.js" */

/** A seat's least size, in heights of text: a face beside a name over four ranks. */
const SEAT = { width: 9, height: 2.1 };
/** Without its face it still shows its ranks at this width. Below that it is one line, as seats.css draws it. */
const NARROWEST = 6;
const LINE = 1.1;
const CARD_SHAPE = 1.4;
const CARD_GAP = 3;
/** Leaves room for a picked card to rise. */
const ROW_GAP = 10;
const WIDEST_CARD = 160;
/** Each card is a target of its own, unless a stack for each rank would be this much larger. */
const CLEARLY_LARGER = 1.3;
const TARGET = 44;

/**
 * Seats in playing order, read like a page. Where a notice takes their room, they give up their ranks.
 * @param {Room} room
 * @returns {Box[]}
 */
export function list({ width, height, faces, text }) {
  const gap = height < 200 ? 3 : 8;
  const ways = faces.map((_, at) => {
    const [columns, rows] = [at + 1, Math.ceil(faces.length / (at + 1))];
    const seat = { width: (width + gap) / columns - gap, height: (height + gap) / rows - gap };
    const [across, down] = [seat.width / SEAT.width / text, seat.height / SEAT.height / text];
    const hasRanks = down >= 1 && seat.width >= NARROWEST * text;
    const merit = hasRanks ? Math.min(across, down) : -1 / Math.min(across, (seat.height / LINE / text) ** 4);
    return { ...seat, columns, rows, merit };
  });
  const best = ways.reduce((a, b) => (b.merit > a.merit ? b : a));
  const seat = { width: best.width, height: Math.min(best.height, best.width * 0.7 + text) };
  const top = (height + gap - best.rows * (seat.height + gap)) / 2;
  return faces.map((_, at) => ({
    x: (at % best.columns) * (seat.width + gap),
    y: top + Math.floor(at / best.columns) * (seat.height + gap),
    ...seat,
  }));
}

/**
 * @param {number[]} counts the cards of each rank
 * @param {{width: number, height: number}} room
 * @returns {Fan}
 */
export function spreadHand(counts, room) {
  const cards = counts.reduce((a, b) => a + b, 0);
  const [apart, stacks] = [cards, counts.length].map((count) => largestRows(count, room));
  const stacked =
    cards > counts.length && apart.cardWidth < Math.max(TARGET, stacks.cardWidth / CLEARLY_LARGER);
  const { count, rows, columns, cardWidth } = stacked ? stacks : apart;
  const [width, height] = [cardWidth + CARD_GAP, cardWidth * CARD_SHAPE];
  const top = (room.height + ROW_GAP - rows * (height + ROW_GAP)) / 2;
  const targets = Array.from({ length: count }, (_, at) => {
    const row = Math.floor(at / columns);
    const inRow = Math.min(columns, count - row * columns);
    const x = (room.width + CARD_GAP) / 2 + ((at % columns) - inRow / 2) * width;
    return { x, y: top + row * (height + ROW_GAP), width: cardWidth, height, offset: 0, behind: false };
  });
  return { stacked, cardWidth, targets };
}

/** @type {(count: number, room: {width: number, height: number}) => Record<string, number>} */
function largestRows(count, room) {
  return [1, 2, 3]
    .map((rows) => {
      const columns = Math.ceil(count / rows);
      const across = (room.width + CARD_GAP) / columns - CARD_GAP;
      const down = ((room.height + ROW_GAP) / rows - ROW_GAP) / CARD_SHAPE;
      return { count, rows, columns, cardWidth: Math.min(WIDEST_CARD, across, down) };
    })
    .reduce((a, b) => (b.cardWidth > a.cardWidth ? b : a));
}
