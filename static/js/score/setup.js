/** The form for the players' names and the game's rules. */

import { el, find, findAll } from "../common/dom.js";
import { gettext } from "../common/words.js";
import { arrange, handIn, onHandedIn, onScores, sheet, typed } from "./sheet.js";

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

/** @param {number} seat */
const nameAt = (seat) => sheet.names[seat].trim() || gettext("Player %(seat)s", { seat: seat + 1 });

/** @param {number} seat */
const nameOption = (seat) => el("option", { value: seat, translate: "no" }, nameAt(seat));

function drawLead() {
  lead.replaceChildren(...[...sheet.names.keys()].map(nameOption));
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
    ...(sheet.entries[0]?.[seat] === null ? placeField(seat) : []),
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

/** A latecomer chooses whom to sit after. @param {number} seat */
function placeField(seat) {
  const id = `after-${seat}`;
  const others = [...sheet.names.keys()].filter((other) => other !== seat);
  const choice = el("select", { id }, ...others.map((other) => nameOption(other)));
  choice.value = String(others[seat ? seat - 1 : others.length - 1]);
  choice.addEventListener("change", () => {
    const place = choice.selectedIndex + 1;
    arrange([...others.slice(0, place), seat, ...others.slice(place)]);
    drawSetup();
    find(`#after-${place}`).focus();
    typed();
  });
  return [el("label", { for: id, class: "hint" }, gettext("Sits after")), choice];
}

function dropEmptySeats() {
  const seats = [...sheet.names.keys()].filter((seat) => sheet.names[seat].trim() || hasPlayed(seat));
  if (seats.length === sheet.names.length) return;
  arrange(seats);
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
    // Before the first round, another name is another person. After it, it is a better spelling.
    if (!sheet.entries.length) sheet.members[Number(seat)] = null;
    for (const option of findAll(`option[value="${seat}"]`, form)) option.textContent = nameAt(Number(seat));
  } else if (ten && wild) {
    Object.assign(sheet, { ten, wild });
    drawFields();
  }
  typed();
});

find("#add-player").addEventListener("click", () => {
  sheet.names.push("");
  arrange([...sheet.names.keys()]);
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
    const unnamed = sheet.names.findIndex((name) => !name.trim());
    if (!scores && unnamed >= 0)
      find(`#name-${unnamed}-problem`).textContent = gettext("Type this player’s name.");
    const [wrong] = scores ? Object.keys(scores.problems) : unnamed < 0 ? [] : [`name-${unnamed}`];
    if (!wrong) return start();
    find(`#${wrong}`).closest("details")?.setAttribute("open", "");
    find(`#${wrong}`).focus();
  });
}
