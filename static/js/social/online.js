/** The friends socket: it marks you as online, and brings invites. See docs/friends.md. */

import { openDialog } from "../common/dialog.js";
import { toast } from "../common/toast.js";
import { gettext } from "../common/words.js";

const SIGNED_OUT = 4401;
const here = document.body.dataset.code ?? "";
const query = here && `?table=${here}`;
/**
 * What takes down each invite shown here. One that popped up in a hidden tab still waits for their other devices.
 * @type {Map<number, () => void>}
 */
const invites = new Map();
/** @type {WebSocket} */
let socket;
/** @type {(() => void) | null} */
let onChange = null;
let failures = 0;
let retry = 0;

/** @param {(() => void) | null} listener called when the Friends list is out of date */
export function watchFriends(listener) {
  onChange = listener;
  report();
}

function report() {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ type: "watch", on: Boolean(onChange) && !document.hidden }));
  if (!document.hidden) for (const id of invites.keys()) socket.send(JSON.stringify({ type: "seen", id }));
}

/** @param {import("../table/frames.js").FriendsNews} news */
function hear(news) {
  if (news.type === "changed") onChange?.();
  if (news.type === "added" && !onChange) {
    const { name, mutual } = news;
    const action = { label: gettext("Friends"), run: () => openDialog(`/friends/${query}`) };
    const text = mutual
      ? gettext("You and %(name)s are friends now.", { name })
      : gettext("%(name)s added you as a friend.", { name });
    toast(text, { action, seconds: 12 });
  }
  if (news.type === "invite_ended") {
    invites.get(news.id)?.();
    invites.delete(news.id);
  }
  if (news.type !== "invite" || invites.has(news.id)) return;
  const { id, name, table } = news;
  const action = { label: gettext("Join"), href: `/t/${table}/` };
  // Someone who has left a table still has its page open, and may be invited back.
  const isNews = table !== here || !document.querySelector(".table-page:not([hidden])");
  invites.set(
    id,
    isNews
      ? toast(gettext("%(name)s invites you to table %(table)s.", { name, table }), { action, seconds: 600 })
      : () => {},
  );
  report();
}

function connect() {
  const began = Date.now();
  clearTimeout(retry);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/friends/${query}`);
  socket.onopen = report;
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => {
    failures = Date.now() - began > 10_000 ? 0 : failures + 1;
    if (code !== SIGNED_OUT)
      retry = setTimeout(wake, Math.min(2 ** failures, 16) * (500 + Math.random() * 500));
  };
}

function wake() {
  // Sending also finds out a connection that died while the phone slept.
  if (socket.readyState === WebSocket.CLOSED) connect();
  else report();
}

connect();
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
