/** Writing a line. Text that does not reach the table goes back in the box. */

import { find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { FAREWELLS, socket } from "../table/socket.js";

const MOST_CHARACTERS = 500;
const NOT_CONNECTED = "Not sent: there is no connection to the table. Send it again in a moment.";

const form = /** @type {HTMLFormElement} */ (find(".chat-form"));
export const input = /** @type {HTMLTextAreaElement} */ (find("textarea", form));
const count = find("#chat-count");
const problem = find("#chat-problem");
const code = document.body.dataset.code;
/** @type {string[]} Sent and not yet seen to arrive, oldest first. */
let underWay = [];
/** @type {string[]} Put back in the box, though they may yet prove to have arrived. */
let inDoubt = [];
let sentAs = "";
let newestId = 0;

// A page reloads by itself for a new release.
const draft = pref("chat-draft", { code: "", text: "" });
if (draft.code === code) write(draft.text);

input.addEventListener("input", () => write(input.value));
input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
// Send must not take the focus, or a phone would put its keyboard away after every line.
find("button", form).addEventListener("mousedown", (event) => event.preventDefault());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value.trim();
  if (!text || excess() > 0) return;
  if (!socket.send({ type: "chat", text })) return write(input.value, NOT_CONNECTED);
  underWay.push(text);
  inDoubt = [];
  sentAs = socket.state?.peer ?? "";
  write("");
});

socket.on("chat", ({ id, peer, text, earlier }) => {
  // An old line with the same words must not pass for the one in doubt.
  const isNew = !earlier || id > newestId;
  if (isNew) newestId = id;
  if (!isNew || peer !== sentAs) return;
  if (!earlier && underWay.length) underWay.shift();
  else if (text === inDoubt[0] && input.value.startsWith(text)) {
    inDoubt.shift();
    write(input.value.slice(text.length).trimStart(), inDoubt.length ? NOT_CONNECTED : "");
  }
});

socket.on("error", ({ about, message }) => {
  if (about === "chat") putBack(underWay.splice(0, 1), message);
});

for (const type of ["lost", "open", ...FAREWELLS]) {
  socket.on(type, () => {
    inDoubt = [...underWay, ...inDoubt];
    putBack(underWay, NOT_CONNECTED);
    underWay = [];
  });
}

/**
 * @param {string[]} texts
 * @param {string} why
 */
function putBack(texts, why) {
  if (texts.length) write([...texts, input.value].filter(Boolean).join("\n"), why);
}

/** Counts as the server does, an emoji as one. `maxlength` would not, and would cut a paste short unasked. */
function excess() {
  return [...input.value.trim()].length - MOST_CHARACTERS;
}

/** @param {string} text */
function write(text, why = "") {
  if (input.value !== text) input.value = text;
  const over = excess() > 0;
  const message = over ? `Too long: a message can have ${MOST_CHARACTERS} characters.` : why;
  count.textContent = `${MOST_CHARACTERS + excess()}/${MOST_CHARACTERS}`;
  input.setAttribute("aria-invalid", String(over));
  if (problem.textContent !== message) problem.textContent = message;
  setPref("chat-draft", { code, text });
}
