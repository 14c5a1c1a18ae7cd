/** The picture, sound and marks in one seat's tile. The elements stay; whose they are changes with the seat. */

import { find } from "../common/dom.js";
import { gettext } from "../common/words.js";
import { cam, mic } from "./devices.js";
import { micLevel } from "./level.js";
import { isMuted, toggleMute, trackOf } from "./sound.js";

/** @import {PeerCall, Person} from "./peer-call.js" */
/** @import {Speakers} from "./sound.js" */

const SPEAKING_LEVEL = 0.02;
/** Long enough to bridge the gaps between words. */
const SPEAKING_HOLD_MS = 700;
/** @type {Record<string, (name: string) => string>} */
const MARKS = {
  speaking: (name) => gettext("%(name)s is speaking", { name }),
  "mic-off": (name) => gettext("%(name)s has the microphone off", { name }),
  failing: (name) => gettext("%(name)s cannot be reached", { name }),
};

export class Tile {
  /** @type {Person | undefined} */
  #person;
  /** @type {PeerCall | undefined} */
  #call;
  /** @type {"mic-off" | "failing" | null} */
  #trouble = null;
  #hasSound = false;
  #speakingUntil = 0;

  /**
   * @param {HTMLElement} root
   * @param {Speakers} speakers
   * @param {() => void} changed
   */
  constructor(root, speakers, changed) {
    this.speakers = speakers;
    root.append(/** @type {HTMLTemplateElement} */ (find("#call-tile")).content.cloneNode(true));
    this.root = root;
    this.seat = Number(root.dataset.seat);
    this.video = /** @type {HTMLVideoElement} */ (find("video", root));
    this.audio = /** @type {HTMLAudioElement} */ (find("audio", root));
    this.mute = find(".call-mute", root);
    this.mark = find(".call-mark", root);
    this.video.muted = true;
    // The avatar shows until there is a frame to cover it with.
    this.video.onloadeddata = () => this.video.classList.add("showing");
    this.video.onemptied = () => this.video.classList.remove("showing");
    // A phone pauses media for a call or a locked screen, and a media key does too.
    document.addEventListener("visibilitychange", () => this.#resume());
    this.audio.onpause = () =>
      speakers.noteBlocked(this.audio, Boolean(this.audio.srcObject) && !this.audio.ended);
    this.mute.onclick = () => {
      if (this.#person) toggleMute(this.#person.peer);
      changed();
    };
  }

  /**
   * @param {Person | undefined} person
   * @param {PeerCall | undefined} call none for what this page itself sends
   * @param {boolean} inCall whether anyone at the table shares anything
   */
  show(person, call, inCall) {
    if (person?.peer !== this.#person?.peer) this.#speakingUntil = 0;
    [this.#person, this.#call] = [person, call];
    const own = Boolean(person && !call);
    const connection = call?.connected ? call.connection : null;
    const sends = call?.offered ?? { mic: own && mic.live, cam: own && cam.live };
    this.speakers.attach(
      this.video,
      !sends.cam ? null : own ? cam.track : (connection?.incoming("video") ?? null),
    );
    this.video.classList.toggle("mirrored", own && cam.track?.getSettings().facingMode !== "environment");
    this.audio.muted = !person || !this.speakers.isAudible(person.peer);
    // Audio stays attached once started, so that someone's first words after unmuting are not lost.
    const sound = connection?.incoming("audio") ?? null;
    this.speakers.attach(this.audio, sends.mic || sound === trackOf(this.audio) ? sound : null);
    this.#hasSound = sends.mic;
    this.#trouble = call?.failing
      ? "failing"
      : inCall && person?.present && !sends.mic && !call?.isInSameRoom
        ? "mic-off"
        : null;
    this.mute.hidden = !call || call.isInSameRoom || call.setting.sameRoom;
    if (person && call) {
      this.mute.setAttribute("aria-label", gettext("Mute %(name)s", { name: person.name }));
      this.mute.setAttribute("aria-pressed", String(isMuted(person.peer)));
    }
    this.#drawMark();
  }

  listen() {
    const level = !this.#hasSound ? 0 : this.#call ? (this.#call.connection?.level() ?? 0) : micLevel();
    if (level > SPEAKING_LEVEL) this.#speakingUntil = performance.now() + SPEAKING_HOLD_MS;
    this.#drawMark();
  }

  #drawMark() {
    const speaking = this.#hasSound && performance.now() < this.#speakingUntil;
    const mark = this.#trouble ?? (speaking ? "speaking" : null);
    const label = mark ? MARKS[mark](this.#person?.name ?? "") : "";
    if (label === this.mark.title) return;
    this.root.dataset.mark = mark ?? "";
    this.mark.hidden = !mark;
    this.mark.title = label;
    this.mark.setAttribute("aria-label", label);
  }

  #resume() {
    for (const element of [this.video, this.audio])
      if (element.paused && !document.hidden) this.speakers.play(element);
  }
}
