/** The buttons along the top, which fold into a menu on small screens. */

/** @import {State} from "../types.js" */
import { delegate, find, findAll } from "../../common/dom.js";
import { setText } from "../draw.js";
import { socket } from "../socket.js";
import { isHost, isUnderWay, redraw } from "../ui.js";
import { ask } from "./ask.js";

const menuButton = find("#menu-button");
const NOT_RULES = ["robot_level", "robot_pace", "hand_size"];

/** @param {State} state */
export function drawToolbar(state) {
  find("#pause").hidden = !isUnderWay(state) || state.you === null;
  setText(find("#pause span"), state.paused_by === null ? "Pause" : "Resume");
  find("#end-game").hidden = !isUnderWay(state) || !isHost(state);
  find("[data-open=scores]").hidden = state.phase === "lobby";
  const rules = Object.entries({ preset: state.preset, ...state.options })
    .filter(([name]) => !NOT_RULES.includes(name))
    .map(([name, value]) => [name, String(value)]);
  for (const link of findAll("[data-rules]"))
    link.setAttribute("href", `/rules/?${new URLSearchParams(rules)}`);
  find("#watching").hidden = state.you !== null;
  find("#sit").hidden = state.seats.every((seat) => seat.kind === "person");
}

/** @param {boolean} open */
function setMenu(open) {
  // The button that had the focus is about to vanish, and a dialog must have somewhere to give it back to.
  if (!open && isMenuOpen() && find("#menu").contains(document.activeElement)) menuButton.focus();
  menuButton.setAttribute("aria-expanded", String(open));
}

const isMenuOpen = () => menuButton.getAttribute("aria-expanded") === "true";

document.addEventListener(
  "click",
  (event) => setMenu(menuButton.contains(/** @type {Node} */ (event.target)) && !isMenuOpen()),
  { capture: true },
);
document.addEventListener("keydown", (event) => event.key === "Escape" && setMenu(false));

delegate("click", "[data-open]", (button) => {
  /** @type {HTMLDialogElement} */ (find(`#${button.dataset.open}`)).showModal();
  redraw();
});

find("#pause").addEventListener("click", () =>
  socket.send({ type: "pause", on: socket.state?.paused_by === null }),
);
find("#sit").addEventListener("click", () => socket.send({ type: "sit" }));

find("#end-game").addEventListener("click", async () => {
  const game = socket.state?.game;
  const consequence = "Only finished rounds count, and whoever has the fewest points wins.";
  if (await ask("End the game for everyone?", consequence, "End game"))
    socket.send({ type: "end_game", game });
});

find("#leave").addEventListener("click", async () => {
  const { state } = socket;
  const givesUpCards = state && state.you !== null && isUnderWay(state);
  if (givesUpCards && !(await ask("Leave the table?", "A robot takes your seat, cards and score.", "Leave")))
    return;
  if (!socket.send({ type: "leave" })) location.assign("/");
});

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => {
    const { state } = socket;
    if (state && state.you !== null && state.seats[state.you].lent) socket.send({ type: "back" });
  });
}
