/** Joining, and what the page says while it is not at the table. */

/** @import {Connection, Who} from "./connection.js" */
/** @import {Knocking} from "../frames.js" */
import { afterPaint, find, findAll } from "../../common/dom.js";
import { guard } from "../../common/presses.js";
import { gettext } from "../../common/words.js";

/** @typedef {[heading: string, explanation: string, button?: string]} Screen The button joins. */

/** @param {Knocking} frame */
function whyWait({ reason, host_here }) {
  if (reason === "full") return gettext("This table is full. You come in as soon as there is room.");
  if (reason === "removed") {
    return host_here
      ? gettext("The host has to let you back in, and can see you at the door.")
      : gettext("The host has to let you back in, and nobody is there to answer just now.");
  }
  return host_here
    ? gettext("This table is locked. The host can see you at the door.")
    : gettext("This table is locked, and nobody is there to answer just now. Wait here, or come back later.");
}

/** @type {(frame: {reason: "host" | "banned" | "deleted"}) => Screen} */
function whyOut({ reason }) {
  if (reason === "banned")
    return [gettext("This account is banned"), gettext("The people who run this server have closed it.")];
  if (reason === "deleted")
    return [gettext("Your account was deleted"), gettext("You are welcome to play as a guest.")];
  return [
    gettext("You’re not at this table"),
    gettext("The host removed you, or did not let you in."),
    gettext("Knock"),
  ];
}

/** Asks the server why sockets fail. It is empty if pages fail too, which is an ordinary outage. */
async function whyNoSocket() {
  try {
    const answer = await fetch("/connection/", { method: "POST" });
    return answer.ok ? await answer.text() : "";
  } catch {
    return "";
  }
}

/**
 * @param {Connection} connection
 * @param {HTMLElement} surface
 * @param {Who} who
 */
export function showScreens(connection, surface, who) {
  const [outside, rejoin, lost] = ["#outside", "#rejoin", "#lost"].map((id) => find(id));
  const { code } = document.body.dataset;
  const { title } = document;
  const joining = gettext("Joining the table…");
  // Messaging apps can leave punctuation stuck to the end of a link.
  let token = ("moving" in document.body.dataset && location.hash.match(/^#([\w-]+)/)?.[1]) || "";
  /** @type {() => unknown} */
  let onPress = join;
  let [hasBeenAnswered, failedTries, cause] = [false, 0, ""];

  /** @type {HTMLElement | null} For a move link on a device that has a seat of its own. */
  const instead = document.querySelector("#move-instead");

  /** @param {Who} [as] */
  function join(as = token ? { token } : who) {
    show([joining, ""]);
    connection.join(as);
  }

  /** @param {Screen} screen */
  function show([heading, explanation, button = ""], press = () => join()) {
    for (const dialog of /** @type {HTMLDialogElement[]} */ (findAll("dialog[open]"))) dialog.close();
    [surface.hidden, outside.hidden, lost.hidden] = [true, false, true];
    find("h1", outside).textContent = heading;
    find("p", outside).textContent = explanation;
    [rejoin.textContent, rejoin.hidden, onPress] = [button, !button, press];
    if (instead) instead.hidden = true;
    if (button) rejoin.focus();
    guard(outside);
    document.title = gettext("%(heading)s · Swipe", { heading });
  }

  /** @param {string} text */
  function showLost(text) {
    find("span", lost).textContent = text;
    const place = outside.hidden ? find(".shelf", surface) : outside;
    if (lost.parentElement !== place) place.prepend(lost);
    lost.hidden = false;
  }

  connection.on("knocking", (frame) => show([gettext("Knocking…"), whyWait(frame)]));
  connection.on("replaced", ({ reason }) => {
    if (reason === "given_away") {
      const why = gettext("The host gave it to someone else while you were away.");
      return show([gettext("Your seat was given away"), why, gettext("Join again")]);
    }
    // The seat may be one that this device has borrowed.
    const player = connection.state?.player;
    show(
      [
        gettext("You’re playing somewhere else"),
        gettext("Another tab or device has your seat now."),
        gettext("Play here"),
      ],
      () => join(player ? { player } : who),
    );
  });
  connection.on("left", () =>
    show([gettext("You left the table"), gettext("Thanks for playing."), gettext("Join again")]),
  );
  connection.on("removed", (frame) => show(whyOut(frame)));
  connection.on("account_ended", (frame) => show(whyOut(frame)));
  connection.on("closed", () =>
    show([gettext("This table was closed"), gettext("Whoever runs this server closed it.")]),
  );
  connection.on("signed_out", () => location.assign(`/?code=${code}&signed_out=yes`));
  for (const answer of /** @type {const} */ (["open", "knocking", "refused"])) {
    connection.on(answer, () => {
      [hasBeenAnswered, cause] = [true, ""];
    });
  }
  connection.on("lost", async () => {
    if (cause) return;
    showLost(gettext("Reconnecting…"));
    // The page loaded but no socket has ever opened, so a proxy may be blocking sockets.
    if (hasBeenAnswered || ++failedTries % 2) return;
    const found = await whyNoSocket();
    if (hasBeenAnswered || !found) return;
    cause = found;
    show([gettext("The table cannot be reached"), cause]);
  });
  connection.on("open", () => {
    const isArriving = surface.hidden;
    [surface.hidden, outside.hidden, lost.hidden] = [false, true, true];
    // A screen reader would stay in the panel that has just gone, and say nothing more.
    if (isArriving) afterPaint(() => focusHeading(surface));
    if (isArriving) document.title = title;
    if (token) history.replaceState(null, "", `/t/${code}/`);
    token = "";
  });
  connection.on("refused", ({ message, why, retrying }) => {
    const trying = gettext("%(problem)s Trying again…", { problem: message });
    const toTable = () => location.assign(`/t/${code}/`);
    if (retrying && outside.hidden) showLost(trying);
    else if (retrying) show([joining, trying]);
    else if (token) show([gettext("Your seat did not move"), message, gettext("Open the table")], toTable);
    else if (["not_that_player", "no_name"].includes(why.code))
      show([gettext("You could not join"), message, gettext("Open the table")], toTable);
    else show([gettext("You could not join"), message, gettext("Try again")]);
  });
  rejoin.addEventListener("click", () => onPress());

  if (token) {
    // The link is used only on a press, since some link previews run a page's scripts.
    const { name, player } = instead?.dataset ?? {};
    const explanation = name
      ? gettext(
          "Your cards and score come over to this device. The seat that %(name)s has on it waits for them.",
          { name },
        )
      : gettext("Your cards and score come over to this device.");
    show([gettext("Move your seat here?"), explanation, gettext("Play here")]);
    instead?.removeAttribute("hidden");
    instead?.addEventListener("click", () => join({ token, instead_of: player }));
  } else if ("moving" in document.body.dataset) location.replace(`/t/${code}/`);
  else join();
  // A new link for the same table differs only after the #, so the browser would not load it.
  addEventListener("hashchange", () => location.pathname.endsWith("/move/") && location.reload());
}

/** @param {HTMLElement} surface */
function focusHeading(surface) {
  if (document.activeElement?.matches("body, #outside *")) find("h1", surface).focus({ preventScroll: true });
}
