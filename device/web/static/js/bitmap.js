// The box's one-bit images: its screens and its pictures.

export const SCREEN = { width: 128, height: 64 };
export const PICTURE = { width: 32, height: 32 };

const PIXEL_RGBA = [214, 242, 255, 255];

/** Fills the canvas. `bits` is base64: rows from the top, a bit a pixel, the leftmost highest. */
export function paint(canvas, bits = "") {
  const [context, bytes] = [canvas.getContext("2d"), atob(bits)];
  const image = context.createImageData(canvas.width, canvas.height);
  for (let pixel = 0; pixel < bytes.length * 8; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> pixel % 8)) image.data.set(PIXEL_RGBA, pixel * 4);
  }
  context.putImageData(image, 0, 0);
}
