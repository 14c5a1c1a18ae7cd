/** What to send to each viewer. In a mesh every one of them gets a copy of their own, from one upload. */

/** This leaves room under 1.2 Mbit/s for an encoder that overshoots. */
const UPLOAD_BITS = 1_050_000;
/** Packet headers and reports, on each connection. */
const OVERHEAD_BITS = 20_000;
const VOICE_BITS = { least: 12_000, most: 32_000 };
/** A voice that is all that a link can carry. It sounds like a telephone, and eleven fit in 300 kbit/s. */
const LONE_VOICE_BITS = 8_000;
const PICTURE_BITS = { least: 12_000, most: 700_000 };
const BITS_A_PIXEL = 0.25;
/** A tile crops a picture of another shape, but only so much is sent to be cropped. */
const MOST_PIXELS_OVER_SHOWN = 1.3;
const LEAST_LINES = 32;
export const CAMERA = { width: 640, height: 480, frameRate: 24 };

/** What is left of a picture at each level of strain. At one more, a connection carries only the voice. */
const EASED = [
  { bits: 1, size: 1, rate: 1 },
  { bits: 0.5, size: 0.75, rate: 0.5 },
  { bits: 0.25, size: 0.5, rate: 1 / 3 },
];
export const SMALLEST_PICTURE = EASED.length - 1;
export const VOICE_ONLY = EASED.length;

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {rate: number}} Wish the device pixels in which a viewer shows a picture, and its frames a second
 * @typedef {{wish: Wish | null, strain: number}} Viewer
 * @typedef {{voice: RTCRtpEncodingParameters, picture: RTCRtpEncodingParameters | null}} Allowance
 */

/**
 * What to ask of a sender.
 * @param {Size | null} shown in CSS pixels
 * @param {{density: number, pictures: number, heat: number}} screen `pictures` counts the cameras that are on
 * @returns {Wish | null}
 */
export function wishFor(shown, { density, pictures, heat }) {
  if (!shown) return null;
  const { size, rate } = EASED[heat];
  const scale = Math.min(density, 2) * size;
  // Among many pictures, the smaller that one is shown, the fewer frames it gets.
  const slowing = pictures <= 3 || shown.width >= 300 ? 1 : pictures <= 5 || shown.width >= 120 ? 2 : 3;
  return {
    width: Math.floor(shown.width * scale),
    height: Math.floor(shown.height * scale),
    rate: (CAMERA.frameRate / slowing) * rate,
  };
}

/**
 * Another page's wish, or null if it makes no sense.
 * @type {(wish: Wish | null | undefined) => Wish | null}
 */
export const checked = (wish) =>
  wish && [wish.width, wish.height, wish.rate].every((each) => Number.isFinite(each) && each > 0)
    ? wish
    : null;

/**
 * Shares out the upload: first a voice for everyone, then the rest among the pictures, by their width.
 * @param {Viewer[]} viewers
 * @param {Partial<Size>} camera
 * @param {number} heat this device's own strain
 * @returns {Allowance[]}
 */
export function allot(viewers, { width = CAMERA.width, height = CAMERA.height }, heat) {
  const voice = within(VOICE_BITS, UPLOAD_BITS / viewers.length / 6);
  const scales = viewers.map(({ wish }) => (wish ? scaleFor(wish, { width, height }) : 0));
  const allScales = scales.reduce((sum, scale) => sum + scale, 0);
  const spare = UPLOAD_BITS - viewers.length * (voice + OVERHEAD_BITS);
  const aboveLeast = Math.max(0, spare - scales.filter(Boolean).length * PICTURE_BITS.least);
  const mostRate = viewers.length <= 3 ? CAMERA.frameRate : CAMERA.frameRate / 2;

  return viewers.map(({ wish, strain }, at) => {
    if (strain >= VOICE_ONLY) return { voice: { maxBitrate: LONE_VOICE_BITS }, picture: null };
    const allowed = { voice: { maxBitrate: strain < SMALLEST_PICTURE ? voice : VOICE_BITS.least } };
    if (!wish) return { ...allowed, picture: null };
    const eased = EASED[Math.max(strain, heat)];
    const share = PICTURE_BITS.least + (aboveLeast * scales[at]) / allScales;
    const useful = width * height * scales[at] ** 2 * CAMERA.frameRate * BITS_A_PIXEL;
    const picture = {
      maxBitrate: within(PICTURE_BITS, Math.min(share, useful) * eased.bits),
      maxFramerate: Math.ceil(Math.min(wish.rate, mostRate * eased.rate)),
      scaleResolutionDownBy: 1 / Math.max(scales[at] * eased.size, LEAST_LINES / Math.min(width, height)),
    };
    return { ...allowed, picture };
  });
}

/** @type {(shown: Size, camera: Size) => number} */
function scaleFor(shown, camera) {
  const [across, down] = [shown.width / camera.width, shown.height / camera.height];
  return Math.min(1, Math.max(across, down), Math.sqrt(across * down * MOST_PIXELS_OVER_SHOWN));
}

/** @type {(range: {least: number, most: number}, bits: number) => number} */
const within = ({ least, most }, bits) => Math.floor(Math.max(least, Math.min(bits, most)));

/**
 * Makes the other side's description ask for voices in fewer packets, and for almost none in silence. At the
 * usual 50 packets a second, the headers alone cost more than a voice, and a browser has no setting for it.
 * @param {string} sdp
 */
export function withThriftyVoices(sdp) {
  const opus = sdp.match(/^a=rtpmap:(\d+) opus\//im)?.[1];
  const format = new RegExp(`^a=fmtp:${opus} .*`, "m");
  return sdp.replace(format, `$&;usedtx=1;maxaveragebitrate=${VOICE_BITS.most}\r\na=ptime:60`);
}
