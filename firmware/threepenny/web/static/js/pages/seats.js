// The players' code, who is seated, big screens, and the table's voice.

import { refresh } from "../campaign.js";
import { get, post } from "../common/api.js";
import { confirmed } from "../common/dialogs.js";
import { capital, el, fill, keyedList, setText, whenChanged } from "../common/dom.js";
import { button, savingField } from "../common/forms.js";
import { doing } from "../common/notice.js";
import { voiceSwitch } from "../common/voice.js";

const LEVELS = ["speech", "sounds", "off"].map((value) => ({ value, label: capital(value) }));

const send = (path, body) => post(path, body).finally(refresh);
const link = (label, href = "") => el("a", { class: "button", href, target: "_blank" }, label);

function seatView({ id, key }) {
  const name = el("b");
  const end = button(
    "End",
    doing(() => send("seats/end", { id })),
  );
  function update(seat) {
    setText(name, seat.name);
    end.setAttribute("aria-label", `End the seat: ${seat.name}`);
  }
  return {
    node: el("li", {}, name, el("div", { class: "actions" }, key && link("Open", `/${key}/`), end)),
    update,
  };
}

async function endAll() {
  if (await confirmed("End every seat? Players will need the new code.", "End them")) await send("seats/end");
}

function codeParts(url) {
  if (!url)
    return [
      el(
        "p",
        {},
        "Players scan one code, pick or make an alien, and sign their own flips. Their phones must be on this Wi-Fi.",
      ),
      el(
        "div",
        { class: "actions" },
        button(
          "Let phones join",
          doing(() => send("seats/open")),
          { class: "button main" },
        ),
      ),
    ];
  return [
    el("img", { class: "code", src: `seats/code.svg?${encodeURIComponent(url)}`, alt: "The players' code" }),
    el(
      "p",
      { class: "hint" },
      "Scan it, or open ",
      el("span", { class: "address" }, url),
      " on a phone, a tablet or a TV.",
    ),
  ];
}

export function seatsPage(section) {
  const code = el("div", { class: "card stack" });
  const showCode = whenChanged((url) => fill(code, el("h3", {}, "The players' code"), codeParts(url)));
  const list = el("ul", { class: "rows" });
  const showSeats = keyedList(list, seatView);
  const [seatHere, screenHere] = [link("Open a seat here"), link("Open a big screen")];
  const ending = button("End all", doing(endAll), { hidden: true });
  const level = savingField({ kind: "choice", label: "The table hears", choices: LEVELS }, (level, taken) =>
    post("voice/level", { level }).then(taken),
  );
  const voice = el(
    "div",
    { class: "card stack" },
    el("h3", {}, "The voice"),
    level.node,
    el("div", { class: "actions" }, voiceSwitch),
  );
  const seated = el("div", {}, list, el("div", { class: "actions" }, seatHere, screenHere, ending));
  fill(
    section,
    el("header", {}, el("h2", {}, "Seats")),
    el("div", { class: "columns" }, code, seated, voice),
  );

  return async () => {
    const { url, key, seats, voice } = await get("seats");
    showCode(url);
    showSeats(seats);
    level.show(voice);
    [seatHere.href, screenHere.href] = [`/${key}/#new`, `/${key}/#screen`];
    ending.hidden = !seats.length;
  };
}
