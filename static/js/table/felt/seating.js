/** Where the seats go: geometry only, in pixels from the arena's corner. */

/** @import {Box} from "../draw.js" */

const NARROWEST = 83;
/** The width of a short name, in heights of text. */
const SHORT_NAME = 4.4;
/** The seats down each side that look best, by the number to place. */
const ROUNDEST = [0, 0, 1, 1, 1, 1, 2, 2, 2];
/** How much larger a less round ring must make the seats, to be chosen. */
const CLEARLY_LARGER = 1.12;

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {boolean[]} faces for each seat to place, whether it is a person's, which gets the most room
 * @property {boolean} atFoot whether the first of them sits at the bottom
 * @property {number} shape a seat's height over its width
 * @property {number} scale the video size setting
 * @property {number} text the size of the smallest text, in pixels
 *
 * @typedef {{width: number, height: number}} Size
 */

/**
 * Seats clockwise round a centre, as large as the room and the setting allow.
 * @param {Room} room
 * @returns {{seats: Box[], centre: Box}}
 */
export function ring(room) {
  const usual = Math.max(118, Math.min(room.width * 0.24, room.height * 0.44));
  const isMixed = hasBoth(room);
  // Robots need no height for a picture, so on a wide felt they spread out, with larger cards.
  const spreads = !room.faces.includes(true) && room.width > Math.max(800, room.height * 1.8);
  const roomiest = isMixed || spreads ? Math.max(usual, Math.min(usual * 1.5, 340)) : usual;
  const narrowest = NARROWEST * Math.max(1, room.text / 15);
  const wanted = Math.max(NARROWEST, roomiest * room.scale);
  const stretches = spreads ? [0.68] : !isMixed ? [1] : room.width < 600 ? [1, 0.85, 1.4] : [1, 0.85];
  /** @type {(width: number, stretch: number) => Size[]} */
  const sizes = (width, stretch) => {
    const plain = Math.min(width, Math.max(narrowest, Math.round(Math.min(usual * 0.64, roomiest * 0.52))));
    return room.faces.map((isFace) =>
      isFace || !isMixed
        ? { width, height: Math.round(width * room.shape * stretch) }
        : { width: plain, height: Math.round(plain * room.shape * 0.8) },
    );
  };
  /** @type {{size: number, width: number, stretch: number, sides: Sides} | null} */
  let best = null;
  for (const sides of waysRound(room)) {
    for (const stretch of stretches) {
      const fits = (/** @type {number} */ width) => arrange(room, sizes(width, stretch), sides) !== null;
      const least = ((best?.size ?? 20) * CLEARLY_LARGER) / Math.sqrt(stretch);
      const width = largest(fits, Math.ceil(least), Math.floor(wanted / Math.sqrt(stretch)));
      if (width) best = { size: width * Math.sqrt(stretch), width, stretch, sides };
    }
  }
  if (!best) return { seats: grid(room), centre: { x: 0, y: 0, width: 0, height: 0 } };
  const { width, stretch, sides } = best;
  // Narrow seats leave little for the face, so they take any height that is going spare.
  const taller = width < wanted * 0.9 && (!isMixed || room.width < 600) ? [1.3, 1.2, 1.1, 1] : [1];
  const plans = taller.map((more) => arrange(room, sizes(width, Math.min(1.6, stretch * more)), sides));
  return /** @type {{seats: Box[], centre: Box}} */ (plans.find(Boolean));
}

/** @typedef {{left: number, right: number, topBetween: boolean}} Sides The rest of the seats go along the top. */

/**
 * The ways to share seats between the sides, roundest first. Equal seats always sit symmetrically.
 * @type {(room: Room) => Sides[]}
 */
function waysRound(room) {
  const around = room.faces.length - Number(room.atFoot);
  const counts = [0, 1, 2, 3];
  const oddness = (/** @type {number[]} */ [left, right]) =>
    Math.abs(left - ROUNDEST[around]) + Math.abs(right - ROUNDEST[around]) + Math.abs(left - right);
  return counts
    .flatMap((left) => (hasBoth(room) ? counts : [left]).map((right) => [left, right]))
    .filter(([left, right]) => left + right <= around)
    .sort((a, b) => oddness(a) - oddness(b))
    .flatMap(([left, right]) => [true, false].map((topBetween) => ({ left, right, topBetween })));
}

/**
 * The largest width that fits, or zero if not even `least` does.
 * @type {(fits: (width: number) => boolean, least: number, most: number) => number}
 */
