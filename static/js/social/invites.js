/** The pop-ups of invites. Each stays, on every page, until the server says that it has ended. */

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
  const answer = () => {
    invite.isAnswered = true;
    onAnswer();
  };
  const action = { label: gettext("Join"), href: `/t/${table}/`, run: answer };
  const takeDown = toast(text, { action, dismissed: answer, seconds: SECONDS_AT_MOST });
  const invite = { takeDown, isAnswered: false };
  invites.set(id, invite);
}

/** @param {number} id */
export function endInvite(id) {
  invites.get(id)?.takeDown();
  invites.delete(id);
}

/** The frames that tell the server about open invites. Answers are repeated, so a lost one does no harm. */
export function inviteReports() {
  return [...invites].flatMap(([id, { isAnswered }]) =>
    ["showing", ...(isAnswered ? ["answered"] : [])].map((type) => ({ type, id })),
  );
}
