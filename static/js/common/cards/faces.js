/** Lays out a card, 100 wide and 140 high, in the way that reads best at its size. */

import { COURTS, EMBLEMS, FAMILIES, JOKER } from "./courts.js";
import { bothWays, corners, letters, pips, place, word } from "./marks.js";

/**
 * @typedef {"small" | "medium" | "large"} Size
 * @typedef {{marks?: string, picture?: string}} Face Marks take the card's colour. A picture has its own.
 */

const BACK = `
<pattern id="card-weave" x="50" y="70" width="10" height="14" patternUnits="userSpaceOnUse">
  <path d="m5 0 5 7-5 7-5-7z" fill="#c92436" stroke="#e8737c" stroke-width=".5"/>
  <path d="m5 5 1.4 2L5 9 3.6 7z" fill="#f6b8ae"/>
</pattern>
<g>
  <rect x="4.5" y="4.5" width="91" height="131" rx="5" fill="#a91526"/>
  <rect x="10" y="10" width="80" height="120" rx="2" fill="url(#card-weave)" stroke="#ffd98a" stroke-width="1.2"/>
  <path d="M50 31Q60 54 79 70 60 86 50 109 40 86 21 70 40 54 50 31z" fill="#8c0f1f" stroke="#ffd98a" stroke-width="1.4"/>
  <g fill="#ffd98a">${bothWays('<path d="M60 60c-5-9-21-6-20 4 .6 6 7 7 11 9.5 3 2 2.5 5 0 6 8 0 10-8 3-11.5-4-2-8-3-8-6 0-5 9-6 14-2"/>')}</g>
</g>`;

const SWIPE = `
<linearGradient id="card-dusk" x2=".4" y2="1"><stop stop-color="#8444d6"/><stop offset="1" stop-color="#3a1a78"/></linearGradient>
<g>
  <rect x="-30" y="-64" width="60" height="128" rx="6" fill="url(#card-dusk)"/>
  <path d="M-8 59C18 48 27 6 21-40 33 6 27 54-8 59" fill="#86f0c4"/>
  <path d="M8-59C-18-48-27-6-21 40-33-6-27-54 8-59" fill="#ffd257"/>
  <g color="#fff" transform="rotate(-86) skewX(-10)">${word("SWIPE", 0, 0, 0.62)}</g>
</g>`;

const ARCH = "M36 130V56a29.5 29.5 0 0 1 59 0v74a5 5 0 0 1-5 5H41a5 5 0 0 1-5-5";
const BELT = `<rect x="18.5" y="68" width="63" height="4" rx="2" fill="#f5bf3c" stroke="#2a2233" stroke-width=".7"/>`;
const RING = `<g fill="none" stroke="#dba62b"><circle cx="50" cy="70" r="28"/><circle cx="50" cy="70" r="31" stroke-width="1.4" stroke-dasharray="0 4.060" stroke-linecap="round"/></g>`;

const [LEFT, MIDDLE, RIGHT] = [37, 50, 63];
/** @type {(...rows: number[]) => number[][]} */
const pairs = (...rows) => rows.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @type {(...rows: number[]) => number[][]} */
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(30, 110),
  3: singles(30, 70, 110),
  4: pairs(30, 110),
  5: [...pairs(30, 110), ...singles(70)],
  6: pairs(30, 70, 110),
  7: [...pairs(30, 70, 110), ...singles(50)],
  8: [...pairs(30, 70, 110), ...singles(50, 90)],
  9: [...pairs(25, 55, 85, 115), ...singles(70)],
  T: [...pairs(25, 55, 85, 115), ...singles(40, 100)],
};

/** @type {(width: number) => Size} */
export const sizeFor = (width) => (width < 42 ? "small" : width < 76 ? "medium" : "large");

/** @param {string} card */
export const isFaceUp = (card) => /^([A2-9TJQK][SHDC]|XX)$/.test(card);

/**
 * Returns a card's HTML. A picture is a single image, so that a card has only a few DOM nodes.
 * @param {string} card
 * @param {string | null} wild
 * @param {Size} size
 */
export function drawCard(card, wild, size) {
  const { marks, picture } = faceOf(card, wild, size);
  const image = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">${picture}</svg>`;
  return (
    (picture ? `<img alt="" src="data:image/svg+xml,${encodeURIComponent(image)}">` : "") +
    (marks ? `<svg viewBox="0 0 100 140" aria-hidden="true">${marks}</svg>` : "")
  );
}

/** @type {(card: string, wild: string | null, size: Size) => Face} */
function faceOf(card, wild, size) {
  if (!isFaceUp(card)) return { picture: BACK };
  if (card === "XX") return (wild === "swipe" ? boxedSwipe() : joker())[size];
  const [rank, suit] = card;
  if (size === "small")
    return { marks: letters(rank, [rank === "T" ? 15 : 12, 13, 1.85]) + pips(suit, [66, 108, 2.6]) };
  const figure = COURTS[rank]?.(FAMILIES[suit]);
  if (size === "medium") {
    const index = letters(rank, [8.5, 9.5, 1.05]) + pips(suit, [19, 58, 1.15]);
    return figure
      ? { marks: index, picture: inNiche(figure) }
      : { marks: index + pips(suit, [64, 101, 2.8]) };
  }
  const indices = letters(rank, ...corners(7.5, 8, 0.78)) + pips(suit, ...corners(15.3, 44, 0.8));
  if (figure) return { marks: indices, picture: bothWays(place(EMBLEMS[rank] + figure, 50, 5)) + BELT };
  if (rank === "A") return { marks: indices + RING + pips(suit, [50, suit === "H" ? 72 : 69, 1.9]) };
  const scale = PIPS[rank].length > 8 ? 0.8 : 0.92;
  /** @type {import("./marks.js").Spot[]} */
  const spots = PIPS[rank].map(([x, y]) => [x, y, y > 70 ? -scale : scale]);
  return { marks: indices + pips(suit, ...spots) };
}

/** One upright figure, which stays clear at sizes where two would blur. @param {string} figure */
function inNiche(figure) {
  const niche = `<clipPath id="niche"><path d="${ARCH}"/></clipPath><path d="${ARCH}" fill="#fbeec6"/>`;
  return `${niche}<g clip-path="url(#niche)">${place(figure, 65.5, 36.5, 1.5)}</g>`;
}

/** @returns {Record<Size, Face>} */
function joker() {
  return {
    small: { marks: pips("star", [33, 36, 2.8]), picture: place(JOKER, 62, 56, 1.1) },
    medium: { marks: pips("star", [20, 22, 1.6]), picture: inNiche(JOKER) },
    large: {
      marks: pips("star", ...corners(15, 17, 1.1)) + word("JOKER", 49, 110, 0.34),
      picture: place(JOKER, 51, 14, 1.2),
    },
  };
}

/** @returns {Record<Size, Face>} */
function boxedSwipe() {
  return {
    small: { marks: pips("bolt", [24, 38, 2.8]), picture: place(SWIPE, 70, 84, 0.8) },
    medium: { marks: pips("bolt", [18, 28, 1.9]), picture: place(SWIPE, 65, 70, 1) },
    large: { marks: pips("bolt", ...corners(11.5, 21, 1.25)), picture: place(SWIPE, 50, 70, 0.94) },
  };
}
