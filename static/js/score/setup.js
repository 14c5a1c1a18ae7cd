/** The form for the players' names and the game's rules. */

import { el, find, findAll } from "../common/dom.js";
import { gettext } from "../common/words.js";
import { handIn, onHandedIn, onScores, sheet, typed } from "./sheet.js";

const [FEWEST, MOST] = [2, 8];
const FIELDS = /** @type {const} */ (["preset", "target", "rounds", "ten", "wild"]);
const form = /** @type {HTMLFormElement} */ (find("#setup"));
const lead = /** @type {HTMLSelectElement} */ (find("#lead"));
/** Problems are not shown until the first press of Start. */
let hasTried = false;

export function drawSetup() {
  hasTried = sheet.handedIn;
  find("#names").replaceChildren(...sheet.names.map(nameField));
  find("#add-player").hidden = sheet.names.length >= MOST;
  find("#start").textContent = sheet.entries.length ? gettext("Back to the sheet") : gettext("Start scoring");
  drawFields();
}

function drawFields() {
  for (const name of FIELDS) form[name].value = sheet[name];
  drawLead();
}

function drawLead() {
  lead.replaceChildren(
    ...sheet.names.map((name, seat) =>
      el("option", { translate: "no" }, name.trim() || gettext("Player %(seat)s", { seat: seat + 1 })),
    ),
  );
  lead.selectedIndex = sheet.lead;
}

/**
 * @param {string} value
 * @param {number} seat
 */
function nameField(value, seat) {
  const id = `name-${seat}`;
  const attributes = { autocomplete: "off", autocapitalize: "words", dir: "auto", maxlength: 200 };
  return el(
    "div",
    { class: "field" },
    el("label", { for: id, class: "hint" }, gettext("Player %(seat)s", { seat: seat + 1 })),
    el("input", { id, value, "data-seat": seat, "aria-describedby": `${id}-problem`, ...attributes }),
    el("p", { id: `${id}-problem`, class: "error" }),
    hasPlayed(seat) || sheet.dropped.includes(seat) ? dropBox(value, seat) : "",
  );
}

/** @param {number} seat */
const hasPlayed = (seat) => sheet.entries.some((round) => round[seat] !== null);

/**
 * @param {string} name
 * @param {number} seat
 */
function dropBox(name, seat) {
  const box = el("input", {
    type: "checkbox",
    checked: sheet.dropped.includes(seat),
    "aria-label": gettext("Dropped out: %(name)s", { name }),
    oninput() {
      sheet.dropped = [...sheet.dropped.filter((other) => other !== seat), ...(box.checked ? [seat] : [])];
    },
  });
  return el("label", { class: "hint" }, box, gettext("Dropped out"));
}

/** The rounds on the sheet, and the one being corrected. */
const rounds = () => [...sheet.entries, ...(sheet.correction ? [sheet.correction.typed] : [])];

function dropEmptySeats() {
  const seats = [...sheet.names.keys()].filter((seat) => sheet.names[seat].trim() || hasPlayed(seat));
  if (seats.length === sheet.names.length) return;
  for (const round of rounds()) round.splice(0, MOST, ...seats.map((seat) => round[seat]));
  sheet.dropped = sheet.dropped.map((seat) => seats.indexOf(seat)).filter((seat) => seat >= 0);
  sheet.lead = Math.max(seats.indexOf(sheet.lead), 0);
  sheet.next = seats.map((seat) => sheet.next[seat] ?? "");
  sheet.names = seats.map((seat) => sheet.names[seat]);
  while (sheet.names.length < FEWEST) sheet.names.push("");
  drawSetup();
}

form.addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const { seat, ten, wild } = input.dataset;
  for (const name of FIELDS) sheet[name] = form[name].value;
  sheet.lead = lead.selectedIndex;
  if (seat) {
    sheet.names[Number(seat)] = input.value;
    drawLead();
  } else if (ten && wild) {
    Object.assign(sheet, { ten, wild });
    drawFields();
  }
  typed();
});

find("#add-player").addEventListener("click", () => {
  for (const round of rounds()) round[sheet.names.length] = null;
  sheet.names.push("");
  drawSetup();
  find(`#name-${sheet.names.length - 1}`).focus();
  typed();
});

onScores(({ problems }) => {
  for (const note of findAll(".error", form)) {
    const id = note.id.replace("-problem", "");
    note.textContent = (hasTried && problems[id]) || "";
    find(`#${id}`).setAttribute("aria-invalid", String(note.textContent !== ""));
  }
});

/** @param {() => void} start */
export function onStart(start) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dropEmptySeats();
    hasTried = true;
    handIn();
  });
  onHandedIn("setup", (scores) => {
    const [wrong] = Object.keys(scores.problems);
    if (!wrong) return start();
    find(`#${wrong}`).closest("details")?.setAttribute("open", "");
    find(`#${wrong}`).focus();
  });
}