function largest(fits, least, most) {
  if (least > most || !fits(least)) return 0;
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    [least, most] = fits(middle) ? [middle, most] : [least, middle - 1];
  }
  return least;
}

/** @type {(room: Room, sizes: Size[], sides: Sides) => {seats: Box[], centre: Box} | null} */
function arrange(room, sizes, { left, right, topBetween }) {
  const gap = gapFor(room);
  const foot = sizes.slice(0, Number(room.atFoot));
  const [lefts, tops, rights] = [
    sizes.slice(foot.length, foot.length + left).reverse(),
    sizes.slice(foot.length + left, sizes.length - right),
    sizes.slice(sizes.length - right),
  ];
  /** @type {(seats: Size[], way: keyof Size) => number} */
  const reach = (seats, way) => Math.max(0, ...seats.map((seat) => seat[way] + gap));
  const [from, to] = [reach(lefts, "width"), room.width - reach(rights, "width")];
  const xs = topBetween ? spread(tops, "width", gap, from, to) : spread(tops, "width", gap, 0, room.width);
  if (!xs) return null;
  const top = tops.map((size, at) => ({ x: xs[at], y: 0, ...size }));
  /** @type {(start: number, end: number) => number} */
  const under = (start, end) =>
    reach(
      top.filter(({ x, width }) => x < end - 0.5 && x + width > start + 0.5),
      "height",
    );
  const leftYs = spread(lefts, "height", gap, under(0, from), room.height);
  const rightYs = spread(rights, "height", gap, under(to, room.width), room.height);
  const y = under(from, to);
  const centre = { x: from, y, width: to - from, height: room.height - y - reach(foot, "height") };
  // With few seats, the faces need not squeeze the pile.
  const share = hasBoth(room) && sizes.length <= 3 ? 0.45 : 0.38;
  const needed = {
    width: Math.min(room.width * 0.42, 380),
    height: Math.min(room.height * share, Math.max(190, room.height * 0.34)),
  };
  if (!leftYs || !rightYs || centre.width < needed.width || centre.height < needed.height) return null;
  if (foot.some(({ width }) => width > centre.width)) return null;
  const seats = [
    ...foot.map((size) => ({ x: (from + to - size.width) / 2, y: room.height - size.height, ...size })),
    ...lefts.map((size, at) => ({ x: 0, y: leftYs[at], ...size })).reverse(),
    ...top,
    ...rights.map((size, at) => ({ x: room.width - size.width, y: rightYs[at], ...size })),
  ];
  return { seats, centre };
}

/**
 * People as large as they can be, with the other seats in a band beneath them or beside them.
 * @param {Room} room
 * @returns {Box[]}
 */
export function grid(room) {
  const whole = { x: 0, y: 0, width: room.width, height: room.height };
  if (!hasBoth(room)) return tiles(room, whole, room.faces.length);
  const gap = gapFor(room);
  const people = room.faces.filter(Boolean).length;
  const others = room.faces.length - people;
  const across =
    Math.max(narrowestWithoutCards(room), Math.min(room.width * 0.14, room.height * 0.3, 130)) + gap;
  const down = (across - gap) * 0.66 + gap;
  // The band is one row wherever that still holds short names, since a second would halve the faces.
  const isOneRow = others * (room.text * SHORT_NAME + gap) <= room.width + gap;
  const height = (isOneRow ? 1 : Math.ceil(others / Math.floor((room.width + gap) / across))) * down;
  const width = Math.ceil(others / Math.max(1, Math.floor((room.height + gap) / down))) * across;
  /** @type {(faces: Partial<Box>, band: Partial<Box>) => Box[][]} */
  const split = (faces, band) => [
    tiles(room, { ...whole, ...faces }, people),
    tiles({ ...room, shape: 0.7 }, { ...whole, ...band }, others, down - gap),
  ];
  const beneath = split(
    { height: room.height - height },
    { y: room.height - height + gap, height: height - gap },
  );
  const beside = split({ width: room.width - width }, { x: room.width - width + gap, width: width - gap });
  const isBeside = areaOf(beside[0][0]) > areaOf(beneath[0][0]) * CLEARLY_LARGER;
  const [large, small] = isBeside ? beside : beneath;
  const even = tiles(room, whole, room.faces.length);
  if (areaOf(even[0]) * CLEARLY_LARGER >= areaOf(large[0]) || areaOf(small[0]) >= areaOf(large[0]))
    return even.map((box, at) => (room.faces[at] ? box : shrunk(room, box)));
  // The band moves up against the faces, so that together they are centred.
  const way = isBeside ? "x" : "y";
  const margin = large[0][way];
  for (const box of small) box[way] -= margin / 2;
  for (const box of large) box[way] += margin / 2;
  return room.faces.map((isFace) => /** @type {Box} */ ((isFace ? large : small).shift()));
}

