// The camera's picture with each penny ringed and labelled, wherever the page has a view in sight.

import { follow } from "./api.js";
import { $, el, fill, setText, svg } from "./dom.js";

const TRAY_WORDS = {
  ready: "Ready",
  watching: "Watching",
  landed: "Landed",
  "clear the tray": "Clear the tray",
  dark: "Too dark",
};

const SQUAREST = 4 / 3; // a taller picture gets bars at its sides

const views = new Set();
const inSight = new Set();

async function take(response) {
  const text = response.headers.get("X-Rings");
  if (!text) return views.forEach(showNoPicture);
  const rings = JSON.parse(text);
  const picture = await createImageBitmap(await response.blob());
  for (const view of views) {
    draw($("canvas", view), picture);
    if (view.dataset.rings !== text) ring(view, rings);
    view.dataset.rings = text;
  }
  picture.close();
}

function showNoPicture(view) {
  view.classList.add("stopped");
  view.dataset.tray = view.dataset.rings = "";
  setText($(".state", view), "No picture");
  $("canvas", view).setAttribute("aria-label", "The tray: no picture");
}

function draw(canvas, picture) {
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    Object.assign(canvas, { width: picture.width, height: picture.height });
  }
  canvas.getContext("2d").drawImage(picture, 0, 0);
}

function ring(view, { width, height, tray, pennies }) {
  view.classList.remove("stopped");
  view.style.setProperty("--shape", Math.max(width / height, SQUAREST));
  view.dataset.tray = tray;
  setText($(".state", view), TRAY_WORDS[tray]);
  const faces = pennies.map((penny) => penny.face).join(", ");
  $("canvas", view).setAttribute("aria-label", `The tray: ${faces || "no pennies"}`);

  const overlay = $("svg", view);
  overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  const em = Math.max(width, (height * 16) / 9) / (view.clientWidth > 500 ? 46 : 28);
  fill(overlay, pennies.map((penny) => mark(penny, em, width, height)));
}

/** A ring, and a label beneath it, or above where the picture ends. `em` is the type's size in its pixels. */
function mark({ x, y, r, face, why }, em, width, height) {
  const label = why ? `${face}: ${why}` : face;
  const half = em * (0.3 * label.length + 0.6);
  const reach = r + em * 1.4;
  const labelX = Math.min(Math.max(x, half), width - half);
  const labelY = y + reach + em < height ? y + reach : y - reach;
  return svg(
    "g",
    { class: `penny ${face}` },
    svg("circle", { cx: x, cy: y, r: r + em * 0.25, "stroke-width": em * 0.18 }),
    svg("rect", { x: labelX - half, y: labelY - em * 0.75, width: 2 * half, height: em * 1.5, rx: em * 0.75 }),
    svg("text", { x: labelX, y: labelY + em * 0.33, "font-size": em }, label),
  );
}

const setFollowing = follow("camera", take);
const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) inSight[isIntersecting ? "add" : "delete"](target);
  setFollowing(inSight.size > 0);
});

/** A live view to put on the page. */
export function cameraView() {
  const node = el("div", { class: "view" }, el("canvas", { role: "img" }), svg("svg", { "aria-hidden": "true" }), el("p", { class: "state" }));
  showNoPicture(node);
  views.add(node);
  setFollowing(false); // starting again fetches the picture of a tray that lies still
  watcher.observe(node);
  function close() {
    watcher.unobserve(node);
    views.delete(node);
    inSight.delete(node);
    setFollowing(inSight.size > 0);
  }
  return { node, close };
}
