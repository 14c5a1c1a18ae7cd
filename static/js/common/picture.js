/** Draws pictures to share, in the table's own colours and type. */

export const WIDTH = 1080;
export const EDGE = 70;

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {string} name */
export const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** A pen on a new picture of felt, in a gold frame. @param {number} height */
export function feltPicture(height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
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
  return pen;
}

/** A rounded bar across the picture, for one person. @type {(pen: Pen, middle: number, colour: string) => void} */
export function drawBar(pen, middle, colour) {
  Object.assign(pen, { strokeStyle: token(colour), lineWidth: 112, lineCap: "round" });
  pen.stroke(new Path2D(`M${EDGE + 56} ${middle}H${WIDTH - EDGE - 56}`));
}

/** @type {(pen: Pen, face: HTMLImageElement | null, x: number, y: number, size?: number) => void} */
export function drawFace(pen, face, x, y, size = 96) {
  if (!face) return;
  pen.save();
  pen.beginPath();
  pen.arc(x, y, size / 2, 0, 2 * Math.PI);
  pen.clip();
  pen.drawImage(face, x - size / 2, y - size / 2, size, size);
  pen.restore();
}

/** @type {(pen: Pen, text: string, x: number, y: number, font: string, colour: string, textAlign?: CanvasTextAlign, room?: number) => void} */
export function write(pen, text, x, y, font, colour, textAlign = "center", room = WIDTH - 2 * EDGE) {
  Object.assign(pen, { font, textAlign, fillStyle: token(colour) });
  const shrink = Math.min(1, room / pen.measureText(text).width);
  pen.font = font.replace(/(\d+)px/, (_, size) => `${Math.floor(size * shrink)}px`);
  pen.fillText(text, x, y);
}

/** Loads an avatar, or gives null if it fails to load. @param {string | null} address */
export async function faceAt(address) {
  const face = Object.assign(new Image(), { src: address ?? "" });
  return face.decode().then(
    () => face,
    () => null,
  );
}
