/** How loud this device's own microphone is. */

import { mic } from "./devices.js";

const samples = new Float32Array(2048);
/** @type {{track: MediaStreamTrack, context: AudioContext, analyser: AnalyserNode} | null} */
let meter = null;

function followMic() {
  if (meter?.track === mic.track) return;
  meter?.context.close();
  meter = null;
  if (!mic.track) return;
  const context = new AudioContext();
  const analyser = context.createAnalyser();
  context.createMediaStreamSource(new MediaStream([mic.track])).connect(analyser);
  meter = { track: mic.track, context, analyser };
  // Safari keeps a context suspended until the page is touched.
  document.addEventListener("click", () => meter?.context.resume(), { once: true });
}

mic.addEventListener("change", followMic);

/** From 0 to 1, on the scale of WebRTC's `audioLevel`. */
export function micLevel() {
  if (!meter) return 0;
  meter.analyser.getFloatTimeDomainData(samples);
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}
