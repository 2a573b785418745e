// A line that comes and goes, for what an action did or why it failed.

import { $ } from "./dom.js";

const MS_PER_LETTER = 70;
let timer;

export function say(text, kind = "good") {
  const notice = $("#notice");
  notice.textContent = text;
  notice.className = kind;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.textContent = ""), 2500 + text.length * MS_PER_LETTER);
}

export const complain = (error) => say(error.message, "bad");

/** An event handler that runs `action` once at a time, and says why if it fails. */
export function doing(action) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    const control = event?.currentTarget;
    busy = true;
    control?.classList.add("busy");
    await action(event).catch(complain);
    control?.classList.remove("busy");
    busy = false;
  };
}
