/** Joining, and what the page says while it is not at the table. */

import { find, findAll } from "../common/dom.js";
import { join, socket } from "./socket.js";

/** For each way of not being at the table: a heading, an explanation, and the button that joins again. */
const SCREENS = {
  joining: ["Joining the table…", "", ""],
  knocking: ["Knocking…", "This table is locked. The host can see you at the door.", ""],
  replaced: ["You’re playing somewhere else", "Another tab or device has your seat now.", "Play here"],
  left: ["You left the table", "Thanks for playing.", "Join again"],
  removed: ["You’re not at this table", "The host removed you, or did not let you in.", "Knock"],
  closed: ["This table was closed", "Whoever runs this server closed it.", ""],
};

const outside = find("#outside");
const rejoin = find("#rejoin");
const lost = find("#lost");

function joinTable() {
  show(SCREENS.joining);
  join({ name: document.body.dataset.name ?? "", watch: "tv" in document.body.dataset });
}

/** @param {string[]} screen */
function show([heading, explanation, button]) {
  for (const dialog of /** @type {HTMLDialogElement[]} */ (findAll("dialog:modal"))) dialog.close();
  find("#table-page").hidden = true;
  outside.hidden = false;
  lost.hidden = true;
  find("h1", outside).textContent = heading;
  find("p", outside).textContent = explanation;
  rejoin.textContent = button;
  rejoin.hidden = !button;
  if (button) rejoin.focus();
  document.title = `${heading} · Swipe`;
}

for (const [type, screen] of Object.entries(SCREENS)) socket.on(type, () => show(screen));

socket.on("open", () => {
  find("#table-page").hidden = false;
  outside.hidden = lost.hidden = true;
});

socket.on("lost", () => {
  find("span", lost).textContent = "Reconnecting…";
  lost.hidden = false;
});

socket.on("refused", ({ message, retrying }) => {
  if (retrying && outside.hidden) {
    find("span", lost).textContent = `${message} Trying again…`;
    lost.hidden = false;
  } else if (retrying) show(["Joining the table…", `${message} Trying again…`, ""]);
  else show(["You could not join", message, "Try again"]);
});

rejoin.addEventListener("click", joinTable);
// By now every module on the page has run, so none misses a frame.
document.addEventListener("DOMContentLoaded", joinTable);
