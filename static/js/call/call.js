/** The table's call: one link to each other person, kept in step with the state. See docs/calls.md. */

import { findAll } from "../common/dom.js";
import { FAREWELLS } from "../table/live/connection.js";
import { advise, connectionAdvice, noCalls } from "./advice.js";
import { startControls } from "./controls.js";
import { cam, devices, mic, releaseDevices, resumeDevices } from "./devices.js";
import { followIce } from "./ice.js";
import { HAS_WEBRTC, Link } from "./link.js";
import { Speakers } from "./sound.js";
import { Tile } from "./tile.js";

/** @import {State} from "../table/frames.js" */
/** @import {Connection} from "../table/live/connection.js" */
/** @import {Person} from "./link.js" */

const LISTEN_MS = 100;

/**
 * @param {Connection} connection
 * @param {HTMLElement} surface
 */
export function startCall(connection, surface, { isTv = false } = {}) {
  const speakers = new Speakers(isTv);
  const showControls = startControls(surface);
  const tiles = findAll(".tile-media", surface).map((root) => new Tile(root, speakers, update));
  /** @type {Map<string, Link>} by peer */
  const links = new Map();
  /** @type {Person[]} Nobody, while this page is not at the table. */
  let people = [];
  /** @type {Person | undefined} */
  let me;
  /** @type {RTCConfiguration | null} */
  let ice = null;
  let listening = 0;
  let advice = { text: "", drop: () => {} };

  // First, so that a new socket never connects with credentials that lapsed while it was down.
  followIce(connection, (configuration) => {
    ice = configuration;
    update();
  });
  connection.on("state", (state) => meet(peopleIn(state)));
  connection.on("open", (state) => meet(peopleIn(state), true));
  connection.on("lost", update);
  connection.on("signal", ({ from, data }) => links.get(from)?.hear(data));
  for (const type of /** @type {const} */ ([...FAREWELLS, "knocking"])) connection.on(type, () => meet([]));
  connection.on("refused", ({ retrying }) => retrying || meet([]));
  for (const device of devices) device.addEventListener("change", update);
  addEventListener("pagehide", () => {
    for (const link of links.values()) link.connection?.close();
  });
  if (connection.connected && connection.state) meet(peopleIn(connection.state), true);

  /** @param {Person[]} now */
  function meet(now, newSocket = false) {
    // Most states are moves, which change nothing here.
    if (!newSocket && JSON.stringify(now) === JSON.stringify(people)) return;
    const before = me;
    people = now;
    me = people.find(({ peer }) => peer === connection.state?.peer);
    for (const [peer, link] of links) {
      const them = people.find((person) => person.peer === peer);
      if (isSamePage(before, me) && isSamePage(link.setting.them, them)) continue;
      link.close();
      links.delete(peer);
    }
    const seated = me?.seat != null;
    showControls(seated);
    if (!seated) releaseDevices();
    else if (before?.seat == null) resumeDevices();
    update();
  }

  function update() {
    const others = people.filter((person) => person !== me);
    const viewers = others.filter(({ peer, present }) => present || links.get(peer)?.connected).length;
    for (const them of others) {
      if (!me) break;
      const setting = { me, them, ice, viewers: Math.max(viewers, 1) };
      const link = links.get(them.peer) ?? new Link(connection, setting, update);
      links.set(them.peer, link);
      link.update(setting);
    }
    draw();
  }

  function draw() {
    const offers = [...links.values()].map((link) => link.offered);
    const anySound = mic.live || offers.some((offered) => offered.mic);
    const inCall = anySound || cam.live || offers.some((offered) => offered.cam);
    for (const tile of tiles) {
      const person = people.find(({ seat }) => seat === tile.seat);
      tile.show(person, person && links.get(person.peer), inCall);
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
    // A watcher's trouble is for the watcher to hear of.
    const failing = [...links.values()].filter((link) => link.failing && link.setting.them.seat !== null);
    const names = failing.map((link) => link.setting.them.name);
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
      peer ? [{ name, peer, visit, seat, present: !away || lent }] : [],
    ),
    ...watchers.map(({ name, peer, visit }) => ({ name, peer, visit, seat: null, present: true })),
  ];
}

/**
 * @param {Person | undefined} one
 * @param {Person | undefined} other
 */
function isSamePage(one, other) {
  return one?.peer === other?.peer && one?.visit === other?.visit;
}
