/** Lists the rounds that are on the sheet but not yet added up, while the server is out of reach. */

import { el, find } from "../common/dom.js";
import { gettext } from "../common/words.js";
import { onScores, onUnreachable, sheet } from "./sheet.js";

const list = find("#waiting");
/** The rounds as they were when the sheet on screen was drawn. @type {string[]} */
let drawn = [];
let listed = "";

/** @param {number} round */
function line(round) {
  const label = gettext("Correct round %(round)s", { round: round + 1 });
  const scores = sheet.entries[round].flatMap((text, seat) =>
    text === null
      ? []
      : el("span", { translate: "no" }, el("bdi", {}, sheet.names[seat]), " ", el("b", {}, text)),
  );
  return el(
    "li",
    {},
    el("button", { class: "button", type: "button", "data-correct": round }, label),
    el("div", {}, ...scores),
  );
}

function draw() {
  if (!sheet.entries.length) drawn = [];
  const waiting = [...sheet.entries.keys()].filter(
    (round) => JSON.stringify(sheet.entries[round]) !== drawn[round],
  );
  list.hidden = waiting.length === 0;
  find("#standing").hidden = !list.hidden;
  // A retry must not take the focus from one of these buttons.
  const facts = JSON.stringify([waiting, sheet.names, sheet.entries]);
  if (facts !== listed) find("ul", list).replaceChildren(...waiting.map(line));
  listed = facts;
}

onUnreachable(draw);
onScores(() => {
  drawn = sheet.entries.map((round) => JSON.stringify(round));
  draw();
});
