/** Who is on the call: everyone who has been let in. */

/** @import {Seat, State, Watcher} from "../table/frames.js" */

export const MOST_SHARING = 12;

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {string} avatar
 * @property {string} peer
 * @property {number} visit
 * @property {number | null} seat
 * @property {boolean} isTv
 * @property {boolean} present whether their socket is connected
 * @property {boolean} hasOwnPage false for the second player on a device, whose call is the first one's
 */

/**
 * @param {State} state
 * @returns {Person[]}
 */
export function peopleIn({ seats, watchers }) {
  /** @param {Seat | Watcher} who */
  const known = (who) => ({
    name: who.name,
    avatar: who.avatar ?? "",
    peer: who.peer ?? "",
    visit: who.visit,
    hasOwnPage: !("beside" in who && who.beside),
  });
  return [
    ...seats.flatMap((who, seat) =>
      who.peer ? [{ ...known(who), seat, isTv: false, present: !who.away || who.lent }] : [],
    ),
    ...watchers.map((who) => ({ ...known(who), seat: null, isTv: !who.wants_seat, present: true })),
  ];
}

/** @type {(one: Person | undefined, other: Person | undefined) => boolean} */
export const isSamePage = (one, other) => one?.peer === other?.peer && one?.visit === other?.visit;

/** @typedef {{peer: string, place: number}} Sharer */

/**
 * A place in the line of those who share. The table's version puts a newcomer last, before they have heard
 * from anyone, and the fraction orders those who begin between two versions.
 * @type {(version: number, others: Sharer[]) => number}
 */
export const nextPlace = (version, others) => version + others.length / 100;

/** @type {(me: Sharer, others: Sharer[]) => boolean} */
export function hasRoomToShare(me, others) {
  const ahead = others.filter(({ peer, place }) => (place === me.place ? peer < me.peer : place < me.place));
  return ahead.length < MOST_SHARING;
}
