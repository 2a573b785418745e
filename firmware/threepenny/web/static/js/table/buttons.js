// The five buttons. A tap or a hold is told apart here and sent whole, so the network cannot change it.

import { post } from "../common/api.js";
import { $, $$ } from "../common/dom.js";
import { complain } from "../common/notice.js";

const HOLD_MS = 500;
const COUNT_MS = 250; // Up and Down held this long begin to count
const KEEP_MS = 150; // the device lets go of them unless it hears again within 400 ms
const PATIENCE_MS = 4000; // presses that waited longer than this would answer some other screen
const CLICK_MS = 500; // a click this soon after a pointer lifted is that same press
const COUNTING = ["up", "down"];

const queue = [];
const pressed = new Map(); // by button: its timer, and what letting go will send

const face = (name) => $(`[data-button="${name}"]`);

/** `way` is tap, hold, keep or release. Presses go one after another, so they arrive in order. */
export async function send(name, way = "tap") {
  if (queue.push({ name, way }) > 1) return;
  try {
    for (; queue.length; queue.shift()) await deliver(queue[0]);
  } catch (error) {
    queue.length = 0;
    complain(error);
  }
}

function deliver({ name, way }) {
  face(name).classList.toggle("held", way === "hold");
  return post(`buttons/${name}/${way}`, {}, PATIENCE_MS).finally(() => face(name).classList.remove("held"));
}

export function push(name) {
  if (pressed.has(name)) return;
  const press = { ending: "tap" };
  pressed.set(name, press);
  face(name).classList.add("down");

  function keep() {
    if (press.ending === "tap" || !queue.length) send(name, "keep");
    press.ending = "release";
    press.timer = setTimeout(keep, KEEP_MS);
  }

  function hold() {
    press.ending = null;
    send(name, "hold");
  }

  press.timer = COUNTING.includes(name) ? setTimeout(keep, COUNT_MS) : setTimeout(hold, HOLD_MS);
}

export function letGo(name, { cancelled = false } = {}) {
  const press = pressed.get(name);
  if (!press) return;
  pressed.delete(name);
  clearTimeout(press.timer);
  face(name).classList.remove("down");
  if (press.ending && !cancelled) send(name, press.ending);
}

for (const button of $$("[data-button]")) {
  const name = button.dataset.button;
  let liftedAt = -Infinity;
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    push(name);
    button.setPointerCapture(event.pointerId);
  });
  button.addEventListener("pointerup", (event) => {
    if (pressed.has(name)) liftedAt = event.timeStamp;
    letGo(name);
  });
  button.addEventListener("pointercancel", () => letGo(name, { cancelled: true }));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  // A keyboard clicks with no pointer. Some screen readers do too, and some make a pointer up.
  button.addEventListener("click", (event) => {
    if (event.timeStamp - liftedAt > CLICK_MS) send(name);
    liftedAt = -Infinity;
  });
}

for (const button of $$("[data-hold]"))
  button.addEventListener("click", () => send(button.dataset.hold, "hold"));

addEventListener("blur", () => [...pressed.keys()].forEach((name) => letGo(name, { cancelled: true })));
