/** Runs before a page's own scripts, and keeps what the tests of calls need to look at. */

const spy = {
  connections: [],
  tracks: [],
  sent: [],
  heard: [],
  played: [],
  /** Signals for which this is true are lost on the way. */
  loses: () => false,
  /** May change a signal before it is sent. */
  alters: () => {},
  /** An error's name, to stand in for hardware that Chromium cannot fake. */
  deviceFault: null,
  smallPicture: true,
  /** Spares a microphone the echo cancelling, and the rest of its processing. */
  rawSound: false,
  /** Sends two frames a second, and voices in long packets of G.711, which costs almost nothing to encode. */
  isThin: false,
  marksSpeakers: true,
  /** The labels of devices that are not plugged in, which Chromium cannot fake either. */
  unplugged: [],
  state: () => spy.heard.findLast(({ type }) => type === "state"),
  open: () => spy.connections.filter((connection) => connection.signalingState !== "closed"),
  live: () => spy.tracks.filter((track) => track.readyState === "live"),

  /** Tells all but the named people that this page takes no call. */
  callOnly(names) {
    spy.alters = ({ to, data }) => {
      const { seats, watchers } = spy.state();
      const them = [...seats, ...watchers].find(({ peer }) => peer === to);
      if (names.includes(them?.name)) return;
      // Counting each other's cameras, they ask for the frames that a whole call would. A thin page has no use for that.
      Object.assign(data.side, { unable: true, mic: false, cam: data.side.cam && !spy.isThin });
    };
  },

  plug(label, isIn) {
    spy.unplugged = isIn ? spy.unplugged.filter((each) => each !== label) : [...spy.unplugged, label];
    for (const track of spy.live().filter((each) => spy.unplugged.includes(each.label))) {
      track.stop();
      track.dispatchEvent(new Event("ended"));
    }
    navigator.mediaDevices.dispatchEvent(new Event("devicechange"));
  },

  /** The statistics of what this tile's element is playing, if it is. */
  async playing(tile, kind) {
    const element = document.querySelector(`${tile} ${kind}`);
    if (!element) return null;
    const track = element.paused ? null : element.srcObject?.getTracks()[0];
    const receivers = spy.open().flatMap((connection) => connection.getReceivers());
    const report = await receivers.find((receiver) => receiver.track === track)?.getStats();
    const inbound = [...(report?.values() ?? [])].find(({ type }) => type === "inbound-rtp");
    const showing = element.checkVisibility({ opacityProperty: true });
    return inbound && { ...inbound, showing, muted: element.muted };
  },

  async stats(type) {
    const reports = await Promise.all(spy.open().map((connection) => connection.getStats()));
    return reports.flatMap((report) => [...report.values()].filter((entry) => entry.type === type));
  },
};
window.spy = spy;

// The quickest timer only marks who is speaking.
const repeat = setInterval;
window.setInterval = (run, wait) => repeat(wait < 200 && !spy.marksSpeakers ? () => {} : run, wait);

window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(configuration) {
    super(configuration);
    spy.connections.push(this);
  }

  setRemoteDescription({ type, sdp }) {
    const thin = sdp.replace(/^(m=audio \S+ \S+)(.*) 0\b(.*\r\nc=.*)/m, "$1 0$2$3\r\na=ptime:60");
    return super.setRemoteDescription({ type, sdp: spy.isThin ? thin : sdp });
  }
};

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    if (!String(url).includes("/ws/table/")) return;
    spy.socket = this;
    this.addEventListener("message", ({ data }) => spy.heard.push(JSON.parse(data)));
  }

  send(text) {
    const frame = JSON.parse(text);
    const lost = frame.type === "signal" && spy.loses(frame.data);
    if (frame.type === "signal") spy.alters(frame);
    spy.sent.push({ ...frame, lost });
    if (!lost) super.send(JSON.stringify(frame));
  }
};

if (navigator.mediaDevices) {
  const enumerateDevices = navigator.mediaDevices.enumerateDevices.bind(navigator.mediaDevices);
  navigator.mediaDevices.enumerateDevices = async () =>
    (await enumerateDevices()).filter(({ label }) => !spy.unplugged.includes(label));
  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async ({ audio, video }) => {
    if (spy.deviceFault) throw new DOMException("", spy.deviceFault);
    const size = spy.smallPicture ? { width: 128, height: 96 } : {};
    const raw = spy.rawSound && { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    const stream = await getUserMedia({
      audio: audio && { ...audio, ...raw },
      video: video && { ...video, ...size, ...(spy.isThin && { frameRate: 2 }) },
    });
    if (stream.getTracks().some(({ label }) => spy.unplugged.includes(label))) {
      for (const track of stream.getTracks()) track.stop();
      throw new DOMException("", "NotFoundError");
    }
    spy.tracks.push(...stream.getTracks());
    return stream;
  };
}

// Asking the page anything counts as a gesture, so it has to speak first.
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  spy.played.push(this);
  const playing = play.call(this);
  playing.catch((error) => console.info(`play: ${error.name}`));
  return playing;
};
