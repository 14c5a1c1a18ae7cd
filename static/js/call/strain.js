/** Notices that a link or this device cannot keep up, so that pictures can give way. */

export const CHECK_MS = 2000;
const PATIENCE_CHECKS = { least: 5, most: 60 };
const LOSS = { some: 0.1, heavy: 0.25 };
const FEWEST_LOST = 3;
const LONGEST_ROUND_TRIP_SECONDS = 1;
/** A browser goes on sending a picture at about this rate, however little the link can take. */
const STARVED_BITS = 35_000;

/** A level that rises at once with trouble, and falls after a calm. Each relapse doubles the calm needed. */
export class Strain {
  level = 0;
  #most;
  #calm = 0;
  #patience = PATIENCE_CHECKS.least;
  #isOnTrial = false;

  /** @param {number} most */
  constructor(most) {
    this.#most = most;
  }

  /** @param {number} trouble the levels to rise by, at one check */
  note(trouble) {
    if (trouble) {
      if (this.#isOnTrial) this.#patience = Math.min(this.#patience * 2, PATIENCE_CHECKS.most);
      [this.level, this.#calm, this.#isOnTrial] = [Math.min(this.level + trouble, this.#most), 0, false];
    } else if (++this.#calm >= this.#patience) {
      if (!this.level) this.#patience = PATIENCE_CHECKS.least;
      [this.#isOnTrial, this.level, this.#calm] = [this.level > 0, Math.max(this.level - 1, 0), 0];
    }
  }
}

/** Reads one connection's statistics, each time for what has happened since the last. */
export class LinkWatch {
  /** @type {Map<string, {at: number, lost: number, sent: number}>} by outgoing stream */
  #reported = new Map();
  /** The browser's guess at what the link can take, when a picture was last being sent. */
  #estimate = 0;

  /**
   * @param {ReadonlyMap<string, any>} stats as `getStats` gives them
   * @param {number} pictureBits what the picture is allowed now, or zero if none is being sent
   * @returns {{trouble: number, isHot: boolean}}
   */
  read(stats, pictureBits) {
    const all = [...stats.values()];
    const picture = pictureBits && all.find(({ type, kind }) => type === "outbound-rtp" && kind === "video");
    const limit = picture ? picture.qualityLimitationReason : "none";
    const before = this.#estimate;
    this.#estimate = picture ? Math.max(...all.map((each) => each.availableOutgoingBitrate ?? 0)) : 0;
    // After voices alone the guess is low, and a picture needs time to raise it.
    const isStarved =
      limit === "bandwidth" &&
      this.#estimate <= before &&
      picture.targetBitrate < Math.min(STARVED_BITS, pictureBits * 0.7);
    const troubles = all
      .filter(({ type }) => type === "remote-inbound-rtp")
      .map((report) => this.#troubleIn(report, stats.get(report.localId)?.packetsSent ?? 0));
    return { trouble: Math.max(Number(isStarved), ...troubles), isHot: limit === "cpu" };
  }

  /**
   * @param {{localId: string, timestamp: number, packetsLost?: number, roundTripTime?: number}} report the other side's
   * @param {number} sent
   */
  #troubleIn({ localId, timestamp: at, packetsLost: lost = 0, roundTripTime = 0 }, sent) {
    const before = this.#reported.get(localId) ?? { at: 0, lost: 0, sent: 0 };
    if (at === before.at) return 0;
    this.#reported.set(localId, { at, lost, sent });
    if (sent === before.sent) return 0;
    const loss = lost - before.lost < FEWEST_LOST ? 0 : (lost - before.lost) / (sent - before.sent);
    return loss > LOSS.heavy ? 2 : Number(loss > LOSS.some || roundTripTime > LONGEST_ROUND_TRIP_SECONDS);
  }
}
