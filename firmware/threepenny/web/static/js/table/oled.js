// The OLED, pixel for pixel, and its words for a screen reader.

import { $, el, fill } from "../common/dom.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [196, 236, 255, 255];
const TRAY_NOTE = /\n(watching|ready)$/gm;
const SETTLE_MS = 250; // words that pass sooner than this are not worth saying

const canvas = $("#oled");
const context = canvas.getContext("2d");
let announcing;
let said = { text: "", revision: null };

export function showScreen({ bits, words, revision }) {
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
  announcing = setTimeout(announce, SETTLE_MS, words, revision);
}

/** A hand over the tray must not have the last result read out again; the same result thrown twice must. */
function announce(words, revision) {
  const text = words.replace(TRAY_NOTE, "");
  if (text === said.text && (text !== words || revision === said.revision)) return;
  said = { text, revision };
  fill($("#spoken"), el("span", {}, text.replaceAll("\n", ", ")));
}

// Each of its pixels covers a whole number of the display's own, so none is wider than another.
new ResizeObserver(([{ contentRect }]) => {
  const dots = Math.max(1, Math.floor((contentRect.width * devicePixelRatio) / WIDTH));
  canvas.style.setProperty("--pixel", `${dots / devicePixelRatio}px`);
}).observe($("#glass"));
