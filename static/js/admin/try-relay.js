/** Sends a message from this browser to itself through the relay, as video between two homes would go. */

/** @import {Finding} from "./site-check.js" */

const PATIENCE_MS = 12_000;
const UNAUTHORIZED = 401;
const GET_A_RELAY =
  "A site on a rented machine has one. At home, rent one and set SWIPE_TURN_URLS, SWIPE_TURN_USERNAME and SWIPE_TURN_PASSWORD.";

/**
 * @param {RTCConfiguration} configuration
 * @param {(seen: Set<string>) => boolean} isEnough
 * @returns {Promise<Set<string>>} the kinds of candidate found, "refused" for a login, and "message" if one came
 */
async function callSelf(configuration, isEnough) {
  const ends = [new RTCPeerConnection(configuration), new RTCPeerConnection(configuration)];
  const [caller, called] = ends;
  /** @type {Set<string>} */
  const seen = new Set();
  let finish = () => {};
  const finished = new Promise((resolve) => {
    finish = () => resolve(null);
  });
  const timer = setTimeout(finish, PATIENCE_MS);
  /** @param {string} what */
  const note = (what) => isEnough(seen.add(what)) && finish();

  for (const [end, other] of [ends, [called, caller]]) {
    end.onicecandidate = ({ candidate }) => {
      note(candidate?.candidate.match(/ typ (\w+)/)?.[1] ?? "");
      if (candidate) other.addIceCandidate(candidate).catch(() => {});
      else if (end === caller) note("gathered");
    };
    end.addEventListener("icecandidateerror", (event) => {
      if (Reflect.get(event, "errorCode") === UNAUTHORIZED) note("refused");
    });
  }
  const channel = caller.createDataChannel("check");
  channel.onopen = () => channel.send("hello");
  called.ondatachannel = (event) => {
    event.channel.onmessage = () => note("message");
  };
  const offer = await caller.createOffer();
  await called.setRemoteDescription(offer);
  await caller.setLocalDescription(offer);
  const answer = await called.createAnswer();
  await caller.setRemoteDescription(answer);
  await called.setLocalDescription(answer);
  await finished;
  clearTimeout(timer);
  for (const end of ends) end.close();
  return seen;
}

/**
 * @param {RTCIceServer[]} iceServers
 * @returns {Promise<Finding>}
 */
async function withoutRelay(iceServers) {
  const seen = iceServers.length
    ? await callSelf({ iceServers }, (seen) => seen.has("srflx") || seen.has("gathered"))
    : null;
  const reach = !seen
    ? "Video works only within one home network."
    : seen.has("srflx")
      ? "The STUN server answered, so video works between most homes, though not on some mobile and office networks."
      : "The STUN server gave this browser no outside address, so video between homes may fail.";
  return { verdict: "look", found: `There is no relay. ${reach}`, step: GET_A_RELAY };
}

/**
 * @param {RTCIceServer[]} iceServers
 * @returns {Promise<Finding>}
 */
export async function tryRelay(iceServers) {
  if (!window.RTCPeerConnection) {
    return {
      verdict: "look",
      found: "This browser has video calls turned off.",
      step: "Check in another one.",
    };
  }
  if (!iceServers.some((server) => server.credential)) return withoutRelay(iceServers);
  const seen = await callSelf(
    { iceServers, iceTransportPolicy: "relay" },
    (seen) => seen.has("message") || (seen.has("gathered") && !seen.has("relay")),
  );
  if (seen.has("message"))
    return { verdict: "good", found: "This browser sent a message through the relay and back." };
  if (seen.has("relay")) {
    return {
      verdict: "bad",
      found: "The relay let this browser in, but carried nothing.",
      step: "Open UDP ports 49152 to 65535 in your provider’s firewall, and check the public address that the relay was given.",
    };
  }
  if (seen.has("refused")) {
    return {
      verdict: "bad",
      found: "The relay refused Swipe’s login.",
      step: "SWIPE_TURN_SECRET, or SWIPE_TURN_USERNAME and SWIPE_TURN_PASSWORD, must be the relay’s own.",
    };
  }
  return {
    verdict: "bad",
    found: "This browser could not reach the relay.",
    step: "Open port 3478, UDP and TCP, in your provider’s firewall. Check that the relay is running, and that SWIPE_TURN_URLS names it.",
  };
}
