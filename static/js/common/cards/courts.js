/** The court figures and the joker: busts centred on x = 0, from the hat at y = 0 to y = 66. */

const INK = "#2a2233";
const GOLD = "#f5bf3c";
const WHITE = "#fffdf6";
const RED = "#d02334";
const BLUE = "#23508f";
const GREEN = "#177a5b";
const PURPLE = "#6a35b5";

/** @typedef {{robe: string, trim: string, skin: string, hair: string, beard: string}} Colours */

/** The colours of each suit's figures. @type {Record<string, Colours>} */
export const FAMILIES = {
  S: { robe: BLUE, trim: RED, skin: "#fbd9bb", hair: "#4a3a38", beard: "#e4e6ec" },
  H: { robe: RED, trim: BLUE, skin: "#fddfc6", hair: "#e9a23b", beard: "#e9a23b" },
  C: { robe: GREEN, trim: BLUE, skin: "#c98d62", hair: "#3a2c2e", beard: "#d9dbe2" },
  D: { robe: RED, trim: GREEN, skin: "#eebd94", hair: "#8d4524", beard: "#a4562c" },
};

/** @type {(fill: string, d: string) => string} */
const shape = (fill, d) => `<path fill="${fill}" d="${d}"/>`;
/** @type {(d: string, colour?: string, width?: number) => string} */
const line = (d, colour = INK, width = 0.7) =>
  `<path fill="none" stroke="${colour}" stroke-width="${width}" d="${d}"/>`;
/** @type {(fill: string, x: number, y: number, r: number) => string} */
const bead = (fill, x, y, r) => `<circle fill="${fill}" cx="${x}" cy="${y}" r="${r}" stroke-width=".5"/>`;
/** @type {(...parts: string[]) => string} */
const mirrored = (...parts) => `${parts.join("")}<g transform="scale(-1 1)">${parts.join("")}</g>`;
/** @type {(...parts: string[]) => string} */
const outlined = (...parts) =>
  `<g stroke="${INK}" stroke-width=".7" stroke-linejoin="round" stroke-linecap="round">${parts.join("")}</g>`;

const SHOULDERS = "M-30 66c0-14 9-19 22-22H8c13 3 22 8 22 22";
const NECK = "M-4 39v7q4 5 8 0v-7";

/** @param {string} skin */
function face(skin) {
  return (
    shape(skin, "M-9.5 20v11c0 7 5 11.5 9.5 11.5S9.5 38 9.5 31V20z") +
    mirrored(
      `<circle cx="6" cy="34" r="2.1" fill="#ee6a5f" opacity=".4" stroke="none"/>`,
      bead(INK, 4, 29.6, 0.95),
      line("M2.3 26.6q2-1.3 4 0"),
    ) +
    line("M.3 30.5-1 33.8q1 .8 2 .2", INK, 0.55)
  );
}

/** @param {Colours} colours */
function king({ robe, trim, skin, beard }) {
  return outlined(
    shape(robe, SHOULDERS),
    shape(trim, "M-10 66V45h20v21"),
    line("M-9 54q9 10 18 0", GOLD, 1.8),
    shape(GOLD, "m0 57 3.2 4L0 65l-3.2-4z"),
    mirrored(
      shape(WHITE, "M6 42q9 1 16 6-7 6-7 18H7q2-12-1-24"),
      line("M16 48.5v1.3M11.5 53v1.5m0 5.5v1.5", INK, 1.3),
      line("M25 54q-4 5-4 11.5", GOLD, 1.5),
      shape(beard, "M9 20c6 4 3 12 6.5 17 1.5 5-5 8-8.5 4z"),
    ),
    face(skin),
    shape(beard, "M-9.5 31C-11.5 44-5 51 0 54c5-3 11.5-10 9.5-23C8.5 37 5 37 0 36c-5 1-8.5 1-9.5-5z"),
    line("M-4 43q0 3 1.5 5M4 43q0 3-1.5 5M0 44v6", INK, 0.4),
    shape("#b8323c", "M-2.8 38q2.8 5 5.6 0z"),
    mirrored(shape(beard, "M0 35.3c3-2 5 2 9 .7-1.5 4-7 3.5-9 1.5z")),
    shape(robe, "M-11 16C-12 2 12 2 11 16z"),
    shape(GOLD, "m-11 20-4-12.5 8 6.5L0 3.5 7 14l8-6.5L11 20z"),
    shape(GOLD, "M-11.5 19q11.5-2.5 23 0v4q-11.5-2.5-23 0z"),
    mirrored(bead(WHITE, 15, 7, 1.7), bead(trim, 6.5, 20.2, 1)),
    bead(WHITE, 0, 2.8, 1.9),
    bead(trim, 0, 19.8, 1),
    shape(robe, "m0 9.5 2 3-2 3-2-3z"),
  );
}

