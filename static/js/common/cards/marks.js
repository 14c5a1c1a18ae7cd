/** Ranks and suits as paths, so that they look the same whatever fonts a device has. */

/** The ranks, and the letters of JOKER and SWIPE: centre lines in a box 20 wide and 30 high. @type {Record<string, string>} */
const LETTER_STROKES = {
  A: "M0 30 10 0l10 30M3.5 21.5h13",
  2: "M1.5 7.5C2 2.5 5.5 0 10 0c5 0 8.5 3 8.5 7.8C18.5 15 8 20 1.5 30H19",
  3: "M2 0h16L8.5 11.8C15 11.3 19 15 19 20.5 19 26.5 15 30 10 30c-4.5 0-7.5-2-9-5.5",
  4: "M15 30V0L0 21.5h20.5",
  5: "M17.5 0H4L2.5 13.5C9 8.5 19 11 19 20.3 19 26.5 15 30 10 30c-4.5 0-7.5-2-9-5.5",
  6: "M16.5 2.3C15 .8 13 0 10.8 0 4 0 1 6.5 1 17c0 9 3.5 13 9 13s9-4 9-9.3-3.5-9-8.5-9S1.3 15.5 1.2 20",
  7: "M1 0h18C12.5 9 8.5 19 7.5 30",
  8: "M10 13.5c-4.5 0-7.6-2.8-7.6-6.8S5.5 0 10 0s7.6 2.7 7.6 6.7-3.1 6.8-7.6 6.8c-5.5 0-9 3.5-9 8.3S4.5 30 10 30s9-3.4 9-8.2-3.5-8.3-9-8.3",
  9: "M3.5 27.7C5 29.2 7 30 9.2 30 16 30 19 23.5 19 13c0-9-3.5-13-9-13S1 4 1 9.3s3.5 9 8.5 9 9.2-3.8 9.3-8.3",
  T: "M-2 2.5 1 0v30M16 0c-5 0-6.5 5.5-6.5 15S11 30 16 30s6.5-5.5 6.5-15S21 0 16 0",
  J: "M9 0h8v21.5c0 5.5-3 8.5-7.7 8.5S1.8 27 1.5 22.5",
  Q: "M10 0C3.5 0 .5 5.5.5 14.5S3.5 29 10 29s9.5-5.5 9.5-14.5S16.5 0 10 0m1 20.5L20.5 31.5",
  K: "M1.5 0v30M18 0 1.5 19m6.2-6.5L19.5 30",
  E: "M18 0H2v30h16M2 14.5h13",
  I: "M10 0v30M4 0h12M4 30h12",
  O: "M10 0C3.5 0 .5 5.5.5 15S3.5 30 10 30s9.5-5.5 9.5-15S16.5 0 10 0",
  P: "M2 30V0h8c12 0 12 17 0 17H2",
  R: "M2 30V0h8c11.5 0 11.5 16 0 16H2m8 0 9 14",
  S: "M17.5 4C13-3 1.5-.5 2 7.5S18.5 14 18.5 22.5 5 33 1.5 25",
  W: "m-2 0 5 30 7-22 7 22 5-30",
};

/** Outlines about the origin, 20 high. @type {Record<string, string>} */
const SUIT_SHAPES = {
  S: "M0-10C3-5.5 9.3-2.5 9.3 2.5c0 4.7-6 6.2-8.4 2.1Q1.2 8.3 3.8 10h-7.6Q-1.2 8.3-.9 4.6C-3.3 8.7-9.3 7.2-9.3 2.5-9.3-2.5-3-5.5 0-10",
  H: "M0 10C-3 5.2-9.7 1.2-9.7-4.2-9.7-10.3-1.8-11.3 0-5.2 1.8-11.3 9.7-10.3 9.7-4.2 9.7 1.2 3 5.2 0 10",
  D: "M0-10.5Q3.7-4.7 8.5 0 3.7 4.7 0 10.5-3.7 4.7-8.5 0-3.7-4.7 0-10.5",
  C: "M-2.7-1.7a4.6 4.6 0 1 1 5.4 0A4.6 4.6 0 1 1 .9 4Q1.1 8.3 3.8 10h-7.6Q-1.1 8.3-.9 4a4.6 4.6 0 1 1-1.8-5.7",
  star: "m0-10 2.9 6.4 7 .8-5.2 4.7 1.5 6.9L0 5.3l-6.2 3.5 1.5-6.9-5.2-4.7 7-.8z",
  bolt: "M3.5-10-6 2h5l-2.5 8L6-2.5H1z",
};

