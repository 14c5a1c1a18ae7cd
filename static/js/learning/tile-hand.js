/** How a hand fits on a seat's tile: as cards while they can be read, and otherwise as a chip for each rank. */

const LEAST_CARD = 26;
const MOST_CARD = 64;
const MOST_CHIP = 26;
/**
 * How much of a card shows from under the next, across and down, in card widths. The stylesheet has the same.
 */
const SHOWING = { across: 0.54, down: 0.8 };

/**
 * @param {number} cards
 * @param {number} ranks
 * @param {number} width the tile's
 * @param {number} height the tile's, with its name plate
 */
export function handOnTile(cards, ranks, width, height) {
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
  if (fanned.size >= LEAST_CARD) return { asCards: true, ...fanned };
  const chips = largest(ranks, (columns, rows) =>
    Math.min(MOST_CHIP, room.width / columns, room.height / rows),
  );
  return { asCards: false, ...chips };
}