/** @param {Colours} colours */
function queen({ robe, trim, skin, hair }) {
  return outlined(
    shape(hair, "M0 14c-15 0-13 14-15 21s-4 13 4 16h22c8-3 6-9 4-16S15 14 0 14"),
    shape(robe, "M-30 66c0-12 7-17 19-19h22c12 2 19 7 19 19"),
    shape(trim, "m-8 66-3-14h22L8 66"),
    line("m-5 59 10 5m0-5-10 5", GOLD, 0.9),
    shape(skin, "M-3.6 39v4.5q-1 3-7.4 3.5C-9 58 9 58 11 47q-6.4-.5-7.4-3.5V39"),
    shape(
      WHITE,
      "M-11 46.5C-9 57 9 57 11 46.5l6 1.5q0 4.5-4 4.5 0 4.5-5 3.8-2 4-8 1.7-6 2.3-8-1.7-5 .7-5-3.8-4 0-4-4.5z",
    ),
    mirrored(
      line("M23 52q-5 5-5.5 13.5", GOLD, 1.5),
      bead(GOLD, 24, 61, 1.3),
      bead(WHITE, 4.6, 46.6, 1),
      bead(WHITE, 2.6, 48.4, 1),
    ),
    bead(trim, 0, 49.8, 1.5),
    face(skin),
    mirrored(
      shape(hair, "M0 18c9-2 12 5 10.5 13C9 25 3 25 0 20.5z"),
      line("m4.8 29 1.5-.8", INK, 0.6),
      line("M13 33q-1 5 1.5 10", INK, 0.4),
      bead(GOLD, 10, 35.5, 1.3),
    ),
    `<path fill="${RED}" stroke="none" d="M-3.2 36.8q2-1 3.2-.2 1.2-.8 3.2.2-3.2 4.6-6.4 0"/>`,
    shape(
      GOLD,
      "m-9.5 19-4-9.5q4 4 6.5 3.5l.7-6.5Q-4 11-2.5 11L0 3.5 2.5 11Q4 11 6.3 6.5L7 13q2.5.5 6.5-3.5l-4 9.5Q0 16-9.5 19z",
    ),
    mirrored(bead(WHITE, 13.6, 9, 1.4), bead(WHITE, 6.4, 6, 1.4)),
    bead(WHITE, 0, 3, 1.6),
    bead(robe, 0, 14.2, 1.6),
  );
}

