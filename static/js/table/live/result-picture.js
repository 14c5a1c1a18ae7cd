/** Draws a game's result as a picture, in the table's own colours and type. */

/** @import {Placed, Result} from "./share-result.js" */
import { locale } from "../../common/words.js";

const WIDTH = 1080;
const EDGE = 70;
const HEAD = 330;
const ROW = 124;
const FOOT = 130;
const FACE = 96;

/** @param {string} name */
const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** @param {Result} result */
export async function drawResult({ game, title, news, players }) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH,
    height: HEAD + players.length * ROW + FOOT,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { height } = canvas;
  const felt = pen.createRadialGradient(
    WIDTH / 2,
    height * 0.4,
    0,
    WIDTH / 2,
    height * 0.4,
    Math.max(WIDTH, height) * 0.75,
  );
  felt.addColorStop(0, token("--felt-light"));
  felt.addColorStop(1, token("--felt-dark"));
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, height);
  Object.assign(pen, { strokeStyle: token("--gold-deep"), lineWidth: 3, textBaseline: "middle" });
  pen.strokeRect(24, 24, WIDTH - 48, height - 48);
  const today = new Date().toLocaleDateString(locale(), { dateStyle: "long" });
  write(pen, title, WIDTH / 2, 110, `600 46px ${token("--font")}`, "--text-soft");
  write(pen, news, WIDTH / 2, 215, `700 92px ${token("--font-display")}`, "--gold");
  write(
    pen,
    title === game ? today : `${game} · ${today}`,
    WIDTH / 2,
    height - 78,
    `italic 36px ${token("--font-display")}`,
    "--text-soft",
  );
  const faces = await Promise.all(players.map(({ avatar }) => faceAt(avatar)));
  players.forEach((player, place) => {
    drawRow(pen, player, faces[place], HEAD + place * ROW);
  });
  return canvas;
}

/** @type {(pen: CanvasRenderingContext2D, player: Placed, face: HTMLImageElement | null, top: number) => void} */
function drawRow(pen, { name, total, won }, face, top) {
  const [middle, font, ink] = [top + 56, `700 54px ${token("--font")}`, won ? "--ink" : "--text"];
  Object.assign(pen, { strokeStyle: token(won ? "--gold" : "--panel"), lineWidth: 112, lineCap: "round" });
  pen.stroke(new Path2D(`M${EDGE + 56} ${middle}H${WIDTH - EDGE - 56}`));
  if (face) {
    pen.save();
    pen.beginPath();
    pen.arc(EDGE + 56, middle, FACE / 2, 0, 2 * Math.PI);
    pen.clip();
    pen.drawImage(face, EDGE + 56 - FACE / 2, middle - FACE / 2, FACE, FACE);
    pen.restore();
  }
  write(pen, name, EDGE + 134, middle, font, ink, "left", 600);
  write(pen, String(total), WIDTH - EDGE - 44, middle, font, won ? ink : "--gold", "right");
}

/** @type {(pen: CanvasRenderingContext2D, text: string, x: number, y: number, font: string, colour: string, textAlign?: CanvasTextAlign, room?: number) => void} */
function write(pen, text, x, y, font, colour, textAlign = "center", room = WIDTH - 2 * EDGE) {
  Object.assign(pen, { font, textAlign, fillStyle: token(colour) });
  const shrink = Math.min(1, room / pen.measureText(text).width);
  pen.font = font.replace(/(\d+)px/, (_, size) => `${Math.floor(size * shrink)}px`);
  pen.fillText(text, x, y);
}

/** Loads an avatar, or gives null if it fails to load. @param {string | null} address */
async function faceAt(address) {
  const face = Object.assign(new Image(FACE, FACE), { src: address ?? "" });
  return face.decode().then(
    () => face,
    () => null,
  );
}
