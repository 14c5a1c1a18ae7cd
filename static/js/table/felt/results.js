/** The end of a round or a game: leftover cards, points, the score sheet, and what comes next. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { el, find, findAll } from "../../common/dom.js";
import { listed } from "../../common/words.js";
import {
  aroundNumber,
  cardElement,
  nameElement,
  rebuild,
  setAttributes,
  setHidden,
  setText,
} from "../draw.js";
import { headline, playerOf, RANK_ORDER } from "../sentences.js";
import { isStopped } from "../status.js";

const MOST_SHOWN_SINGLY = 9;

/** @type {PartMaker} */
export function results(table) {
  const { root } = table;
  const [ready, again, countdown] = [".ready", ".play-again", ".countdown"].map((name) => find(name, root));
  const sheets = findAll(".score-sheet", root);

  ready.addEventListener("click", () => {
    const { state } = table;
    if (state && ready.getAttribute("aria-disabled") !== "true")
      table.send({ type: "ready", round: state.round });
  });
  again.addEventListener(
    "click",
    () => table.state && table.send({ type: "play_again", game: table.state.game }),
  );

  /** @param {State} state */
  function tick({ deal_in }) {
    setHidden(countdown, deal_in === null);
    if (deal_in !== null) setText(find("b", countdown), Math.max(0, Math.ceil(deal_in - table.elapsed())));
  }

  return {
    tick,
    draw(state) {
      const people = [state.seats.map((seat) => [seat.name, seat.avatar, seat.score]), state.played_by];
      for (const sheet of sheets) rebuild(sheet, [people, state.sheet], () => scoreSheet(table, state));
      if (state.phase !== "round_over" && state.phase !== "game_over") return;
      setText(find(".results-heading", root), headline(table.words, state));
      setText(find(".results-note", root), note(table, state));
      rebuild(find(".standings", root), [people, state.result, state.winners], () => standings(table, state));
      setHidden(find(".results-sheet", root), state.sheet.length === 0);
      setHidden(ready, state.phase === "game_over" || state.you === null);
      setHidden(again, !state.may.play_again);
      setText(ready, readyLabel(table, state));
      setAttributes(ready, { "aria-disabled": String(!state.may.ready || isStopped(state)) });
      tick(state);
    },
  };
}

/** @type {(table: Table, state: State) => string} */
function readyLabel({ words }, state) {
  if (state.may.ready) return words.gettext("Ready for next round");
  const awaited = state.seats.filter((seat) => seat.kind === "person" && !seat.ready && !seat.away);
  if (awaited.length === 0) return words.gettext("Waiting for the next deal");
  if (awaited.length === 1) return words.gettext("Waiting for %(name)s", { name: awaited[0].name });
  return words.ngettext("Waiting for %(count)s other", "Waiting for %(count)s others", awaited.length);
}

/** @type {(table: Table, state: State) => string} */
function note(
  { words: { gettext, ngettext } },
  { phase, options, round, winners, sheet, seats, result, last_round },
) {
  if (last_round) return gettext("The next round is the last");
  if (phase === "round_over") {
    return options.rounds
      ? gettext("Round %(round)s of %(rounds)s", { round, rounds: options.rounds })
      : gettext("Round %(round)s of a game to %(target)s", { round, target: options.target });
  }
  if (!winners?.length) return gettext("No round was finished, so nobody wins.");
  const args = { total: seats[winners[0]].score };
  return result
    ? ngettext(
        "Lowest total after %(count)s round: %(total)s",
        "Lowest total after %(count)s rounds: %(total)s",
        sheet.length,
        args,
      )
    : ngettext(
        "Lowest total after %(count)s round: %(total)s. The game was ended early.",
        "Lowest total after %(count)s rounds: %(total)s. The game was ended early.",
        sheet.length,
        args,
      );
}

/** @type {(table: Table, state: State) => HTMLElement[]} */
function standings(table, state) {
  const { words } = table;
  const ranked = [...state.seats.entries()].sort(([, a], [, b]) => a.score - b.score);
  return ranked.map(([seat, { score }]) => {
    const { name, avatar } = playerOf(words, state, seat);
    const points = state.result?.points[seat];
    const cards = state.result?.left[seat] ?? [];
    const gained =
      points === undefined
        ? []
        : aroundNumber(
            words.ngettext("%(points)s point", "%(points)s points", points, { points: `+${points}` }),
            `+${points}`,
          );
    const marks = ["standing", state.winners?.includes(seat) && "winner", cards.length && "with-cards"];
    return el(
      "li",
      { class: marks.filter(Boolean).join(" ") },
      el("img", { class: "avatar", src: avatar, alt: "" }),
      nameElement(name, "standing-name"),
      cards.length
        ? leftovers(table, cards)
        : el("span", { class: "leftovers out" }, state.result ? words.gettext("Went out") : ""),
      el("span", { class: "standing-points" }, ...gained),
      el(
        "b",
        { class: "standing-total" },
        ...aroundNumber(words.gettext("total %(total)s", { total: score }), String(score)),
      ),
    );
  });
}

/** @type {(table: Table, cards: string[]) => HTMLElement} */
function leftovers(table, cards) {
  const { words } = table;
  const ranks = [...RANK_ORDER]
    .map((rank) => cards.filter((card) => card[0] === rank))
    .filter((same) => same.length);
  const label = words.gettext("Left with %(cards)s", {
    cards: listed(ranks.map((same) => words.some(same[0][0], same.length))),
  });
  const piles = cards.length > MOST_SHOWN_SINGLY ? ranks : ranks.flat().map((card) => [card]);
  return el(
    "span",
    { class: "leftovers", role: "img", "aria-label": label },
    ...piles.map((same) =>
      el("span", { "data-count": same.length > 1 && `×${same.length}` }, cardElement(table, same[0])),
    ),
  );
}

/**
 * Where a seat changed hands, a row of the new names comes between the rounds.
 * @type {(table: Table, state: State) => HTMLElement[]}
 */
function scoreSheet({ words }, state) {
  /** @type {(heading: string, numbers: number[]) => HTMLElement} */
  const line = (heading, numbers) =>
    el("tr", {}, el("th", { scope: "row" }, heading), ...numbers.map((n) => el("td", {}, String(n))));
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
    return [...newNames, line(String(index + 1), points)];
  });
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
