/** Lays out a card, 100 wide and 140 high, for each range of sizes in cards.css. */

import { bothWays, place, RANK_STROKES, SUIT_SHAPES } from "./marks.js";

const BACK = `<pattern id="card-weave" width="10" height="14" patternUnits="userSpaceOnUse"><path d="m5 0 5 7-5 7-5-7z" fill="#c62535" stroke="#e9707a" stroke-width=".6"/></pattern>
<g id="card-back"><rect x="5" y="5" width="90" height="130" rx="5" fill="#a81626"/><rect x="10" y="10" width="80" height="120" rx="2" fill="url(#card-weave)" stroke="#ffd98a"/></g>`;

/** Drawings that cards share, put in the page once. */
export const ART = [
  ...Object.entries(RANK_STROKES).map(
    ([rank, d]) =>
      `<path id="card-${rank}" d="${d}" fill="none" stroke="currentColor" stroke-width="5.2" stroke-linecap="round" stroke-linejoin="round"/>`,
  ),
  ...Object.entries(SUIT_SHAPES).map(([suit, d]) => `<path id="card-${suit}" d="${d}"/>`),
  BACK,
].join("");

/**
 * @param {string} card
 * @param {string | null} wild
 */
export function drawCard(card, wild) {
  if (card === "XX")
    return bothWays(place("star", 18, 20, 1.3)) + place("star", 50, 70, wild === "swipe" ? 3 : 2);
  if (!/^[A2-9TJQK][SHDC]$/.test(card)) return place("back", 0, 0);
  const [rank, suit] = card;
  const index = place(rank, 9, 10, 1.05) + place(suit, 19.5, 60, 1.2) + place(suit, 63, 101, 2.8);
  return `<g class="card-small">${place(rank, 14, 14, 1.7)}${place(suit, 64, 106, 2.6)}</g><g class="card-medium">${index}</g><g class="card-large">${index}</g>`;
}
