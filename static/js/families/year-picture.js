/** Our year as one picture, drawn from the words and faces on its page. */

import { find, findAll } from "../common/dom.js";
import { whenShown } from "../common/elements.js";
import { drawBar, drawFace, EDGE, faceAt, feltPicture, token, WIDTH, write } from "../common/picture.js";
import { guardAnswer } from "../common/presses.js";
import { offerToShare } from "../common/sharing.js";
import { listed } from "../common/words.js";

const [HEAD, CHAMPION, ROW, FOOT] = [250, 440, 124, 130];
const CENTRE = WIDTH / 2;

/** @type {(selector: string, place: HTMLElement) => string} */
const textOf = (selector, place) => place.querySelector(selector)?.textContent?.trim() ?? "";

/** @param {HTMLElement} place */
const personIn = async (place) => ({
  name: textOf("bdi", place),
  feat: textOf(".feat", place),
  face: await faceAt(find("img", place).getAttribute("src")),
});

whenShown("our-year", async (place) => {
  const [title, count, crown] = [".year-title", ".year-count", ".champions > b"].map((name) =>
    textOf(name, place),
  );
  const [champions, members] = await Promise.all(
    [".champions .who", ".lines li"].map((name) => Promise.all(findAll(name, place).map(personIn))),
  );
  const names = listed(champions.map(({ name }) => name));
  const top = HEAD + (champions.length ? CHAMPION : 0);
  const pen = feltPicture(top + members.length * ROW + FOOT);
  const [plain, display] = [token("--font"), token("--font-display")];

  write(pen, title, CENTRE, 120, `italic 700 76px ${display}`, "--gold");
  write(pen, count, CENTRE, 200, `600 44px ${plain}`, "--text-soft");
  const size = Math.min(240, (WIDTH - 2 * EDGE) / champions.length);
  champions.forEach(({ face }, at) => {
    drawFace(pen, face, CENTRE + (at - (champions.length - 1) / 2) * size, HEAD + 130, size - 12);
  });
  write(pen, names, CENTRE, HEAD + 305, `700 80px ${display}`, "--gold");
  write(pen, crown, CENTRE, HEAD + 378, `600 42px ${plain}`, "--text");
  members.forEach(({ name, feat, face }, at) => {
    const middle = top + at * ROW + 56;
    drawBar(pen, middle, "--panel");
    drawFace(pen, face, EDGE + 56, middle);
    write(pen, name, EDGE + 134, middle - 22, `700 44px ${plain}`, "--text", "left", 760);
    write(pen, feat, EDGE + 134, middle + 26, `36px ${plain}`, "--gold", "left", 760);
  });
  write(pen, "Swipe", CENTRE, pen.canvas.height - 78, `italic 36px ${display}`, "--text-soft");

  const lines = [title, count, ...(crown ? [`${names} · ${crown}`] : [])];
  await offerToShare(place, lines.join("\n"), pen.canvas);
  // The picture has pushed the buttons down.
  guardAnswer(place);
});
