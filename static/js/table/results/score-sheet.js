/** The sheet of all rounds, wherever the table's markup has one. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { el, findAll } from "../../common/dom.js";
import { nameElement, rebuild } from "../draw.js";
import { playerOf } from "../sentences.js";

/** @type {PartMaker} */
export function scoreSheets(table) {
  const sheets = findAll(".score-sheet", table.root);
  return {
    draw(state) {
      const facts = [state.seats.map((seat) => [seat.name, seat.score]), state.played_by, state.sheet];
      for (const sheet of sheets) rebuild(sheet, facts, () => scoreSheet(table, state));
    },
  };
}

/**
 * Where a seat changed hands, a row of the new names comes between the rounds.
 * @type {(table: Table, state: State) => HTMLElement[]}
 */
function scoreSheet({ words }, state) {
  /** @type {(heading: string, numbers: (number | undefined)[]) => HTMLElement} */
  const line = (heading, numbers) =>
    el("tr", {}, el("th", { scope: "row" }, heading), ...numbers.map((n) => el("td", {}, String(n ?? ""))));
  const namesIn = (/** @type {number} */ round) =>
    state.seats.map((_, seat) => playerOf(words, state, seat, round).name);
  const column = (/** @type {string} */ name) =>
    name ? el("th", { scope: "col" }, nameElement(name)) : el("td");
  const rounds = state.sheet.flatMap((points, index) => {
    const before = namesIn(Math.max(1, index));
    const changes = namesIn(index + 1).map((name, seat) => (name === before[seat] ? "" : name));
    const newNames = changes.some(Boolean)
      ? [el("tr", { class: "new-names" }, el("td"), ...changes.map(column))]
      : [];
    const played = points.map((each, seat) => (index < (state.seats[seat].missed ?? 0) ? undefined : each));
    return [...newNames, line(String(index + 1), played)];
  });
  const starts = state.seats.map(({ missed, start }) => (missed ? start : undefined));
  if (state.seats.some(({ missed }) => missed)) rounds.unshift(line(words.gettext("Started on"), starts));
  return [
    el(
      "thead",
      {},
      el("tr", {}, el("th", { scope: "col" }, words.gettext("Round")), ...namesIn(1).map(column)),
    ),
    el("tbody", {}, ...rounds),
    el(
      "tfoot",
      {},
      line(
        words.gettext("Total"),
        state.seats.map((seat) => seat.score),
      ),
    ),
  ];
}
