/** Where the seats go: geometry only, in pixels from the arena's corner. */

/** @import {Box} from "../draw.js" */

const NARROWEST = 84;
/** The seats down each side that look best, by the number to place. */
const ROUNDEST = [0, 0, 1, 1, 1, 1, 2, 2, 2];

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {number} count the seats to place
 * @property {boolean} atFoot whether the first of them sits at the bottom
 * @property {number} shape a seat's height over its width
 * @property {number} scale the video size setting
 */

/**
 * Seats clockwise round a centre, as large as the room and the setting allow.
 * @param {Room} room
 * @returns {{seats: Box[], centre: Box}}
 */
export function ring(room) {
  const around = room.count - Number(room.atFoot);
  const usual = Math.max(118, Math.min(room.width * 0.24, room.height * 0.44));
  const wanted = Math.floor(Math.max(NARROWEST, usual * room.scale));
  // The roundest arrangement comes first, and wins unless another gives clearly larger seats.
  const roundest = ROUNDEST[around];
  const perSide = [0, 1, 2, 3]
    .filter((side) => 2 * side <= around)
    .sort((a, b) => Math.abs(a - roundest) - Math.abs(b - roundest));
  /** @type {[width: number, side: number, topBetween: boolean]} */
  let best = [0, 0, false];
  for (const side of perSide) {
    for (const topBetween of [true, false]) {
      for (let width = wanted; width > best[0] * 1.12; width -= 2) {
        if (arrange(room, width, side, topBetween)) best = [width, side, topBetween];
      }
    }
  }
  // Narrow seats leave little for the face, so they take any height that is going spare.
  const stretches = best[0] < wanted * 0.9 ? [1.3, 1.2, 1.1, 1] : [1];
  const plans = stretches.map((stretch) => arrange({ ...room, shape: room.shape * stretch }, ...best));
  return plans.find(Boolean) ?? { seats: grid(room), centre: { x: 0, y: 0, width: 0, height: 0 } };
}

/**
 * @param {Room} room
 * @param {number} width of a seat
 * @param {number} side seats down each side; the rest go along the top
 * @param {boolean} topBetween whether the top row lies between the sides, rather than above them
 */
function arrange(room, width, side, topBetween) {
  const top = room.count - Number(room.atFoot) - 2 * side;
  const gap = gapFor(room);
  const height = Math.round(width * room.shape);
  const left = side ? width + gap : 0;
  const above = top ? height + gap : 0;
  const below = room.atFoot ? height + gap : 0;
  const centre = { x: left, y: above, width: room.width - 2 * left, height: room.height - above - below };
  const [rowStart, columnStart] = topBetween ? [left, 0] : [0, above];
  const across = spread(top, width, gap, rowStart, room.width - 2 * rowStart);
  const down = spread(side, height, gap, columnStart, room.height - columnStart);
  const needed = { width: Math.min(room.width * 0.46, 380), height: Math.min(room.height * 0.38, 190) };
  if (!across || !down || centre.width < needed.width || centre.height < needed.height) return null;
  const at = (/** @type {number} */ x, /** @type {number} */ y) => ({ x, y, width, height });
  const seats = [
    ...(room.atFoot ? [at((room.width - width) / 2, room.height - height)] : []),
    ...down.map((y) => at(0, y)).reverse(),
    ...across.map((x) => at(x, 0)),
    ...down.map((y) => at(room.width - width, y)),
  ];
  return { seats, centre };
}

/**
 * Seats in reading order, in as many rows as makes them largest.
 * @param {Room} room
 * @returns {Box[]}
 */
export function grid(room) {
  const gap = gapFor(room);
  const sizes = [1, 2, 3, 4].map((rows) => {
    const columns = Math.ceil(room.count / rows);
    const widest = (room.width + gap) / columns - gap;
    const tallest = (room.height + gap) / rows - gap;
    const height = Math.min(tallest, widest * room.shape * 1.15);
    return { rows, columns, height, width: Math.min(widest, (height / room.shape) * 1.3) };
  });
  const { rows, columns, width, height } = sizes.reduce((a, b) =>
    b.width * b.height > a.width * a.height ? b : a,
  );
  return Array.from({ length: room.count }, (_, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, room.count - row * columns);
    const x = (room.width + gap) / 2 + ((index % columns) - inRow / 2) * (width + gap);
    return { x, y: (room.height + gap) / 2 + (row - rows / 2) * (height + gap), width, height };
  });
}

/**
 * Seats in one line, for a phone held sideways. With room to spare, the cards go beside the face.
 * @param {Room} room
 * @returns {Box[]}
 */
export function row(room) {
  const gap = gapFor(room);
  const widest = Math.floor((room.width + gap) / room.count - gap);
  const height = Math.min(room.height, room.height * (0.35 + 0.55 * room.scale), widest * room.shape * 1.2);
  const width = Math.min(widest, (height / room.shape) * 1.4);
  const across = spread(room.count, width, gap, 0, room.width) ?? [];
  return across.map((x) => ({ x, y: 0, width, height }));
}

/** @param {Room} room */
const gapFor = (room) => (Math.min(room.width, room.height) < 400 ? 5 : 14);

/**
 * Where each of `count` things starts when they are spaced along a line, or null if they do not fit.
 * @param {number} count
 * @param {number} size
 * @param {number} gap the least between two
 * @param {number} start
 * @param {number} length
 */
function spread(count, size, gap, start, length) {
  const spare = length - count * size;
  if (count && spare < (count - 1) * gap) return null;
  const between = Math.max(gap, spare / (count + 1));
  const first = start + (spare - (count - 1) * between) / 2;
  return Array.from({ length: count }, (_, index) => first + index * (size + between));
}
