/** How loud a microphone on this device is. */

/** @import {Device} from "./devices.js" */

const SHOW_MS = 80;
const QUIETEST_DECIBELS = -55;
const samples = new Float32Array(2048);
/** @type {WeakMap<Device, AnalyserNode>} */
const analysers = new WeakMap();

/**
 * From 0 to 1, on the scale of WebRTC's `audioLevel`.
 * @param {Device} microphone
 */
export function levelOf(microphone) {
  if (!microphone.track) return 0;
  const analyser = analysers.get(microphone) ?? listenTo(microphone, microphone.track);
  analyser.getFloatTimeDomainData(samples);
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

/** @type {(microphone: Device, track: MediaStreamTrack) => AnalyserNode} */
function listenTo(microphone, track) {
  const context = new AudioContext({ latencyHint: "playback" });
  const analyser = context.createAnalyser();
  context.createMediaStreamSource(new MediaStream([track])).connect(analyser);
  analysers.set(microphone, analyser);
  // Safari keeps a context suspended until the page is touched.
  const resume = () => context.resume();
  document.addEventListener("click", resume, { once: true });
  function stop() {
    document.removeEventListener("click", resume);
    analysers.delete(microphone);
    context.close();
  }
  microphone.addEventListener("change", stop, { once: true });
  return analyser;
}

/**
 * Keeps a meter moving with a microphone.
 * @param {HTMLMeterElement} meter
 * @param {Device} microphone
 * @returns {() => void} stops it
 */
export function showLevel(meter, microphone) {
  const timer = setInterval(() => {
    const level = 1 - (20 * Math.log10(levelOf(microphone))) / QUIETEST_DECIBELS;
    meter.value = Math.max(level, meter.value * 0.8);
  }, SHOW_MS);
  return () => clearInterval(timer);
}
