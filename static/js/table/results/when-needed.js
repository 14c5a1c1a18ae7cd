/** Loads the results on a player's page, shortly before there are any. */

/** @import {Seat} from "../frames.js" */
/** @import {Live} from "../live/feed.js" */
import { el, find } from "../../common/dom.js";
import { onDemand } from "../live/on-demand.js";

/** Someone with this few cards may go out at any moment. */
const FEW_CARDS = 8;

/** @param {Seat} seat */
const cardsOf = ({ cards, table }) =>
  cards + table.flatMap(({ up, down }) => [up, down]).filter(Boolean).length;

function styles() {
  const href = new URL("../../../css/results.css", import.meta.url).href;
  return new Promise((onload, onerror) =>
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror })),
  );
}

/** @param {Live} live */
export function start(live) {
  /** @type {HTMLDialogElement} */
  const scores = find("#scores", live.surface);
  const bring = onDemand(live, {
    load: () => Promise.all([import("./results.js"), import("../../families/after-game.js"), styles()]),
    start: ([{ results }, { afterGame }]) => live.table.add(results, afterGame),
  });
  live.table.add((table) => ({
    draw({ phase, seats }) {
      const isNear =
        phase === "playing" ? seats.some((seat) => cardsOf(seat) <= FEW_CARDS) : phase !== "lobby";
      if ((isNear || scores.open) && table.connected) bring();
    },
  }));
}
