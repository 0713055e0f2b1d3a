// The OLED's glass and the lamp.

import { paint } from "../bitmap.js";
import { byId } from "../dom.js";

const DIMMEST = 0.3;

const canvas = byId("oled");

// Every OLED pixel gets the same whole number of screen pixels.
new ResizeObserver(([{ contentRect }]) => {
  const scale = Math.floor((contentRect.width * devicePixelRatio) / canvas.width + 0.01);
  canvas.style.width = `${(scale * canvas.width) / devicePixelRatio}px`;
}).observe(canvas.parentElement);

export function showOled({ pixels, brightness }) {
  paint(canvas, pixels);
  canvas.style.opacity = DIMMEST + (1 - DIMMEST) * Math.sqrt(brightness);
}

export function showLamp({ rgb }) {
  const lamp = byId("lamp");
  lamp.hidden = !rgb;
  if (!rgb) return;
  lamp.classList.toggle("lit", rgb.some(Boolean));
  // An LED's duty is linear light; CSS colours are not.
  lamp.style.setProperty("--light", `rgb(${rgb.map((duty) => 255 * duty ** (1 / 2.2)).join(" ")})`);
}

export function darken() {
  paint(canvas);
  byId("lamp").classList.remove("lit");
}
