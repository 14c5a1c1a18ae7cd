/** Check my sound: your picture, your level, a test sound and the choice of devices. Nothing of it is sent. */

import { el, find } from "../common/dom.js";
import { refuse } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { Device, devices, listDevices, startTogether } from "./devices.js";
import { showLevel } from "./level.js";
import { output } from "./output.js";

const CHIME_HERTZ = [523, 659, 784];
const NOTE_SECONDS = 0.4;

/** Stands in for a device that is off, so that trying it shares nothing and changes no choice. */
class Trial extends Device {
  /** @override */
  remember() {}
}

class SoundCheck extends HTMLElement {
  #stop = () => {};

  connectedCallback() {
    const shown = new AbortController();
    const { signal } = shown;
    const tried = devices.map((device) =>
      device.on ? device : new Trial(device.name, device.kind, device.wishes),
    );
    const trials = tried.filter((device) => device instanceof Trial);
    const [microphone, camera] = tried;
    const picture = /** @type {HTMLVideoElement} */ (find("video", this));
    /** @type {(name: string) => HTMLSelectElement} */
    const picker = (name) => find(`select[name=${name}]`, this);
    const choices = new Map([
      [picker("microphone"), { kind: "audioinput", device: microphone }],
      [picker("camera"), { kind: "videoinput", device: camera }],
    ]);

    async function list() {
      const found = await listDevices();
      for (const [select, { kind, device }] of choices) fill(select, found, kind, device.chosen);
      fill(picker("speaker"), found, "audiooutput", output.chosen);
      const mayChoose = output.canChoose && picker("speaker").length > 1;
      picker("speaker").closest(".field")?.toggleAttribute("hidden", !mayChoose);
    }

    function showPicture() {
      picture.srcObject = camera.track && new MediaStream([camera.track]);
    }

    for (const [select, { device }] of choices) {
      select.onchange = () => device.choose(select.value);
      // A browser names its devices only once one has been allowed.
      device.addEventListener("change", list, { signal });
    }
    picker("speaker").onchange = () => output.choose(picker("speaker").value);
    navigator.mediaDevices?.addEventListener("devicechange", list, { signal });
    camera.addEventListener("change", showPicture, { signal });
    find("button", this).onclick = () =>
      chime().catch(() => refuse(gettext("The sound could not be played. Try another speaker.")));
    const stopLevel = showLevel(find("meter", this), microphone);
    this.#stop = () => {
      shown.abort();
      stopLevel();
      for (const trial of trials) trial.release();
    };
    // A toast would cover the choice of devices, which may be the cure.
    for (const trial of trials) {
      trial.advise = (text) => {
        const line = el("p", { class: "error", role: "alert" }, text);
        picker(trial.name).after(line);
        return () => line.remove();
      };
    }
    startTogether(trials);
    showPicture();
    list();
  }

  disconnectedCallback() {
    this.#stop();
  }
}

/** @type {(select: HTMLSelectElement, found: MediaDeviceInfo[], kind: string, chosen: string) => void} */
function fill(select, found, kind, chosen) {
  const named = found.filter((each) => each.kind === kind && each.label && each.deviceId !== "default");
  select.replaceChildren(
    select.options[0],
    ...named.map(({ deviceId, label }) =>
      el("option", { value: deviceId, translate: "no", selected: deviceId === chosen }, label),
    ),
  );
}

/** Played through an element, as voices are, so that it comes out of the same speaker. */
async function chime() {
  const context = new AudioContext();
  const destination = context.createMediaStreamDestination();
  CHIME_HERTZ.forEach((frequency, at) => {
    const start = context.currentTime + (at + 0.5) * NOTE_SECONDS;
    const [note, loudness] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    loudness.gain.setValueAtTime(0.4, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(loudness).connect(destination);
    note.start(start);
  });
  const audio = el("audio");
  audio.srcObject = destination.stream;
  setTimeout(
    () => {
      audio.srcObject = null;
      context.close();
    },
    (CHIME_HERTZ.length + 2) * NOTE_SECONDS * 1000,
  );
  await Promise.all([output.route(audio), audio.play()]);
}

customElements.define("sound-check", SoundCheck);
