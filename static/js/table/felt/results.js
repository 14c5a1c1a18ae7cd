/** The end of a round or a game: leftover cards, points, the score sheet, and what comes next. */

/** @import {State} from "../types.js" */
import { el, find, findAll } from "../../common/dom.js";
import { cardElement, rebuild, setText } from "../draw.js";
import { socket } from "../socket.js";
import { isHeld, secondsSince } from "../ui.js";
import { counted, goal, headline, listed, RANK_ORDER, some } from "../words.js";

const MOST_SHOWN_SINGLY = 9;
const ready = find("#ready");
const again = find("#play-again");

/** @param {State} state */
export function drawResults(state) {
  const people = state.seats.map((seat) => [seat.name, seat.avatar, seat.score]);
  for (const sheet of findAll(".score-sheet")) {
    rebuild(sheet, [people, state.sheet], () => scoreSheet(state));
  }
  if (state.phase !== "round_over" && state.phase !== "game_over") return;
  const isOver = state.phase === "game_over";
  setText(find("#results-heading"), headline(state));
  setText(find("#results-note"), note(state));
  rebuild(find("#standings"), [people, state.result, state.winners], () => standings(state));
  find("#results-sheet").hidden = state.sheet.length === 0;
  ready.hidden = isOver || state.you === null;
  again.hidden = !isOver || state.you === null;
  const isReady = state.you !== null && state.seats[state.you].ready;
  const awaited = state.seats.filter((seat) => seat.kind === "person" && !seat.ready && !seat.away);
  const waitingFor = awaited.length === 1 ? awaited[0].name : `${awaited.length} others`;
  setText(ready, isReady ? `Waiting for ${waitingFor}` : "Ready for next round");
  ready.setAttribute("aria-disabled", String(isReady || isHeld(state)));
  drawCountdown(state);
}

/** @param {State} state */
export function drawCountdown(state) {
  const countdown = find("#countdown");
  countdown.hidden = state.deal_in === null;
  if (state.deal_in === null) return;
  setText(find("b", countdown), Math.max(0, Math.ceil(state.deal_in - secondsSince(state))));
}

/** @param {State} state */
function note(state) {
  if (state.phase === "round_over") {
    const { rounds } = state.options;
    return rounds ? `Round ${state.round} of ${rounds}` : `Round ${state.round} of a game ${goal(state)}`;
  }
  if (!state.winners?.length) return "No round was finished, so nobody wins.";
  const total = `Lowest total after ${counted(state.sheet.length, "round")}: ${state.seats[state.winners[0]].score}`;
  return state.result ? total : `${total}. The game was ended early.`;
}

/** @param {State} state */
function standings(state) {
  const ranked = [...state.seats.entries()].sort(([, a], [, b]) => a.score - b.score);
  return ranked.map(([index, seat]) => {
    const points = state.result?.points[index];
    return el(
      "li",
      { class: state.winners?.includes(index) ? "standing winner" : "standing" },
      el("img", { class: "avatar", src: seat.avatar, alt: "" }),
      el("bdi", { class: "standing-name" }, seat.name),
      leftovers(state, index),
      el(
        "span",
        { class: "standing-points" },
        ...(points === undefined ? [] : [`+${points}`, unseen("points")]),
      ),
      el("b", { class: "standing-total" }, unseen("total"), String(seat.score)),
    );
  });
}

/** @param {string} text */
const unseen = (text) => el("span", { class: "visually-hidden" }, ` ${text} `);

/**
 * @param {State} state
 * @param {number} seat
 */
function leftovers(state, seat) {
  const cards = state.result?.left[seat] ?? [];
  if (cards.length === 0) return el("span", { class: "leftovers out" }, state.result ? "Went out" : "");
  const ranks = [...RANK_ORDER]
    .map((rank) => cards.filter((card) => card[0] === rank))
    .filter((r) => r.length);
  const label = listed(ranks.map((same) => some(state, same[0][0], same.length)));
  const piles = cards.length > MOST_SHOWN_SINGLY ? ranks : ranks.flat().map((card) => [card]);
  return el(
    "span",
    { class: "leftovers", role: "img", "aria-label": `Left with ${label}` },
    ...piles.map((same) =>
      el("span", { "data-count": same.length > 1 && `×${same.length}` }, cardElement(state, same[0])),
    ),
  );
}

/** @param {State} state */
function scoreSheet(state) {
  /** @type {(heading: string, numbers: number[]) => HTMLElement} */
  const line = (heading, numbers) =>
    el("tr", {}, el("th", { scope: "row" }, heading), ...numbers.map((n) => el("td", {}, String(n))));
  const names = state.seats.map((seat) =>
    el("th", { scope: "col" }, el("bdi", {}, seat.name || "Open seat")),
  );
  const totals = state.seats.map((seat) => seat.score);
  return [
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Round"), ...names)),
    el("tbody", {}, ...state.sheet.map((points, round) => line(String(round + 1), points))),
    el("tfoot", {}, line("Total", totals)),
  ];
}

ready.addEventListener("click", () => {
  if (ready.getAttribute("aria-disabled") !== "true")
    socket.send({ type: "ready", round: socket.state?.round });
});
again.addEventListener("click", () => socket.send({ type: "play_again", game: socket.state?.game }));
