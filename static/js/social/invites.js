/** The pop-ups of invites. Each stays, on every page, until the server says that it has ended. */

import { findAll } from "../common/dom.js";
import { toast } from "../common/toast.js";
import { gettext } from "../common/words.js";

const SECONDS_AT_MOST = 600;

/** @type {Map<number, {takeDown: () => void, isAnswered: boolean}>} */
const invites = new Map();

/**
 * @param {{id: number, name: string, table: string}} invite
 * @param {() => void} onAnswer after Join or Dismiss
 */
export function showInvite({ id, name, table }, onAnswer) {
  // Someone who has left a table still has its page open, and may be invited back.
  const isThere = table === document.body.dataset.code && document.querySelector(".table-page:not([hidden])");
  if (isThere || invites.has(id)) return;
  const text = gettext("%(name)s invites you to table %(table)s.", { name, table });
  const action = { label: gettext("Join"), href: `/t/${table}/` };
  const invite = { takeDown: toast(text, { action, seconds: SECONDS_AT_MOST }), isAnswered: false };
  invites.set(id, invite);
  const popUp = findAll(".toast").find((note) => note.textContent?.includes(text));
  for (const button of popUp ? findAll(".button", popUp) : []) {
    button.addEventListener("click", () => {
      invite.isAnswered = true;
      onAnswer();
    });
  }
}

/** @param {number} id */
export function endInvite(id) {
  invites.get(id)?.takeDown();
  invites.delete(id);
}

/** What the server should know. An answer is repeated until its invite ends, so a lost one does no harm. */
export function inviteReports() {
  return [...invites].flatMap(([id, { isAnswered }]) =>
    ["showing", ...(isAnswered ? ["answered"] : [])].map((type) => ({ type, id })),
  );
}
