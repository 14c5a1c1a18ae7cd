/** Writing a line. Text that does not reach the table goes back in the box. */

/** @import {Connection} from "../table/live/connection.js" */
import { find } from "../common/dom.js";
import { isComposing } from "../common/escape.js";
import { pref, setPref } from "../common/prefs.js";
import { gettext } from "../common/words.js";
import { FAREWELLS } from "../table/live/connection.js";

const MOST_CHARACTERS = 500;

/** @param {Connection} connection */
export function startComposing(connection) {
  const notConnected = gettext("Not sent: there is no connection to the table. Send it again in a moment.");
  const form = /** @type {HTMLFormElement} */ (find(".chat-form"));
  const input = /** @type {HTMLTextAreaElement} */ (find("textarea", form));
  const count = find("#chat-count");
  const problem = find("#chat-problem");
  const code = document.body.dataset.code;
  /** @type {string[]} Sent and not yet seen to arrive, oldest first. */
  let underWay = [];
  /** @type {string[]} Put back in the box, though they may yet prove to have arrived. */
  let inDoubt = [];
  let sentAs = "";
  let newestId = 0;

  // The draft is stored, since a page reloads by itself for a new release.
  const draft = pref("chat-draft", { code: "", text: "" });
  if (draft.code === code) write(draft.text);

  input.addEventListener("input", () => write(input.value));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    form.dispatchEvent(new Event("submit", { cancelable: true }));
  });
  // Send must not take the focus, or a phone would put its keyboard away after every line.
  find("button", form).addEventListener("mousedown", (event) => event.preventDefault());

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text || excess() > 0) return;
    if (!connection.send({ type: "chat", text })) return write(input.value, notConnected);
    underWay.push(text);
    inDoubt = [];
    sentAs = connection.state?.peer ?? "";
    write("");
  });

  connection.on("chat", ({ id, peer, text, earlier }) => {
    // An old line with the same text must not be mistaken for the one that may have been lost.
    const isNew = !earlier || id > newestId;
    if (isNew) newestId = id;
    if (!isNew || peer !== sentAs) return;
    if (!earlier && underWay.length) underWay.shift();
    else if (text === inDoubt[0] && input.value.startsWith(text)) {
      inDoubt.shift();
      write(input.value.slice(text.length).trimStart(), inDoubt.length ? notConnected : "");
    }
  });

  connection.on("error", ({ about, message }) => {
    if (about === "chat") putBack(underWay.splice(0, 1), message);
  });

  for (const type of /** @type {const} */ (["lost", "open", ...FAREWELLS])) {
    connection.on(type, () => {
      inDoubt = [...underWay, ...inDoubt];
      putBack(underWay, notConnected);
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

  /**
   * How many characters too many are typed. Unlike `maxlength`, it counts an emoji as one, as the server
   * does.
   */
  function excess() {
    return [...input.value.trim()].length - MOST_CHARACTERS;
  }

  /** @param {string} text */
  function write(text, why = "") {
    if (input.value !== text) input.value = text;
    const over = excess() > 0;
    const message = over
      ? gettext("Too long: a message can have %(count)s characters.", { count: MOST_CHARACTERS })
      : why;
    count.textContent = `${MOST_CHARACTERS + excess()}/${MOST_CHARACTERS}`;
    input.setAttribute("aria-invalid", String(over));
    if (problem.textContent !== message) problem.textContent = message;
    setPref("chat-draft", { code, text });
  }
}
