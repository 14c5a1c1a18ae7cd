/** Sound effects, synthesised with Web Audio. */

/** @import {PartMaker} from "../mount.js" */
import { afterPaint } from "../../common/dom.js";
import { pref } from "../../common/prefs.js";

const AFTER_FIRST_DRAW_MS = 100;
/** @type {AudioContext | null} The page has one, and a browser allows it only after a touch or a key. */
let audio = null;
/** @type {AudioBuffer | null} */
let hiss = null;

/** @type {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  play: (context) => rustle(context, 0.18, 0.07, 2400, 1100),
  flip: (context) => rustle(context, 0, 0.12, 900, 3600),
  deal: (context) => {
    for (let card = 0; card < 8; card++) rustle(context, card * 0.07, 0.05, 2800, 1500);
  },
  pick_up: (context) => {
    rustle(context, 0.35, 0.3, 1800, 350);
    chime(context, 0.35, 0.13, [294, 220]);
  },
  swipe: (context) => {
    rustle(context, 0.25, 0.45, 400, 5200);
    chime(context, 0.4, 0.06, [784, 988, 1319]);
  },
  out: (context) => chime(context, 0.7, 0.12, [523, 659, 784, 1047, 784, 1047]),
  turn: (context) => chime(context, 0.3, 0.12, [659, 880]),
  nudge: (context) => chime(context, 0, 0.14, [880, 659, 880, 659]),
};

/** @param {string} name */
export function playSound(name) {
  afterPaint(() => audio?.state === "running" && pref("sound", true) && SOUNDS[name]?.(audio));
}

/** @type {PartMaker} */
export function sound({ signal }) {
  for (const type of ["click", "touchend", "keydown", "change"]) addEventListener(type, unlock, { signal });
  return {
    shown(state) {
      // Some browsers count the click that led to this page, so someone who only waits can hear their turn.
      if (!audio && state.phase === "playing") setTimeout(unlock, AFTER_FIRST_DRAW_MS);
      // A nudge sounds only for the person nudged, in alerts.js.
      for (const { type } of state.events) if (type !== "nudge") playSound(type);
    },
  };
}

/**
 * @param {AudioContext} context
 * @param {number} start
 * @param {number} seconds
 * @param {number} volume
 */
function fading(context, start, seconds, volume) {
  const node = new GainNode(context, { gain: 0 });
  node.gain.setValueAtTime(0, start);
  node.gain.linearRampToValueAtTime(volume, start + Math.min(0.012, seconds / 4));
  node.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  node.connect(context.destination);
  return node;
}

/**
 * Card on card: noise through a filter that slides between two pitches.
 * @param {AudioContext} context
 * @param {number} delay
 * @param {number} seconds
 * @param {number} from
 * @param {number} to
 */
function rustle(context, delay, seconds, from, to) {
  if (!hiss) {
    hiss = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const start = context.currentTime + delay;
  const filter = new BiquadFilterNode(context, { type: "bandpass" });
  filter.frequency.setValueAtTime(from, start);
  filter.frequency.exponentialRampToValueAtTime(to, start + seconds);
  const source = new AudioBufferSourceNode(context, { buffer: hiss });
  source.connect(filter).connect(fading(context, start, seconds, 0.5));
  source.start(start, 0, seconds);
}

/**
 * @param {AudioContext} context
 * @param {number} delay
 * @param {number} beat seconds between notes
 * @param {number[]} pitches
 */
function chime(context, delay, beat, pitches) {
  pitches.forEach((frequency, at) => {
    const start = context.currentTime + delay + at * beat;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    note.connect(fading(context, start, 0.5, 0.14));
    note.start(start);
    note.stop(start + 0.5);
  });
}

function unlock() {
  if (audio?.state === "running" || !pref("sound", true) || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}
