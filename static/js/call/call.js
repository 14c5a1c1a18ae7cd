/**
 * The table's call: one PeerCall for each other person, kept in step with the state.
 * See docs/developers/calls.md.
 */

import { findAll } from "../common/dom.js";
import { FAREWELLS } from "../table/live/connection.js";
import { advise, connectionAdvice, noCalls } from "./advice.js";
import { startControls } from "./controls.js";
import { cam, devices, mic, releaseDevices, resumeDevices } from "./devices.js";
import { followIce } from "./ice.js";
import { HAS_WEBRTC, PeerCall } from "./peer-call.js";
import { sameRoom } from "./same-room.js";
import { Speakers } from "./sound.js";
import { Tile } from "./tile.js";

/** @import {State} from "../table/frames.js" */
/** @import {Connection} from "../table/live/connection.js" */
/** @import {Person} from "./peer-call.js" */

const LISTEN_MS = 100;

/**
 * @param {Connection} connection
 * @param {HTMLElement} surface
 */
export function startCall(connection, surface, { isTv = false } = {}) {
  const speakers = new Speakers(isTv);
  const showControls = startControls(surface, isTv);
  const tiles = findAll(".tile-media", surface).map((root) => new Tile(root, speakers, update));
  /** @type {Map<string, PeerCall>} by peer */
  const calls = new Map();
  /** @type {Person[]} Nobody, while this page is not at the table. */
  let people = [];
  /** @type {Person | undefined} */
  let me;
  /** @type {RTCConfiguration | null} */
  let ice = null;
  /** Whether this page has a tile to be seen and heard in. */
  let maySend = false;
  let listening = 0;
  let advice = { text: "", drop: () => {} };

  // This is registered first, so that a new socket never uses credentials that expired while it was down.
  followIce(connection, (configuration) => {
    ice = configuration;
    update();
  });
  connection.on("state", (state) => meet(peopleIn(state)));
  connection.on("open", (state) => meet(peopleIn(state), true));
  connection.on("lost", update);
  connection.on("signal", ({ from, data }) => calls.get(from)?.hear(data));
  for (const type of /** @type {const} */ ([...FAREWELLS, "knocking"])) connection.on(type, () => meet([]));
  connection.on("refused", ({ retrying }) => retrying || meet([]));
  for (const source of [...devices, sameRoom]) source.addEventListener("change", update);
  addEventListener("pagehide", () => {
    for (const call of calls.values()) call.connection?.close();
  });
  if (connection.connected && connection.state) meet(peopleIn(connection.state), true);

  /** @param {Person[]} now */
  function meet(now, newSocket = false) {
    // Most states are moves, which change nothing here.
    if (!newSocket && JSON.stringify(now) === JSON.stringify(people)) return;
    const before = me;
    people = now;
    me = people.find(({ peer }) => peer === connection.state?.peer);
    for (const [peer, call] of calls) {
      const them = people.find((person) => person.peer === peer);
      if (isSamePage(before, me) && isSamePage(call.setting.them, them)) continue;
      call.close();
      calls.delete(peer);
    }
    update();
  }

  /**
   * Whose video and sound each seat's tile shows. A TV that carries a room's call uses the tile of someone in
   * that room.
   * @returns {Map<number | null, Person>}
   */
  function shown() {
    const isInSameRoom = (/** @type {Person} */ person) =>
      person === me ? sameRoom.on : calls.get(person.peer)?.isInSameRoom;
    const tvs = people.filter((person) => person.isTv);
    const seated = people.filter(({ seat }) => seat !== null);
    return new Map(seated.map((person) => [person.seat, (isInSameRoom(person) && tvs.shift()) || person]));
  }

  function update() {
    const inTiles = [...shown().values()];
    const isOut = sameRoom.on && !isTv;
    const couldSend = maySend;
    maySend = me !== undefined && inTiles.includes(me) && !isOut;
    showControls(maySend, isOut && me !== undefined);
    if (couldSend && !maySend) releaseDevices();
    if (maySend && !couldSend && !isTv) resumeDevices();
    const others = people.filter((person) => person !== me);
    // People in the same room still count as viewers, so that their share of the upload is saved.
    const viewers = others.filter(({ peer, present }) => present || calls.get(peer)?.connected).length;
    for (const them of others) {
      if (!me) break;
      const isShown = inTiles.includes(them);
      const setting = { me, them, ice, viewers: Math.max(viewers, 1), sameRoom: isOut, isShown };
      const call = calls.get(them.peer) ?? new PeerCall(connection, setting, update);
      calls.set(them.peer, call);
      call.update(setting);
    }
    draw();
  }

  function draw() {
    const offers = [...calls.values()].map((call) => call.offered);
    const anySound = mic.live || offers.some((offered) => offered.mic);
    const inCall = anySound || cam.live || offers.some((offered) => offered.cam);
    const bySeat = shown();
    for (const tile of tiles) {
      const person = bySeat.get(tile.seat);
      tile.show(person, person && calls.get(person.peer), inCall);
    }
    speakers.offerTvSound(anySound, update);
    if (anySound) listening ||= setInterval(listen, LISTEN_MS);
    else {
      clearInterval(listening);
      listening = 0;
    }
    keepAdviceCurrent(inCall);
  }

  function listen() {
    if (!document.hidden) for (const tile of tiles) tile.listen();
  }

  /** @param {boolean} inCall */
  function keepAdviceCurrent(inCall) {
    // Only a watcher is told about a watcher's failing connection.
    const failing = [...calls.values()].filter((call) => call.failing && call.setting.them.seat !== null);
    const names = failing.map((call) => call.setting.them.name);
    const text = inCall && !HAS_WEBRTC ? noCalls() : names.length ? connectionAdvice(names) : "";
    if (text === advice.text) return;
    advice.drop();
    advice = { text, drop: text ? advise(text) : () => {} };
  }
}

/**
 * @param {State} state
 * @returns {Person[]}
 */
function peopleIn({ seats, watchers }) {
  return [
    ...seats.flatMap(({ name, peer, visit, away, lent }, seat) =>
      peer ? [{ name, peer, visit, seat, isTv: false, present: !away || lent }] : [],
    ),
    ...watchers.map(({ name, peer, visit, wants_seat }) => ({
      name,
      peer,
      visit,
      seat: null,
      isTv: !wants_seat,
      present: true,
    })),
  ];
}

/**
 * @param {Person | undefined} one
 * @param {Person | undefined} other
 */
function isSamePage(one, other) {
  return one?.peer === other?.peer && one?.visit === other?.visit;
}
