/** Draws a game's result as a picture. */

/** @import {Placed, Result} from "./share-result.js" */
import { drawBar, drawFace, EDGE, faceAt, feltPicture, token, WIDTH, write } from "../../common/picture.js";
import { locale } from "../../common/words.js";

const HEAD = 330;
const ROW = 124;
const FOOT = 130;

/** @param {Result} result */
export async function drawResult({ game, title, news, players }) {
  const height = HEAD + players.length * ROW + FOOT;
  const pen = feltPicture(height);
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
  return pen.canvas;
}

/** @type {(pen: CanvasRenderingContext2D, player: Placed, face: HTMLImageElement | null, top: number) => void} */
function drawRow(pen, { name, total, won }, face, top) {
  const [middle, font, ink] = [top + 56, `700 54px ${token("--font")}`, won ? "--ink" : "--text"];
  drawBar(pen, middle, won ? "--gold" : "--panel");
  drawFace(pen, face, EDGE + 56, middle);
  write(pen, name, EDGE + 134, middle, font, ink, "left", 600);
  write(pen, String(total), WIDTH - EDGE - 44, middle, font, won ? ink : "--gold", "right");
}
