/** Says, under the buttons of the form on show, that the server is out of reach. */

import { find, findAll } from "../common/dom.js";
import { gettext } from "../common/words.js";
import { onScores, onUnreachable, sheet } from "./sheet.js";

onUnreachable((isPressed) => {
  const note = find(`${sheet.started ? "#game" : "#setup"} .keeper-trouble`);
  const sentence = gettext(
    "Swipe could not be reached to add this up. All that you typed is kept. Trying again…",
  );
  if (note.textContent !== sentence) note.textContent = sentence;
  note.hidden = false;
  // A retry must not move the page under someone who is typing.
  if (isPressed) note.scrollIntoView({ block: "nearest" });
});

onScores(() => {
  for (const note of findAll(".keeper-trouble")) note.hidden = true;
});
