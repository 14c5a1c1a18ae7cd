/** The friends socket: it marks you as online, and brings invites. See docs/developers/friends.md. */

import { openDialog } from "../common/dialog.js";
import { toast } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { endInvite, inviteReports, showInvite } from "./invites.js";

const SIGNED_OUT = 4401;
const here = document.body.dataset.code ?? "";
const query = here && `?table=${here}`;
/** @type {WebSocket} */
let socket;
/** @type {(() => void) | null} */
let onChange = null;
let shown = "";
let failures = 0;
let retry = 0;

/**
 * @param {(() => void) | null} listener called when the Friends list is out of date
 * @param {string} digest of the list on screen
 */
export function watchFriends(listener, digest = "") {
  onChange = listener;
  shown = digest;
  report();
}

function report() {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ type: "watch", on: Boolean(onChange) && !document.hidden, shown }));
  for (const frame of inviteReports()) socket.send(JSON.stringify(frame));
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
  if (news.type === "invite") showInvite(news, report);
  if (news.type === "invite_ended") endInvite(news.id);
}

function connect() {
  const began = Date.now();
  clearTimeout(retry);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/friends/${query}`);
  socket.onopen = report;
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => {
    failures = Date.now() - began > 10_000 ? 0 : failures + 1;
    if (code === SIGNED_OUT) document.dispatchEvent(new Event("signed-out"));
    else retry = setTimeout(wake, Math.min(2 ** failures, 16) * (500 + Math.random() * 500));
  };
}

function wake() {
  // Sending also detects a connection that died while the phone slept.
  if (socket.readyState === WebSocket.CLOSED) connect();
  else report();
}

connect();
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
