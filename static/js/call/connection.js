/** One RTCPeerConnection, used for one offer and one answer. It has audio and video from the start. */

import { withThriftyVoices } from "./quality.js";
import { LinkWatch } from "./strain.js";

/** @import {Allowance} from "./quality.js" */
/** @import {Side} from "./signalling.js" */

const KINDS = ["audio", "video"];

export class Connection {
  #connection;
  #tell;
  #changed;
  /** Tracks that share a stream are played in step. */
  #stream = new MediaStream();
  #queue = Promise.resolve();
  #candidatesAdded = 0;
  #broken = false;
  #closed = false;
  #lastPacket = 0;
  /** @type {Map<RTCRtpSender, string>} */
  #limits = new Map();
  #pictureBits = 0;
  #link = new LinkWatch();

  /**
   * @param {RTCConfiguration} configuration
   * @param {boolean} offers
   * @param {(changes: Partial<Side>) => void} tell
   * @param {() => void} changed
   */
  constructor(configuration, offers, tell, changed) {
    this.offers = offers;
    this.#tell = tell;
    this.#changed = changed;
    this.#connection = new RTCPeerConnection({ ...configuration, bundlePolicy: "max-bundle" });
    this.#connection.onconnectionstatechange = changed;
    this.#connection.oniceconnectionstatechange = changed;
    /** @type {RTCIceCandidateInit[]} */
    const candidates = [];
    this.#connection.onicecandidate = ({ candidate }) => {
      if (!candidate?.candidate || this.#closed) return;
      candidates.push(candidate.toJSON());
      tell({ candidates: [...candidates] });
    };
    if (!offers) return;
    for (const kind of KINDS) this.#connection.addTransceiver(kind, { streams: [this.#stream] });
    this.#inTurn(() => this.#describe());
  }

  /** @returns {"connecting" | "connected" | "disconnected" | "failed"} */
  get state() {
    // Firefox before 113 has no `connectionState`, so the ICE state stands in for it.
    const ice = this.#connection.iceConnectionState;
    const state =
      this.#connection.connectionState ??
      (ice === "checking" ? "new" : ice === "completed" ? "connected" : ice);
    if (this.#broken || state === "closed") return "failed";
    return state === "new" ? "connecting" : state;
  }

  /** @param {string} kind */
  incoming(kind) {
    return this.#transceiver(kind)?.receiver.track ?? null;
  }

  /** The loudness of what has arrived since the last call, from 0 to 1. */
  level() {
    const [source] = this.#transceiver("audio")?.receiver.getSynchronizationSources() ?? [];
    if (!source || source.rtpTimestamp === this.#lastPacket) return 0;
    this.#lastPacket = source.rtpTimestamp;
    return source.audioLevel ?? 0;
  }

  /**
   * Takes in whatever is new in the other side's description and candidates.
   * @param {Side} theirs
   */
  accept({ sdp, candidates }) {
    if (!sdp) return;
    this.#inTurn(async () => {
      if (!this.#connection.remoteDescription) {
        const type = this.offers ? "answer" : "offer";
        await this.#connection.setRemoteDescription({ type, sdp: withThriftyVoices(sdp) });
        if (!this.offers) await this.#answer();
        this.#changed();
      }
      for (const candidate of candidates.slice(this.#candidatesAdded)) {
        this.#candidatesAdded++;
        // If this browser cannot use one candidate, another may still work.
        this.#connection.addIceCandidate(candidate).catch(() => {});
      }
    });
  }

  /**
   * @param {MediaStreamTrack | null} audio
   * @param {MediaStreamTrack | null} video
   * @param {Allowance} allowance
   */
  send(audio, video, { voice, picture }) {
    this.#pictureBits = (video && picture?.maxBitrate) || 0;
    this.#inTurn(async () => {
      if (!this.#connection.remoteDescription) return;
      await this.#carry("audio", audio, voice);
      await this.#carry("video", video, picture);
    });
  }

  /** How the link has fared since the last check. */
  async check() {
    const stats = await this.#connection.getStats().catch(() => null);
    return stats && this.#link.read(/** @type {any} */ (stats), this.#pictureBits);
  }

  close() {
    this.#closed = true;
    this.#connection.close();
  }

  /**
   * @param {string} kind
   * @param {MediaStreamTrack | null} source
   * @param {RTCRtpEncodingParameters | null} encoding null to send nothing
   */
  async #carry(kind, source, encoding) {
    const sender = this.#transceiver(kind)?.sender;
    const track = encoding && source;
    if (!sender) return;
    // With no track, a sender that is left active goes on testing the link with padding, which crowds out voices.
    if (kind === "video" && !track) await this.#limit(sender, { active: false });
    if (track) await this.#limit(sender, { ...encoding, active: true });
    if (sender.track !== track) await sender.replaceTrack(track);
  }

  /**
   * @param {RTCRtpSender} sender
   * @param {RTCRtpEncodingParameters} encoding
   */
  async #limit(sender, encoding) {
    const limits = JSON.stringify(encoding);
    if (limits === this.#limits.get(sender)) return;
    const parameters = sender.getParameters();
    // Firefox before 110 lists no encodings until it is given some.
    parameters.encodings ??= [{}];
    if (!parameters.encodings[0]) return;
    Object.assign(parameters.encodings[0], encoding);
    this.#limits.set(sender, limits);
    // If the limits are refused, sending at the browser's own rate is better than not sending.
    await sender.setParameters(parameters).catch(console.warn);
  }

  async #answer() {
    for (const transceiver of this.#connection.getTransceivers()) {
      transceiver.direction = "sendrecv";
      transceiver.sender.setStreams?.(this.#stream);
    }
    await this.#describe();
  }

  async #describe() {
    await this.#connection.setLocalDescription();
    if (this.#closed) return;
    this.#tell({ sdp: this.#connection.localDescription?.sdp });
    // The transport reports at once that the other page has closed. ICE would take seconds to notice.
    const transport = this.#transceiver("audio")?.receiver.transport;
    transport?.addEventListener("statechange", () => transport.state === "closed" && this.#break());
  }

  /** @param {string} kind */
  #transceiver(kind) {
    return this.#connection.getTransceivers().find(({ receiver }) => receiver.track.kind === kind);
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    this.#queue = this.#queue
      .then(() => (this.#closed || this.#broken ? undefined : step()))
      .catch((error) => {
        console.warn(error);
        this.#break();
      });
  }

  #break() {
    this.#broken = true;
    if (!this.#closed) this.#changed();
  }
}
