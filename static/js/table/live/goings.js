/** Tells the table who goes, breaks, watches or comes back. `announcements.js` tells it who arrives. */

/** @import {State} from "../frames.js" */
/** @import {Connection} from "./connection.js" */
import { toast } from "../../common/toast.js";
import { gettext, listed } from "../../common/words.js";

/** A watcher's reload looks like leaving, and is over by then. */
const RELOAD_MS = 4000;

/** @param {Connection} connection */
export function tellGoings(connection) {
  let before = connection.state;
  connection.on("state", (state) => {
    if (before?.sitting === state.sitting && before.peer === state.peer) {
      const lines = goings(state, before);
      if (lines.length) toast(lines.join(" "));
      for (const { name, peer } of vanished(state, before, before.watchers)) {
        const isStillGone = () => connection.state && !isHere(connection.state, peer);
        setTimeout(() => isStillGone() && toast(hasLeft(name)), RELOAD_MS);
      }
    }
    before = state;
  });
}

/** @param {string} name */
const hasLeft = (name) => gettext("%(name)s has left the table.", { name });

/** @type {(state: State, peer: string | null) => boolean} */
const isHere = ({ seats, watchers }, peer) => [...seats, ...watchers].some((each) => each.peer === peer);

/** @type {<Who extends {peer: string | null}>(state: State, before: State, some: Who[]) => Who[]} */
function vanished(state, before, some) {
  // Someone whose claim is granted has not gone, but has become that seat's player.
  const isClaim = state.seats.some(
    ({ peer, visit }, at) => peer === before.seats[at]?.peer && visit > before.seats[at].visit,
  );
  return isClaim ? [] : some.filter(({ peer }) => peer !== null && !isHere(state, peer));
}

/** @type {(state: State, before: State) => string[]} */
export function goings(state, before) {
  const lines = vanished(state, before, before.seats).map(({ name }) => hasLeft(name));
  const absent = [];
  for (const { name, peer, away, covered, lent, on_break } of state.seats) {
    if (peer === null || peer === state.peer) continue;
    const was = before.seats.find((seat) => seat.peer === peer);
    if (!was) {
      if (isHere(before, peer)) lines.push(gettext("%(name)s has a seat now.", { name }));
    } else if (on_break && !was.away) lines.push(gettext("%(name)s is taking a break.", { name }));
    else if (covered && !lent && !was.covered && !was.lent && state.paused_by === before.paused_by)
      absent.push(name);
    else if (!away && (was.covered || was.lent) && state.phase !== "game_over")
      lines.push(gettext("%(name)s is back.", { name }));
  }
  if (absent.length === 1)
    lines.push(gettext("%(name)s is away, so a robot is playing for them.", { name: absent[0] }));
  else if (absent.length)
    lines.push(gettext("%(names)s are away, so robots are playing for them.", { names: listed(absent) }));
  for (const { name, peer, dealt_in } of state.watchers) {
    const was = before.watchers.find((watcher) => watcher.peer === peer);
    if (dealt_in && was && !was.dealt_in) {
      lines.push(
        peer === state.peer
          ? gettext("You get a seat at the next deal.")
          : gettext("%(name)s gets a seat at the next deal.", { name }),
      );
    } else if (!was && peer !== state.peer && isHere(before, peer))
      lines.push(gettext("%(name)s is just watching now.", { name }));
  }
  return lines;
}