/** @type {(room: Room, box: Box) => Box} */
function shrunk(room, box) {
  const width = Math.min(box.width, Math.max(narrowestWithoutCards(room), box.width * 0.6));
  const height = Math.min(box.height * 0.9, Math.max(44, box.height * 0.6));
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}

/**
 * Boxes in reading order, in as many rows as makes them largest.
 * @type {(room: Room, area: Box, count: number, highest?: number) => Box[]}
 */
function tiles(room, area, count, highest = Infinity) {
  const gap = gapFor(room);
  const sizes = Array.from({ length: count }, (_, at) => {
    const [rows, columns] = [at + 1, Math.ceil(count / (at + 1))];
    const widest = (area.width + gap) / columns - gap;
    const height = Math.min(highest, (area.height + gap) / rows - gap, widest * room.shape * 1.15);
    return { rows, columns, height, width: Math.min(widest, (height / room.shape) * 1.2) };
  });
  const { rows, columns, width, height } = sizes.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a));
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    const x = area.x + (area.width + gap) / 2 + ((index % columns) - inRow / 2) * (width + gap);
    return { x, y: area.y + (area.height + gap) / 2 + (row - rows / 2) * (height + gap), width, height };
  });
}

/**
 * Seats in one line, for a phone held sideways.
 * @param {Room} room
 * @returns {Box[]}
 */
export function row(room) {
  const gap = gapFor(room);
  const count = room.faces.length;
  const others = hasBoth(room) ? room.faces.filter((isFace) => !isFace).length : 0;
  const plain = Math.min(NARROWEST, Math.floor((room.width + gap) / count - gap));
  const widest = Math.floor((room.width + gap - others * (plain + gap)) / (count - others) - gap);
  const share = (others ? 0.45 : 0.35) + 0.55 * room.scale;
  const height = Math.min(room.height * Math.min(1, share), widest * room.shape * 1.2);
  const sizes = room.faces.map((isFace) =>
    isFace || !others
      ? { width: Math.min(widest, (height / room.shape) * 1.4), height }
      : { width: plain, height: Math.min(height, plain * room.shape) },
  );
  return (spread(sizes, "width", gap, 0, room.width) ?? []).map((x, at) => ({ x, y: 0, ...sizes[at] }));
}

/**
 * A tapped seat, grown about its own middle as far as the stage lets it.
 * @type {(seat: Box, stage: Box) => Box}
 */
export function enlarged(seat, stage) {
  const width = Math.min(stage.width, Math.max(seat.width * 2, 420), stage.height * 1.6);
  const height = Math.min(stage.height, width * 0.9);
  /** @type {(start: number, least: number, spare: number) => number} */
  const within = (start, least, spare) => Math.max(least, Math.min(start, least + spare));
  const x = within(seat.x + (seat.width - width) / 2, stage.x, stage.width - width);
  const y = within(seat.y + (seat.height - height) / 2, stage.y, stage.height - height);
  return { x, y, width, height };
}

/** @param {Room} room */
const hasBoth = ({ faces }) => faces.includes(true) && faces.includes(false);

/** @param {Room} room */
const narrowestWithoutCards = ({ text }) => Math.max(66, text * SHORT_NAME);

/** @param {Size} size */
const areaOf = ({ width, height }) => Math.max(0, width) * Math.max(0, height);

/** @param {Room} room */
const gapFor = (room) => (Math.min(room.width, room.height) < 400 ? 5 : 14);

/**
 * Where each seat starts when they are spaced along a line, or null if they do not fit.
 * @type {(seats: Size[], way: keyof Size, gap: number, start: number, end: number) => number[] | null}
 */
function spread(seats, way, gap, start, end) {
  const count = seats.length;
  const spare = end - start - seats.reduce((sum, seat) => sum + seat[way], 0);
  if (count && spare < (count - 1) * gap) return null;
  const between = Math.max(gap, spare / (count + 1));
  let next = start + (spare - (count - 1) * between) / 2;
  return seats.map((seat) => {
    next += seat[way] + between;
    return next - seat[way] - between;
  });
}
