/** Lays out a card, 100 wide and 140 high, for each range of sizes in cards.css. */

import { COURTS, EMBLEMS, FAMILIES, JOKER } from "./courts.js";
import { bothWays, LETTER_STROKES, place, SUIT_SHAPES, word } from "./marks.js";

const BACK = `
<pattern id="card-weave" x="50" y="70" width="10" height="14" patternUnits="userSpaceOnUse">
  <path d="m5 0 5 7-5 7-5-7z" fill="#c92436" stroke="#e8737c" stroke-width=".5"/>
  <path d="m5 5 1.4 2L5 9 3.6 7z" fill="#f6b8ae"/>
</pattern>
<g id="card-back">
  <rect x="4.5" y="4.5" width="91" height="131" rx="5" fill="#a91526"/>
  <rect x="10" y="10" width="80" height="120" rx="2" fill="url(#card-weave)" stroke="#ffd98a" stroke-width="1.2"/>
  <path d="M50 31Q60 54 79 70 60 86 50 109 40 86 21 70 40 54 50 31z" fill="#8c0f1f" stroke="#ffd98a" stroke-width="1.4"/>
  <g fill="#ffd98a">${bothWays('<path d="M60 60c-5-9-21-6-20 4 .6 6 7 7 11 9.5 3 2 2.5 5 0 6 8 0 10-8 3-11.5-4-2-8-3-8-6 0-5 9-6 14-2"/>')}</g>
</g>`;

const SWIPE = `
<linearGradient id="card-dusk" x2=".4" y2="1"><stop stop-color="#8444d6"/><stop offset="1" stop-color="#3a1a78"/></linearGradient>
<g id="card-swipe">
  <rect x="-30" y="-64" width="60" height="128" rx="6" fill="url(#card-dusk)"/>
  <path d="M-8 59C18 48 27 6 21-40 33 6 27 54-8 59" fill="#86f0c4"/>
  <path d="M8-59C-18-48-27-6-21 40-33-6-27-54 8-59" fill="#ffd257"/>
  <g color="#fff" transform="rotate(-86) skewX(-10)">${word("SWIPE", 0, 0, 0.62)}</g>
</g>`;

/** Drawings that cards share, put in the page once. */
export const ART = [
  ...Object.entries(LETTER_STROKES).map(
    ([letter, d]) =>
      `<path id="card-${letter}" d="${d}" fill="none" stroke="currentColor" stroke-width="5.4" stroke-linecap="round" stroke-linejoin="round"/>`,
  ),
  ...Object.entries(SUIT_SHAPES).map(([suit, d]) => `<path id="card-pip-${suit}" d="${d}"/>`),
  ...Object.entries(COURTS).flatMap(([rank, draw]) =>
    Object.entries(FAMILIES).map(([suit, colours]) => `<g id="card-${rank}${suit}">${draw(colours)}</g>`),
  ),
  ...Object.entries(EMBLEMS).map(([rank, emblem]) => `<g id="card-emblem-${rank}">${emblem}</g>`),
  `<g id="card-joker">${JOKER}</g>`,
  `<clipPath id="card-niche"><path id="card-arch" d="M36 130V56a29.5 29.5 0 0 1 59 0v74a5 5 0 0 1-5 5H41a5 5 0 0 1-5-5"/></clipPath>`,
  BACK,
  SWIPE,
].join("");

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

/**
 * @param {string} card
 * @param {string | null} wild
 */
export function drawCard(card, wild) {
  if (card === "XX") return wild === "swipe" ? boxedSwipe() : joker();
  if (!/^[A2-9TJQK][SHDC]$/.test(card)) return place("back", 0, 0);
  const [rank, pip] = [card[0], `pip-${card[1]}`];
  return bySize(
    place(rank, rank === "T" ? 15 : 12, 13, 1.85) + place(pip, 66, 108, 2.6),
    place(rank, 8.5, 9.5, 1.05) +
      place(pip, 19, 58, 1.15) +
      (rank in COURTS ? inNiche(card) : place(pip, 64, 101, 2.8)),
    centre(card, pip) + bothWays(place(rank, 7.5, 8, 0.78) + place(pip, 15.3, 44, 0.8)),
  );
}

/** @type {(small: string, medium: string, large: string) => string} */
const bySize = (small, medium, large) =>
  `<g class="card-small">${small}</g><g class="card-medium">${medium}</g><g class="card-large">${large}</g>`;

/** One upright figure, which stays clear at sizes where two would blur. @param {string} figure */
function inNiche(figure) {
  return `<use href="#card-arch" fill="#fbeec6"/><g clip-path="url(#card-niche)">${place(figure, 65.5, 36.5, 1.5)}</g>`;
}

/**
 * @param {string} card
 * @param {string} pip
 */
function centre(card, pip) {
  if (card[0] in COURTS) {
    const belt = `<rect x="18.5" y="68" width="63" height="4" rx="2" fill="#f5bf3c" stroke="#2a2233" stroke-width=".7"/>`;
    return bothWays(place(`emblem-${card[0]}`, 50, 5) + place(card, 50, 5)) + belt;
  }
  if (card[0] === "A") {
    const ring = `<g fill="none" stroke="#dba62b"><circle cx="50" cy="70" r="28"/><circle cx="50" cy="70" r="31" stroke-width="1.4" stroke-dasharray="0 4.060" stroke-linecap="round"/></g>`;
    return ring + place(pip, 50, card[1] === "H" ? 72 : 69, 1.9);
  }
  const size = PIPS[card[0]].length > 8 ? 0.8 : 0.92;
  return PIPS[card[0]].map(([x, y]) => place(pip, x, y, y > 70 ? -size : size)).join("");
}

function joker() {
  return bySize(
    place("pip-star", 33, 36, 2.8) + place("joker", 62, 56, 1.1),
    place("pip-star", 20, 22, 1.6) + inNiche("joker"),
    bothWays(place("pip-star", 15, 17, 1.1)) + place("joker", 51, 14, 1.2) + word("JOKER", 49, 110, 0.34),
  );
}

function boxedSwipe() {
  return bySize(
    place("pip-bolt", 24, 38, 2.8) + place("swipe", 70, 84, 0.8),
    place("pip-bolt", 18, 28, 1.9) + place("swipe", 65, 70, 1),
    bothWays(place("pip-bolt", 11.5, 21, 1.25)) + place("swipe", 50, 70, 0.94),
  );
}
