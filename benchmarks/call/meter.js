/** Runs after tests/support/call_spy.js, and knows nothing of a page's scripts, so it measures any release alike. */

spy.smallPicture = false;

// The phone sits on its turn, and the offer to nudge it would shrink the others' tiles halfway through.
addEventListener("load", () => document.querySelector(".notices").style.setProperty("display", "none"));

const incoming = async (kind) => (await spy.stats("inbound-rtp")).filter((stream) => stream.kind === kind);

/** The device pixels of the largest element that shows this track. */
function pixelsShown(trackId) {
  const boxes = [...document.querySelectorAll("video")]
    .filter(({ srcObject }) => srcObject?.getTracks()[0]?.id === trackId)
    .map((video) => video.getBoundingClientRect())
    .filter(({ left, right }) => right > 0 && left < innerWidth);
  return Math.max(0, ...boxes.map(({ width, height }) => width * height)) * devicePixelRatio ** 2;
}

window.pictures = async () =>
  (await incoming("video")).map(({ trackIdentifier, framesDecoded, frameWidth, frameHeight }) => ({
    track: trackIdentifier,
    frames: framesDecoded ?? 0,
    decoded: frameWidth * frameHeight || 0,
    shown: pixelsShown(trackIdentifier),
  }));

/** On a stand-in, whose only call is with the phone. A concealed sample is one that did not arrive in time. */
window.phonesVoice = async () => {
  const [voice = {}] = await incoming("audio");
  const { packetsReceived = 0, packetsLost = 0, totalSamplesReceived = 0, concealedSamples = 0 } = voice;
  return {
    packets: { all: packetsReceived + packetsLost, missed: packetsLost },
    samples: { all: totalSamplesReceived, missed: concealedSamples },
  };
};

/** A microphone that is on gives either the recording or silence. */
window.speak = (isSpeaking) => {
  for (const track of spy.live()) if (track.kind === "audio") track.enabled = isSpeaking;
};
