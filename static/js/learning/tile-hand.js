/** How a hand fits on a seat's tile: as cards while they can be read, and otherwise as a chip for each card. */

const LEAST_CARD = 26;
const MOST_CARD = 64;
const LEAST_CHIP = 15;
const MOST_CHIP = 26;
/**
 * How much of a card shows from under the next, across and down, in card widths. The stylesheet has the same.
 */
const SHOWING = { across: 0.54, down: 0.8 };

/**
 * @param {number} cards
 * @param {number} width the tile's
 * @param {number} height the tile's, with its name plate
 */
export function handOnTile(cards, width, height) {
  const room = { width: width - 6, height: height - Math.max(18, height * 0.19) - 4 };
  /** @type {(count: number, sizeOf: (columns: number, rows: number) => number) => {size: number, columns: number}} */
  const largest = (count, sizeOf) =>
    [1, 2, 3, 4]
      .map((rows) => {
        const columns = Math.max(1, Math.ceil(count / rows));
        return { columns, size: sizeOf(columns, rows) };
      })
      .reduce((best, next) => (next.size > best.size ? next : best));
  const fanned = largest(cards, (columns, rows) =>
    Math.min(
      MOST_CARD,
      room.width / (1 + (columns - 1) * SHOWING.across),
      room.height / (1.4 + (rows - 1) * SHOWING.down),
    ),
  );
  if (fanned.size >= LEAST_CARD) return { asCards: true, places: cards, ...fanned };
  const chips = largest(cards, (columns, rows) =>
    Math.min(MOST_CHIP, room.width / columns, room.height / rows),
  );
  if (chips.size >= LEAST_CHIP) return { asCards: false, places: cards, ...chips };
  const [columns, rows] = [room.width, room.height].map((side) => Math.max(1, Math.floor(side / LEAST_CHIP)));
  return { asCards: false, places: columns * rows, size: LEAST_CHIP, columns };
}