/** @param {Colours} colours */
function jack({ robe, trim, skin, hair }) {
  return outlined(
    shape(trim, SHOULDERS),
    shape(robe, "M-15 66q0-12-4-18.5L-8 44H8l11 3.5Q15 54 15 66"),
    mirrored(line("M18 48.5Q14.5 55 14.5 65.5M22 52.5q-2 6-1.5 13M26 57q-1 4-.5 8.5", GOLD, 1.3)),
    shape(GOLD, "M-2.5 66V48h5v18"),
    ...[55, 59, 63].map((y) => bead(robe, 0, y, 0.9)),
    shape(hair, "M-10 20c-4 5-2 11-4.5 15 0 5 5 6 8 4h13c3 2 8 1 8-4C12 31 14 25 10 20z"),
    shape(skin, NECK),
    mirrored(shape(WHITE, "m0 48 4.5-5.5L12 45 7 53.5z")),
    face(skin),
    line("M-3.3 37q3.3 2.8 6.6-.3"),
    shape(hair, "M-10 20v8q3-1.5 4.5-4.5Q2 26 7 23l3 5v-8z"),
    shape(WHITE, "M4 16C3 6 9 0 19 1.5 16 4 17 6 14 8c0 4-5 7-10 8"),
    line("M5 15q3-8 10-11.5", INK, 0.4),
    shape(robe, "M-11 20c-10-3-5-12 7-12 9 0 22 6 15 12z"),
    shape(GOLD, "M-11.5 18.5q11.5-3 23 0v4q-11.5-3-23 0z"),
    bead(trim, 6, 18.5, 2.3),
  );
}

/** @type {Record<string, (colours: Colours) => string>} */
export const COURTS = { J: jack, Q: queen, K: king };

/** A pennant, a flower and a sword, which stand behind the figures. @type {Record<string, string>} */
export const EMBLEMS = {
  J: outlined(
    shape(GOLD, "M23.5 22h2v34h-2z"),
    shape("#dfe6ee", "M24.5 8q6 10 0 16-6-6 0-16"),
    shape(RED, "M25.5 26h8l-3 3.5 3 3.5h-8z"),
  ),
  Q: outlined(
    line("M24.5 34q-1.5 9 .5 19", GREEN, 1.3),
    shape(GREEN, "M24 45q1-6 7-6-1 6-7 6"),
    ...[0, 72, 144, 216, 288].map(
      (angle) => `<g transform="rotate(${angle} 24.5 31)">${bead(RED, 24.5, 27.8, 2.6)}</g>`,
    ),
    bead(GOLD, 24.5, 31, 1.9),
  ),
  K: outlined(
    shape("#dfe6ee", "M22 50V15l2.5-6 2.5 6v35z"),
    line("M24.5 16v27", "#8794a5"),
    shape(GOLD, "M18 42h13v3h-5v10h-3V45h-5z"),
  ),
};

export const JOKER = outlined(
  shape(PURPLE, "M0 72V44h8c13 3 19 8 20 17Q16 72 0 72"),
  shape(GREEN, "M0 72V44h-8c-13 3-19 8-20 17Q-16 72 0 72"),
  shape(GOLD, "M-7 41-21 50l10 .5L-11 60l7.5-6L0 63l3.5-9 7.5 6v-9.5L21 50 7 41z"),
  mirrored(bead(RED, 21, 50.5, 1.8), bead(RED, 11, 60, 1.8), shape("#fbd9bb", "M9 27c5-2 4 7 0 7")),
  bead(RED, 0, 62.5, 1.8),
  face("#fbd9bb"),
  shape("#a01f2e", "M-5 35.8q5 1.4 10 0C4 42-4 42-5 35.8"),
  line("M-3.3 37q3.3.7 6.6 0", WHITE, 1),
  bead(RED, 0, 33, 1.6),
  shape(RED, "M-7 20C-8 10-3 2 6 2 3 7 7 12 7 20z"),
  shape(PURPLE, "M0 21C-3 7-19 3-21 20c4-5 9-4 10.5 3z"),
  shape(GREEN, "M0 21C3 7 19 3 21 20c-4-5-9-4-10.5 3z"),
  shape(GOLD, "M-11 20.5q11-3.5 22 0V24q-11-3.5-22 0z"),
  mirrored(bead(GOLD, 21, 21.5, 2.3)),
  bead(GOLD, 7.5, 2.5, 2.3),
);
