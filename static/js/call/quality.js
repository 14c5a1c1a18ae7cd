/** In a mesh a camera is encoded and uploaded once for each viewer, so each copy shrinks as they multiply. */

const UPLOAD_BITS = 1_200_000;
const MOST_BITS = 700_000;

/**
 * @param {number} viewers
 * @param {MediaTrackSettings} camera
 * @returns {RTCRtpEncodingParameters}
 */
export function videoEncoding(viewers, { width = 640, height = 480 }) {
  const lines = viewers <= 1 ? 480 : viewers <= 3 ? 360 : viewers <= 5 ? 240 : 180;
  return {
    maxBitrate: Math.round(Math.min(MOST_BITS, UPLOAD_BITS / viewers)),
    maxFramerate: viewers <= 3 ? 24 : 15,
    scaleResolutionDownBy: Math.max(1, Math.min(width, height) / lines),
  };
}
