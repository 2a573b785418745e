// The campaigns that the device keeps: switching, starting and downloading one.

import { get, post } from "../api.js";
import { campaign, refresh } from "../campaign.js";
import { el, fill, keyedList } from "../dom.js";
import { button, field, form, submitButton } from "../forms.js";
import { doing, say } from "../notice.js";

async function play(name) {
  await post("campaigns", { name });
  say(`Now playing ${name}.`);
  refresh();
}

const downloadLink = (name, query = "") =>
  el(
    "a",
    { class: "button", href: `campaigns/download${query}`, download: true, "aria-label": `Download ${name}` },
    "Download",
  );

function otherView({ id: name }) {
  const actions = [
    button(
      "Play",
      doing(() => play(name)),
      { "aria-label": `Play ${name}` },
    ),
    downloadLink(name, `?name=${encodeURIComponent(name)}`),
  ];
  return { node: el("li", {}, el("b", {}, name), el("div", { class: "actions" }, actions)), update() {} };
}

export function campaignsPage(section) {
  const playing = el("li", {}, el("b", {}, campaign.name), el("span", { class: "tag on" }, "in play"));
  playing.append(el("div", { class: "actions" }, downloadLink(campaign.name)));
  const others = el("ul", { class: "rows" });
  const showOthers = keyedList(others, otherView);
  const name = field({ kind: "text", label: "Name", placeholder: "Outer Rim" });
  const start = form(name.node, submitButton("Start it"), async () => {
    await play(name.input.value);
    name.reset();
  });

  fill(
    section,
    el("header", {}, el("h2", {}, "Campaigns")),
    el(
      "div",
      { class: "columns" },
      el("div", {}, el("ul", { class: "rows" }, playing), others),
      el("div", { class: "card" }, el("h3", {}, "A new campaign"), start),
    ),
  );
  return async () => showOthers((await get("campaigns")).map((id) => ({ id })));
}
