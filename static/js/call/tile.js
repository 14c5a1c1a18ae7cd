/** One person's picture, sound, marks and buttons. It goes with them, from seat to seat or to the watchers. */

import { el, find } from "../common/dom.js";
import { refuse, toast } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { setAttributes, setHidden } from "../table/draw.js";
import { offer } from "./controls.js";
import { cam, mic } from "./devices.js";
import { levelOf } from "./level.js";
import { output } from "./output.js";
import { trackOf } from "./sound.js";

/** @import {PeerCall} from "./peer-call.js" */
/** @import {Person} from "./people.js" */
/** @import {Size} from "./quality.js" */
/** @import {Speakers} from "./sound.js" */

/** @typedef {{speakers: Speakers, changed: () => void}} Page */

/** Notices can squeeze a tile below this. Enlarging it brings Mute back. */
const LEAST_HEIGHT_FOR_MUTE = 32;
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
  /** @type {Size | null} Null while it is out of sight. */
  size = null;
  /** @type {PeerCall | undefined} None for what this page itself sends. */
  call;
  /** @type {"mic-off" | "failing" | null} */
  #trouble = null;
  #hasSound = false;
  #speakingUntil = 0;
  #page;
  #observers;

  /**
   * @param {Person} person
   * @param {Page} page
   */
  constructor(person, page) {
    const { speakers, changed } = page;
    this.person = person;
    this.#page = page;
    const root = copyOf(".call-tile");
    this.root = root;
    this.video = pictureIn(root);
    this.audio = /** @type {HTMLAudioElement} */ (find("audio", root));
    this.mute = find(".call-mute", root);
    this.mark = find(".call-mark", root);
    this.tools = find(".call-tools", root);
    this.volume = /** @type {HTMLInputElement} */ (find("[type=range]", root));
    this.audio.onpause = () =>
      speakers.noteBlocked(this.audio, Boolean(this.audio.srcObject) && !this.audio.ended);
    this.mute.onclick = () => speakers.toggleMute(person.peer);
    this.volume.valueAsNumber = speakers.volumeOf(person.peer);
    this.volume.oninput = () => speakers.setVolume(person.peer, this.volume.valueAsNumber);
    hideIfVolumeIsFixed(find(".call-volume", root));
    find("button", this.tools).onclick = () => this.#askToSpeak();
    output.route(this.audio);

    let isInSight = false;
    const measure = () => {
      const { offsetWidth: width, offsetHeight: height } = root;
      root.classList.toggle("tiny", height < LEAST_HEIGHT_FOR_MUTE);
      this.size = isInSight && width && height ? { width, height } : null;
      changed();
    };
    this.#observers = [
      new ResizeObserver(() => setTimeout(measure)),
      new IntersectionObserver((entries) => {
        isInSight = entries[entries.length - 1].isIntersecting;
        measure();
      }),
    ];
    for (const observer of this.#observers) observer.observe(root);
  }

  get isSpeaking() {
    return this.#hasSound && performance.now() < this.#speakingUntil;
  }

  /**
   * @param {Person} person
   * @param {PeerCall | undefined} call
   * @param {boolean} inCall whether anyone at the table shares anything
   */
  show(person, call, inCall) {
    [this.person, this.call] = [person, call];
    const { speakers } = this.#page;
    const connection = call?.connected ? call.connection : null;
    const sends = call?.offered ?? { mic: mic.live, cam: cam.live };
    const picture = !call ? cam.track : call.isPictureHeldBack ? null : connection?.incoming("video");
    speakers.attach(this.video, (sends.cam && picture) || null);
    this.video.classList.toggle("mirrored", !call && cam.track?.getSettings().facingMode !== "environment");
    this.audio.muted = !speakers.isAudible(person.peer);
    this.audio.volume = speakers.volumeOf(person.peer);
    // Audio stays attached once started, so that someone's first words after unmuting are not lost.
    const sound = connection?.incoming("audio") ?? null;
    speakers.attach(this.audio, sends.mic || sound === trackOf(this.audio) ? sound : null);
    this.#hasSound = sends.mic;
    const isSilent = inCall && person.present && !sends.mic && !call?.isInSameRoom;
    this.#trouble = call?.failing ? "failing" : isSilent ? "mic-off" : null;
    const hasButtons = call !== undefined && !call.isInSameRoom;
    offer(this.mute, hasButtons && inCall);
    setHidden(this.tools, !hasButtons);
    const { name } = person;
    setAttributes(this.mute, {
      "aria-label": gettext("Mute %(name)s", { name }),
      "aria-pressed": String(speakers.isMuted(person.peer)),
    });
    setAttributes(this.volume, { "aria-label": gettext("Volume for %(name)s", { name }) });
    this.#drawMark();
  }

  listen() {
    const level = !this.#hasSound ? 0 : this.call ? (this.call.connection?.level() ?? 0) : levelOf(mic);
    if (level > SPEAKING_LEVEL) this.#speakingUntil = performance.now() + SPEAKING_HOLD_MS;
    this.#drawMark();
  }

  /** A phone pauses media for a call or a locked screen, and a media key does too. */
  resume() {
    for (const element of [this.video, this.audio]) if (element.paused) this.#page.speakers.play(element);
  }

  remove() {
    for (const observer of this.#observers) observer.disconnect();
    for (const element of [this.video, this.audio]) this.#page.speakers.attach(element, null);
    this.root.remove();
  }

  #askToSpeak() {
    const { name, peer } = this.person;
    if (this.#page.speakers.isMuted(peer))
      refuse(gettext("You have muted %(name)s. Press Mute again to hear them.", { name }));
    else if (this.call?.askToSpeak()) toast(gettext("%(name)s has been told.", { name }));
    else if (this.call?.isSocketDown)
      refuse(gettext("There is no connection to the table. Try again in a moment."));
    else refuse(gettext("%(name)s cannot be reached", { name }));
  }

  #drawMark() {
    const mark = this.#trouble ?? (this.isSpeaking ? "speaking" : null);
    const label = mark ? MARKS[mark](this.person.name) : "";
    if (label === this.mark.title) return;
    this.root.dataset.mark = mark ?? "";
    this.mark.hidden = !mark;
    this.mark.title = label;
    this.mark.setAttribute("aria-label", label);
  }
}

/**
 * A new copy of one of the parts in templates/call/parts.html.
 * @param {string} selector
 */
export function copyOf(selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (find("#call-parts"));
  return document.importNode(find(selector, content), true);
}

/**
 * Prepares a part's video, which stays clear of the avatar until there is a frame to cover it with.
 * @param {HTMLElement} root
 */
export function pictureIn(root) {
  const video = /** @type {HTMLVideoElement} */ (find("video", root));
  video.muted = true;
  video.onloadeddata = () => video.classList.add("showing");
  video.onemptied = () => video.classList.remove("showing");
  return video;
}

/**
 * On an iPhone a page cannot set the volume, which goes back to 1 by itself.
 * @param {HTMLElement} control
 */
function hideIfVolumeIsFixed(control) {
  const probe = el("audio");
  probe.volume = 0.5;
  setTimeout(() => setHidden(control, probe.volume === 1));
}
