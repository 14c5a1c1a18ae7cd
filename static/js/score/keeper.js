/** The score keeper's page: the set-up or the sheet, and the buttons that change the sheet. */

import { ask } from "../common/ask.js";
import { delegate, find, findAll } from "../common/dom.js";
import { toast } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { fitSheet } from "./fit.js";
import { drawRound, onRound } from "./round.js";
import { drawSetup, onStart } from "./setup.js";
import { addUp, changed, onReplaced, onScores, sheet, typed } from "./sheet.js";

/** @type {Record<string, string>} */
const shown = {};
let withdrawUndo = () => {};

function draw() {
  find("#setup").hidden = sheet.started;
  find("#game").hidden = !sheet.started;
  find("#end").textContent = sheet.ended ? gettext("Keep playing") : gettext("End game now");
  drawSetup();
  drawRound();
}

/**
 * @param {Partial<typeof sheet>} changes
 * @param {string} focus where the keyboard goes next
 */
async function update(changes, focus) {
  withdrawUndo();
  Object.assign(sheet, changes, { handedIn: false });
  draw();
  const before = document.activeElement;
  // If the server did not answer, the page must not scroll away from the notice that says so.
  const preventScroll = !(await changed());
  if ([before, document.body].includes(document.activeElement)) find(focus).focus({ preventScroll });
}

/**
 * Makes a change that throws scores away, and offers Undo.
 * @param {string} done
 * @param {Partial<typeof sheet>} changes
 * @param {string} focus
 */
function discard(done, changes, focus) {
  const before = structuredClone(sheet);
  update(changes, focus);
  withdrawUndo = toast(done, { action: { label: gettext("Undo"), run: () => update(before, "#standing") } });
}

/** Redraws only what has changed, which keeps the focus and spares screen readers a repeat. */
function show(/** @type {string} */ selector, /** @type {string} */ html) {
  if (shown[selector] === html) return;
  shown[selector] = html;
  find(selector).innerHTML = html;
}

onScores((scores) => {
  show("#standing", scores.standing);
  show("#sheet", scores.table);
  fitSheet();
  find("#round").hidden = scores.is_over && !sheet.correction;
  find("#end").hidden = scores.is_decided || !sheet.entries.length;
  find("#new-game").classList.toggle("primary", scores.is_over && !sheet.correction);
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("#save-sheet"))) {
    link.hidden = !scores.is_over || sheet.correction !== null;
    link.search = String(new URLSearchParams(sheet.names.map((name) => ["name", name])));
  }
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("[data-with-options]")))
    link.search = scores.query;
});

onStart(() => update({ started: true }, "#standing"));

onRound((points) => {
  const { correction, entries } = sheet;
  if (correction)
    update(
      { entries: entries.map((old, round) => (round === correction.round ? points : old)), correction: null },
      "#standing",
    );
  else update({ entries: [...entries, points], next: [] }, "#standing");
});

delegate("click", "[data-correct]", (button) => {
  const round = Number(button.dataset.correct);
  // While there is no connection, the sheet on screen may be older than the stored one.
  if (!sheet.entries[round]) return void changed();
  withdrawUndo();
  sheet.correction = { round, typed: [...sheet.entries[round]] };
  typed();
  draw();
  find("#round").hidden = false;
  find("#round-heading").focus({ preventScroll: true });
  find("#round").scrollIntoView();
});
delegate("click", "#cancel", () => update({ correction: null }, "#standing"));
delegate("click", "#delete", () => {
  const round = sheet.correction?.round ?? 0;
  const entries = sheet.entries.filter((_, other) => other !== round);
  const ended = sheet.ended && entries.length > 0;
  discard(
    gettext("Round %(round)s is deleted.", { round: round + 1 }),
    { entries, ended, correction: null },
    "#standing",
  );
});
delegate("click", "#end", () => update({ ended: !sheet.ended }, "#standing"));
delegate("click", "#players", () => update({ started: false }, "#who"));
delegate("click", "#change", () => update({ started: false }, "#name-0"));
delegate("click", "#new-game", async () => {
  const isWritten = sheet.entries.length > 0 || sheet.next.some((text) => text.trim());
  const question = gettext("Start a new game?");
  const consequence = gettext("This sheet will be erased. Print it first if you want to keep it.");
  if (isWritten && !(await ask(question, consequence, gettext("Erase the sheet")))) return;
  const cleared = {
    entries: [],
    next: [],
    dropped: [],
    correction: null,
    started: false,
    ended: false,
    id: "",
  };
  discard(gettext("The sheet is cleared."), cleared, "#start");
});

// The id makes a second saving of this sheet a correction of the first.
delegate("click", "[data-takes-sheet] button", () => {
  sheet.id ||= crypto.getRandomValues(new Uint32Array(3)).join("-");
  typed();
  for (const [name, value] of Object.entries({ sheet: JSON.stringify(sheet), sheet_id: sheet.id }))
    find(`[data-takes-sheet] [name=${name}]`).setAttribute("value", value);
});

function load() {
  draw();
  addUp();
}

addEventListener("online", () => addUp());
addEventListener("resize", fitSheet);
onReplaced(load);
load();