/**
 * @param {string} drawing
 * @param {number} x
 * @param {number} y
 * @param {number} [scale] a negative one turns it upside down
 */
export const place = (drawing, x, y, scale = 1) =>
  `<g transform="translate(${x} ${y}) scale(${scale})">${drawing}</g>`;

/**
 * Moves and scales a path by rewriting its numbers, since a browser would composite each `transform`
 * separately.
 * @type {(path: string, x: number, y: number, scale: number) => string}
 */
function moved(path, x, y, scale) {
  return path.replace(/([a-z])([^a-z]*)/gi, (_, letter, text, at) => {
    const numbers = (text.match(/-?(\d*\.\d+|\d+)/g) ?? []).map(Number);
    const kind = letter.toLowerCase();
    const placed = numbers.map((/** @type {number} */ number, /** @type {number} */ n) => {
      // An arc's radii have no sign, and its angle and flags no length.
      if (kind === "a" && n % 7 < 5) return n % 7 < 2 ? number * Math.abs(scale) : number;
      const isAcross = kind === "h" || (kind === "a" ? n % 7 === 5 : kind !== "v" && n % 2 === 0);
      // A path's first point is absolute however it is written.
      const isAbsolute = letter !== kind || (at === 0 && n < 2);
      return number * scale + (isAbsolute ? (isAcross ? x : y) : 0);
    });
    const [first, second, ...rest] = placed.map(
      (/** @type {number} */ number) => Math.round(number * 100) / 100,
    );
    if (at === 0 && letter === "m") return `M${first} ${second}${rest.length ? `l${rest.join(" ")}` : ""}`;
    return letter + [first, second, ...rest].filter((number) => number !== undefined).join(" ");
  });
}

/** @typedef {[x: number, y: number, scale: number]} Spot A negative scale turns a mark upside down. */

/** @type {(suit: string, ...spots: Spot[]) => string} */
export const pips = (suit, ...spots) =>
  `<path d="${spots.map((spot) => moved(SUIT_SHAPES[suit], ...spot)).join("")}"/>`;

/** @type {(path: string, scale: number) => string} */
const stroked = (path, scale) =>
  `<path d="${path}" fill="none" stroke="currentColor" stroke-width="${5.4 * scale}" stroke-linecap="round" stroke-linejoin="round"/>`;

/** @type {(character: string, ...spots: Spot[]) => string} */
export const letters = (character, ...spots) =>
  stroked(spots.map((spot) => moved(LETTER_STROKES[character], ...spot)).join(""), spots[0][2]);

/** A spot, and its twin for the player opposite. @type {(...spot: Spot) => Spot[]} */
export const corners = (x, y, scale) => [
  [x, y, scale],
  [100 - x, 140 - y, -scale],
];

/**
 * A drawing together with its twin for the player opposite.
 * @param {string} drawing
 */
export function bothWays(drawing) {
  return `${drawing}<g transform="rotate(180 50 70)">${drawing}</g>`;
}

/**
 * A word centred on a point.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
export function word(text, x, y, scale) {
  const left = (/** @type {number} */ n) => x + ((n - text.length / 2) * 28 + 4) * scale;
  const paths = [...text].map((character, n) =>
    moved(LETTER_STROKES[character], left(n), y - 15 * scale, scale),
  );
  return stroked(paths.join(""), scale);
}
