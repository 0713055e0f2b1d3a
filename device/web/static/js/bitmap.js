// The box's one-bit images: its screens and its pictures.

export const SCREEN = { width: 128, height: 64 };
export const PICTURE = { width: 32, height: 32 };

const PIXEL_RGBA = [214, 242, 255, 255];

/** Each lit pixel's index. `bits` is base64: rows from the top, a bit a pixel, the leftmost highest. */
function* lit(bits) {
  const bytes = atob(bits);
  for (let pixel = 0; pixel < bytes.length * 8; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> pixel % 8)) yield pixel;
  }
}

/** A picture's lit pixels as an SVG path, centred on the origin. */
export function traced(bits) {
  const { width, height } = PICTURE;
  const square = (at) => `M${(at % width) - width / 2} ${Math.floor(at / width) - height / 2}h1v1h-1z`;
  return Array.from(lit(bits), square).join("");
}

/** Fills the canvas. */
export function paint(canvas, bits = "") {
  const context = canvas.getContext("2d");
  const image = context.createImageData(canvas.width, canvas.height);
  for (const pixel of lit(bits)) image.data.set(PIXEL_RGBA, pixel * 4);
  context.putImageData(image, 0, 0);
}
