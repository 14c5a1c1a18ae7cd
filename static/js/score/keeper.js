/** The score keeper's page: the set-up or the sheet, and the buttons that change the sheet. */

import { ask } from "../common/ask.js";
import { delegate, find, findAll } from "../common/dom.js";
import { toast } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { fitSheet } from "./fit.js";
import { drawSaveLink, sheetToTakeUp } from "./kept-table.js";
import { drawRound, onRound } from "./round.js";
import { drawSetup, onStart } from "./setup.js";
import {
  addUp,
  changed,
  isCorrectionEdited,
  isWritten,
  onReplaced,
  onScores,
  sheet,
  typed,
} from "./sheet.js";
import "./trouble.js";
import "./waiting.js";

/** @type {Record<string, string>} */
const shown = {};
let withdrawUndo = () => {};

function draw() {
  find("#setup").hidden = sheet.started;
  find("#game").hidden = !sheet.started;
  if (!sheet.entries.length) find("#round").hidden = false;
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
  // Only what was thrown away comes back, so that Undo spares whatever has been typed since.
  const undone = Object.fromEntries(Object.entries(before).filter(([name]) => name in changes));
  update(changes, focus);
  withdrawUndo = toast(done, { action: { label: gettext("Undo"), run: () => update(undone, "#standing") } });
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
  // A member is led to save the game, and not to erase it.
  const nextStep = document.querySelector("#save-sheet") ?? find("#new-game");
  nextStep.classList.toggle("primary", scores.is_over && !sheet.correction);
  drawSaveLink(scores);
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("[data-with-options]")))
    link.search = scores.query;
});

onStart(() => update({ started: true }, "#standing"));

onRound((points) => {
  const { correction } = sheet;
  const entries = [...sheet.entries];
  entries.splice(correction?.round ?? entries.length, correction?.isMissing ? 0 : 1, points);
  update(correction ? { entries, correction: null } : { entries, next: [] }, "#standing");
});

async function mayDropCorrection() {
  const question = gettext("Drop this correction?");
  const consequence = gettext("What you typed for round %(round)s has not been saved.", {
    round: (sheet.correction?.round ?? 0) + 1,
  });
  return !isCorrectionEdited() || ask(question, consequence, gettext("Drop it"), gettext("Go back to it"));
}

/** @param {typeof sheet.correction} correction null to stay with the one that is open */
function openCorrection(correction) {
  withdrawUndo();
  sheet.correction = correction ?? sheet.correction;
  typed();
  draw();
  find("#round").hidden = false;
  find("#round-heading").focus({ preventScroll: true });
  find("#round").scrollIntoView();
}

delegate("click", "[data-correct]", async (button) => {
  const round = Number(button.dataset.correct);
  // While there is no connection, the sheet on screen may be older than the stored one.
  if (!sheet.entries[round]) return void changed();
  const isOpen = sheet.correction?.round === round && !sheet.correction.isMissing;
  openCorrection(!isOpen && (await mayDropCorrection()) ? { round, typed: [...sheet.entries[round]] } : null);
});
delegate("click", "#insert", async () => {
  const round = sheet.correction?.round ?? 0;
  const blank = sheet.entries[round].map((text) => (text === null ? null : ""));
  if (await mayDropCorrection()) openCorrection({ round, typed: blank, isMissing: true });
});
delegate("click", "#cancel", async () => {
  if (await mayDropCorrection()) update({ correction: null }, "#standing");
});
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
delegate("click", "#end", () => {
  // Without the server, nothing else would bring the form back.
  if (sheet.ended) find("#round").hidden = false;
  update({ ended: !sheet.ended }, "#standing");
});
delegate("click", "#players", () => update({ started: false }, "#who"));
delegate("click", "#change", () => update({ started: false }, "#name-0"));
delegate("click", "#new-game", async () => {
  const question = gettext("Start a new game?");
  const consequence = gettext("This sheet will be erased. Print it first if you want to keep it.");
  if (isWritten() && !(await ask(question, consequence, gettext("Erase the sheet")))) return;
  const cleared = {
    entries: [],
    next: [],
    dropped: [],
    correction: null,
    started: false,
    ended: false,
    id: "",
    ticket: "",
    // These stay, but Undo must put them back as the columns had them.
    names: sheet.names,
    members: sheet.members,
    lead: sheet.lead,
  };
  show("#standing", "");
  show("#sheet", "");
  discard(gettext("The sheet is cleared."), cleared, "#start");
});

function load() {
  draw();
  addUp();
}

addEventListener("online", () => addUp());
addEventListener("resize", fitSheet);
onReplaced(() => {
  withdrawUndo();
  load();
});
load();
sheetToTakeUp().then((saved) => saved && update(saved, "#standing"));
