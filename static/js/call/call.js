/**
 * The table's call: one PeerCall for each other page, kept in step with the state.
 * See docs/developers/calls.md.
 */

import { refuse, toast } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { FAREWELLS } from "../table/live/connection.js";
import { isAloneWithRobots } from "../table/status.js";
import { advise, connectionAdvice, noCalls, noRoomToShare } from "./advice.js";
import { cannotHear } from "./cannot-hear.js";
import { startControls } from "./controls.js";
import { cam, devices, mic, releaseDevices, resumeDevices } from "./devices.js";
import { firstCall } from "./first-call.js";
import { followIce } from "./ice.js";
import { HAS_WEBRTC, PeerCall } from "./peer-call.js";
import { hasRoomToShare, isSamePage, nextPlace, peopleIn } from "./people.js";
import { allot, SMALLEST_PICTURE, wishFor } from "./quality.js";
import { sameRoom } from "./same-room.js";
import { Speakers } from "./sound.js";
import { CHECK_MS, Strain } from "./strain.js";
import { Tiles } from "./tiles.js";

/** @import {State} from "../table/frames.js" */
/** @import {Live} from "../table/live/feed.js" */
/** @import {Person} from "./people.js" */

/** A timer that is this late shows that a press would wait too. */
const LATE_MS = 300;

/** @param {Live} live */
export function startCall({ connection, surface, table }, { isTv = false } = {}) {
  const speakers = new Speakers(isTv, update);
  const showControls = startControls(surface);
  const tiles = new Tiles(surface, connection, { speakers, changed: update });
  const sayCannotBeHeard = cannotHear();
  const offerToShare = firstCall();
  const heat = new Strain(SMALLEST_PICTURE);
  /** @type {Map<string, PeerCall>} by peer */
  const calls = new Map();
  /** @type {Person[]} Nobody, while this page is not at the table. */
  let people = [];
  /** @type {Person[]} As the screen seats them. It may still show a result while the others are in the lobby. */
  let onScreen = [];
  /** @type {Person | undefined} */
  let me;
  /** @type {RTCConfiguration | null} */
  let ice = null;
  let isAlone = false;
  let maySend = false;
  /** This page's place in the line of those who share, or zero. */
  let place = 0;
  let advice = { text: "", drop: () => {} };

  // This is registered first, so that a new socket never uses credentials that expired while it was down.
  followIce(connection, (configuration) => {
    ice = configuration;
    update();
  });
  connection.on("state", (state) => meet(state));
  connection.on("open", (state) => meet(state, true));
  connection.on("lost", update);
  connection.on("signal", ({ from, data }) => calls.get(from)?.hear(data));
  for (const type of /** @type {const} */ ([...FAREWELLS, "knocking"])) connection.on(type, () => meet(null));
  connection.on("refused", ({ retrying }) => retrying || meet(null));
  for (const source of [...devices, sameRoom]) source.addEventListener("change", update);
  document.addEventListener("visibilitychange", update);
  addEventListener("pagehide", () => {
    for (const call of calls.values()) call.connection?.close();
  });
  table.add(() => ({ shown: followScreen }));
  if (connection.connected) meet(connection.state, true);
  watchStrain();

  /** @param {State | null} state null once this page is no longer at the table */
  function meet(state, newSocket = false) {
    const now = state ? peopleIn(state) : [];
    const [before, wasAlone] = [me, isAlone];
    isAlone = state !== null && !isTv && isAloneWithRobots(state);
    // Most states are moves, which change nothing here.
    if (!newSocket && isAlone === wasAlone && JSON.stringify(now) === JSON.stringify(people)) return;
    people = now;
    me = people.find(({ peer }) => peer === state?.peer);
    for (const [peer, call] of calls) {
      const them = people.find((person) => person.peer === peer && person.hasOwnPage);
      if (isSamePage(before, me) && isSamePage(call.setting.them, them)) continue;
      call.close();
      calls.delete(peer);
    }
    update();
    if (wasAlone && devices.some(({ on }) => on)) toast(gettext("Your camera or microphone is back on."));
  }

  /** @param {State} view */
  function followScreen(view) {
    const before = onScreen;
    onScreen = peopleIn(view);
    if (JSON.stringify(onScreen) !== JSON.stringify(before)) draw();
  }

  function update() {
    settleDevices();
    const others = people.filter((person) => person !== me && person.hasOwnPage);
    const pictures = [...calls.values()].filter((call) => call.offered.cam).length;
    const screen = { density: devicePixelRatio, pictures, heat: heat.level };
    const viewers = [...calls.values()].filter((call) => call.isInCall);
    const allowances = allot(viewers, cam.track?.getSettings() ?? {}, heat.level);
    for (const them of others) {
      if (!me) break;
      const known = calls.get(them.peer);
      const setting = {
        me,
        them,
        ice,
        place,
        sameRoom: sameRoom.on,
        wish: known?.offered.cam ? wishFor(tiles.sizeOf(them.peer), screen) : null,
        allowance: (known && allowances[viewers.indexOf(known)]) ?? null,
      };
      const call = known ?? new PeerCall(connection, setting, update);
      calls.set(them.peer, call);
      call.update(setting);
      if (call.takeAsking() && maySend && !speakers.isMuted(them.peer)) sayCannotBeHeard(them.name);
    }
    draw();
  }

  /** Turns the devices on or off to suit. That calls `update` again, which then finds nothing to change. */
  function settleDevices() {
    const couldSend = maySend;
    maySend = me !== undefined && !sameRoom.on && !isAlone;
    showControls(maySend, me !== undefined && sameRoom.on && !isAlone);
    if (maySend && !couldSend) resumeDevices();
    const isSharing = devices.some(({ on }) => on);
    if (!isSharing || !maySend) place = 0;
    if (!isSharing) return;
    if (!me || !maySend) return void ((couldSend || me) && releaseDevices());
    const sharers = [...calls.values()].flatMap((call) => call.asSharer ?? []);
    place ||= nextPlace(connection.state?.version ?? 0, sharers);
    if (hasRoomToShare({ peer: me.peer, place }, sharers)) return;
    for (const device of devices) if (device.on) device.turn(false);
    refuse(noRoomToShare());
  }

  function draw() {
    const offers = [...calls.values()].map((call) => call.offered);
    const anySound = mic.live || offers.some((offered) => offered.mic);
    const inCall = anySound || cam.live || offers.some((offered) => offered.cam);
    tiles.draw({ people: !me || isAlone || sameRoom.on ? [] : onScreen, me, calls, inCall, anySound });
    speakers.offerTvSound(anySound);
    offerToShare(inCall && maySend && !isTv);
    keepAdviceCurrent(inCall);
  }

  function watchStrain() {
    const due = performance.now() + CHECK_MS;
    setTimeout(async () => {
      const isLate = !document.hidden && performance.now() > due + LATE_MS;
      const connected = [...calls.values()].filter((call) => call.connected);
      const hot = await Promise.all(connected.map((call) => call.checkLink()));
      watchStrain();
      if (!connected.length) return;
      heat.note(Number(isLate || hot.includes(true)));
      update();
    }, CHECK_MS);
  }

  /** @param {boolean} inCall */
  function keepAdviceCurrent(inCall) {
    const names = [...calls.values()].filter((call) => call.failing).map((call) => call.setting.them.name);
    const text = inCall && !HAS_WEBRTC ? noCalls() : names.length ? connectionAdvice(names) : "";
    if (text === advice.text) return;
    advice.drop();
    advice = { text, drop: text ? advise(text) : () => {} };
  }
}
