/** The table's call: one link to each other person, kept in step with the state. See docs/calls.md. */

import { findAll } from "../common/dom.js";
import { FAREWELLS, socket } from "../table/socket.js";
import { advise, connectionAdvice, NO_CALLS } from "./advice.js";
import { showControls } from "./controls.js";
import { cam, devices, mic, releaseDevices, resumeDevices } from "./devices.js";
import { followIce } from "./ice.js";
import { HAS_WEBRTC, Link } from "./link.js";
import { offerTvSound } from "./sound.js";
import { Tile } from "./tile.js";

/** @import {State} from "../table/types.js" */
/** @import {Person} from "./link.js" */

const LISTEN_MS = 100;

const tiles = findAll(".tile-media").map((root) => new Tile(root, update));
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
followIce((configuration) => {
  ice = configuration;
  update();
});
socket.on("state", (state) => meet(peopleIn(state)));
socket.on("open", (state) => meet(peopleIn(state), true));
socket.on("lost", update);
socket.on("signal", ({ from, data }) => links.get(from)?.hear(data));
for (const type of [...FAREWELLS, "knocking"]) socket.on(type, () => meet([]));
socket.on("refused", ({ retrying }) => retrying || meet([]));
for (const device of devices) device.addEventListener("change", update);
addEventListener("pagehide", () => {
  for (const link of links.values()) link.connection?.close();
});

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

/** @param {Person[]} now */
function meet(now, newSocket = false) {
  // Most states are moves, which change nothing here.
  if (!newSocket && JSON.stringify(now) === JSON.stringify(people)) return;
  const before = me;
  people = now;
  me = people.find(({ peer }) => peer === socket.state?.peer);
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

/**
 * @param {Person | undefined} one
 * @param {Person | undefined} other
 */
function isSamePage(one, other) {
  return one?.peer === other?.peer && one?.visit === other?.visit;
}

function update() {
  const others = people.filter((person) => person !== me);
  const viewers = others.filter(({ peer, present }) => present || links.get(peer)?.connected).length;
  for (const them of others) {
    if (!me) break;
    const setting = { me, them, ice, viewers: Math.max(viewers, 1) };
    const link = links.get(them.peer) ?? new Link(setting, update);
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
  offerTvSound(anySound, update);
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
  const text = inCall && !HAS_WEBRTC ? NO_CALLS : names.length ? connectionAdvice(names) : "";
  if (text === advice.text) return;
  advice.drop();
  advice = { text, drop: text ? advise(text) : () => {} };
}
