/** The TV view's page, which only watches. */

import { find } from "../common/dom.js";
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
});

const fullScreen = find("#full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
