/** The TV view's page, which only watches. */

import { find, findAll } from "../common/dom.js";
import { setText } from "./draw.js";
import { showTable } from "./felt/felt.js";
import { gameName, goal } from "./words.js";
import "./screens.js";
import "./upkeep.js";

showTable((state) => {
  document.title = `${state.code} · TV · ${gameName(state)}`;
  const host = state.host === null ? "The first to join" : state.seats[state.host].name;
  setText(
    find("#tv-choices"),
    `${gameName(state)} for ${state.seats.length}, ${goal(state)}. ${host} starts the game.`,
  );
  fitScoreSheet();
});

/** Nobody can scroll a TV, so the earliest rounds make way for the latest and the totals. */
function fitScoreSheet() {
  const panel = find(".sheet.in-results");
  const rounds = findAll("#results-sheet tbody tr");
  for (const round of rounds) round.hidden = false;
  // With one round left the sheet only repeats the standings, so it goes whole.
  for (const part of [...rounds.slice(0, -1), find("#results-sheet")]) {
    if (panel.scrollHeight <= panel.clientHeight) return;
    part.hidden = true;
  }
}

const fullScreen = find("#full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
