import assert from "node:assert/strict";
import { test } from "node:test";
import { hasRoomToShare, MOST_SHARING, nextPlace } from "../../static/js/call/people.js";
import {
  allot,
  CAMERA,
  checked,
  VOICE_ONLY,
  wishFor,
  withThriftyVoices,
} from "../../static/js/call/quality.js";
import { LinkWatch, Strain } from "../../static/js/call/strain.js";

const TILES = [
  [68, 46],
  [93, 60],
  [120, 68],
  [110, 150],
  [348, 261],
  [900, 500],
].map(([width, height]) => ({ width, height }));
const CAMERAS = [CAMERA, { width: 480, height: 640 }, { width: 1280, height: 720 }];
const viewer = (tile, strain = 0) => ({ wish: wishFor(tile, { density: 2, pictures: 1, heat: 0 }), strain });
const pixels = ({ width, height }, { scaleResolutionDownBy: by }) => (width * height) / by ** 2;

test("no picture has more than one and a half times the pixels that are shown", () => {
  for (const camera of CAMERAS) {
    for (const tile of TILES) {
      const [{ picture }] = allot([viewer(tile)], camera, 0);
      assert.ok(pixels(camera, picture) <= 1.5 * 4 * tile.width * tile.height);
      assert.ok(picture.scaleResolutionDownBy >= 1);
    }
  }
});

test("the upload stays within 1.2 Mbit/s at a table of any size, and everyone gets a voice", () => {
  for (let count = 1; count < 28; count++) {
    for (const tile of TILES) {
      const allowed = allot(Array(count).fill(viewer(tile)), CAMERA, 0);
      const headers = 16_000;
      const bits = allowed.map(({ voice, picture }) => voice.maxBitrate + picture.maxBitrate + headers);
      assert.ok(bits.reduce((sum, each) => sum + each) <= 1_200_000, `${count} viewers`);
      assert.ok(allowed.every(({ voice }) => voice.maxBitrate >= 12_000));
    }
  }
});

test("a picture that is not shown is not sent, and nor is one whose wish makes no sense", () => {
  assert.equal(allot([viewer(null), viewer(TILES[1])], CAMERA, 0)[0].picture, null);
  for (const wish of [undefined, {}, "large", { width: 0, height: 1, rate: 1 }, { ...TILES[0], rate: "9" }])
    assert.equal(checked(wish), null);
});

test("under strain a picture shrinks and then stops, and the voice goes on", () => {
  const [calm, strained, worse, worst] = [0, 1, 2, VOICE_ONLY].map(
    (strain) => allot([viewer(TILES[4], strain)], CAMERA, 0)[0],
  );
  assert.ok(calm.picture.maxBitrate > strained.picture.maxBitrate);
  assert.ok(pixels(CAMERA, strained.picture) > pixels(CAMERA, worse.picture));
  assert.deepEqual(worst, { voice: { maxBitrate: 8_000 }, picture: null });
  assert.deepEqual(allot([viewer(TILES[4])], CAMERA, 2)[0], { voice: calm.voice, picture: worse.picture });
});

test("strain rises at once, and a relapse doubles the calm that it takes to fall", () => {
  const strain = new Strain(VOICE_ONLY);
  function checksToFall() {
    let checks = 0;
    for (const level = strain.level; strain.level === level; checks++) strain.note(0);
    return checks;
  }
  strain.note(2);
  strain.note(2);
  assert.equal(strain.level, VOICE_ONLY);
  assert.equal(checksToFall(), 5);
  strain.note(1);
  assert.equal(checksToFall(), 10);
});

test("a link's trouble is its new loss, a long delay or a starved picture, and a busy encoder is heat", () => {
  const link = new LinkWatch();
  let [timestamp, packetsSent, packetsLost] = [0, 0, 0];
  function after({ lost = 0, roundTripTime = 0.1, availableOutgoingBitrate = 40_000, ...picture }) {
    [timestamp, packetsSent, packetsLost] = [timestamp + 1, packetsSent + 100, packetsLost + lost];
    const stats = new Map([
      ["ours", { type: "outbound-rtp", kind: "video", packetsSent, ...picture }],
      ["route", { type: "candidate-pair", availableOutgoingBitrate }],
      ["theirs", { type: "remote-inbound-rtp", localId: "ours", timestamp, packetsLost, roundTripTime }],
    ]);
    return link.read(stats, 100_000);
  }
  assert.deepEqual(after({ lost: 30 }), { trouble: 2, isHot: false });
  assert.equal(after({ lost: 2 }).trouble, 0);
  assert.equal(after({ lost: 15 }).trouble, 1);
  assert.equal(after({ roundTripTime: 2 }).trouble, 1);
  assert.equal(after({ qualityLimitationReason: "bandwidth", targetBitrate: 80_000 }).trouble, 0);
  const starved = { qualityLimitationReason: "bandwidth", targetBitrate: 30_000 };
  assert.equal(after(starved).trouble, 1);
  assert.equal(after({ ...starved, availableOutgoingBitrate: 45_000 }).trouble, 0);
  assert.deepEqual(after({ qualityLimitationReason: "cpu" }), { trouble: 0, isHot: true });
});

test("of any number who begin to share at one moment, exactly twelve have room", () => {
  const everyone = [..."abcdefghijklmno"].map((peer) => ({ peer, place: nextPlace(7, []) }));
  const others = (me) => everyone.filter((each) => each !== me);
  assert.equal(everyone.filter((me) => hasRoomToShare(me, others(me))).length, MOST_SHARING);
});

test("a newcomer who has heard from nobody yet does not take the place of someone who is sharing", () => {
  const sharing = [];
  for (const peer of "bcdefghijklm") sharing.push({ peer, place: nextPlace(7, sharing) });
  const newcomer = { peer: "a", place: nextPlace(8, []) };
  assert.ok(!hasRoomToShare(newcomer, sharing));
  assert.ok(hasRoomToShare(sharing.at(-1), [newcomer, ...sharing.slice(0, -1)]));
});

test("only the voice's format is changed in a description", () => {
  const lines = [
    "a=rtpmap:11 L16/8000",
    "a=fmtp:11 x=1",
    "a=rtpmap:111 opus/48000/2",
    "a=fmtp:111 minptime=10",
  ];
  assert.deepEqual(withThriftyVoices(`${lines.join("\r\n")}\r\n`).split("\r\n"), [
    ...lines.slice(0, 3),
    "a=fmtp:111 minptime=10;usedtx=1;maxaveragebitrate=32000",
    "a=ptime:60",
    "",
  ]);
});
