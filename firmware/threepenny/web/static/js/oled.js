// The OLED, pixel for pixel, and its words for a screen reader.

import { $, setText } from "./dom.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [196, 236, 255, 255];
const SETTLE_MS = 250; // words that pass sooner than this are not worth saying

const canvas = $("#oled");
const context = canvas.getContext("2d");
let announcing;

export function showScreen({ bits, words }) {
  const bytes = atob(bits);
  const image = context.createImageData(WIDTH, HEIGHT);
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) image.data.set(LIT, pixel * 4);
  }
  context.putImageData(image, 0, 0);

  const label = `Screen: ${words}`;
  if (canvas.getAttribute("aria-label") === label) return;
  canvas.setAttribute("aria-label", label);
  clearTimeout(announcing);
  announcing = setTimeout(() => setText($("#spoken"), words), SETTLE_MS);
}

// Each of its pixels covers a whole number of the display's own, so none is wider than another.
new ResizeObserver(([{ contentRect }]) => {
  const dots = Math.max(1, Math.floor((contentRect.width * devicePixelRatio) / WIDTH));
  canvas.style.setProperty("--pixel", `${dots / devicePixelRatio}px`);
}).observe($("#glass"));
