/** Fireworks for going out, joined by balloons for a win. */

import { el } from "../../common/dom.js";

const COLOURS = ["#ffd257", "#86f0c4", "#ff6b78", "#8fcaff", "#d5a6ff", "#ffa45c"];
const SPARKS = 36;
const BURST_MS = 1300;
const BETWEEN_BURSTS_MS = 330;
const BALLOONS = 14;

/** @type {(least: number, most: number) => number} */
const between = (least, most) => least + Math.random() * (most - least);

/** @type {(layer: HTMLElement, isWon: boolean) => void} */
export function celebrate(layer, isWon) {
  fireworks(layer, isWon ? 12 : 5);
  if (isWon) balloons(layer);
}

/** @type {(layer: HTMLElement, count: number) => void} */
function fireworks(layer, count) {
  const canvas = el("canvas", { class: "fireworks", width: innerWidth, height: innerHeight });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  layer.append(canvas);
  const bursts = Array.from({ length: count }, (_, at) => ({
    start: performance.now() + 300 + at * BETWEEN_BURSTS_MS,
    x: between(0.12, 0.88) * innerWidth,
    y: between(0.15, 0.55) * innerHeight,
    radius: between(0.2, 0.3) * Math.min(innerWidth, innerHeight),
    colour: COLOURS[at % COLOURS.length],
  }));
  /** @param {number} now */
  const paint = (now) => {
    if (!canvas.isConnected || now > bursts[count - 1].start + BURST_MS) return canvas.remove();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const burst of bursts) {
      const age = (now - burst.start) / BURST_MS;
      if (age > 0 && age < 1) paintBurst(pen, burst, age);
    }
    requestAnimationFrame(paint);
  };
  requestAnimationFrame(paint);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{x: number, y: number, radius: number, colour: string}} burst
 * @param {number} age from 0 to 1
 */
function paintBurst(pen, { x, y, radius, colour }, age) {
  Object.assign(pen, {
    strokeStyle: colour,
    globalAlpha: 1 - age ** 3,
    lineWidth: 3.5 - 2 * age,
    lineCap: "round",
  });
  pen.beginPath();
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = (spark / SPARKS) * 2 * Math.PI;
    /** @type {(time: number) => [number, number]} */
    const at = (time) => {
      const reach = radius * (1 - (spark % 3) * 0.22) * (1 - (1 - time) ** 3);
      return [x + Math.cos(angle) * reach, y + Math.sin(angle) * reach + radius * 0.35 * time ** 2];
    };
    pen.moveTo(...at(Math.max(0, age - 0.12)));
    pen.lineTo(...at(age));
  }
  pen.stroke();
}

/** @param {HTMLElement} layer */
function balloons(layer) {
  for (let at = 0; at < BALLOONS; at++) {
    const balloon = el("div", { class: "balloon" });
    Object.assign(balloon.style, { left: `${(at / BALLOONS) * 94}%`, color: COLOURS[at % COLOURS.length] });
    layer.append(balloon);
    const away = {
      transform: `translate(${between(-50, 50)}px, ${-innerHeight - 220}px) rotate(${between(-9, 9)}deg)`,
    };
    const timing = { duration: between(3600, 5400), delay: between(500, 2600), easing: "ease-in" };
    balloon.animate([away], timing).onfinish = () => balloon.remove();
  }
}
