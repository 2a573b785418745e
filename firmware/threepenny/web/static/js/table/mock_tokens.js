// The mock table's tokens. A click or a key lays one or lifts it, and a drag lays it where it is dropped.

import { campaignFollowers } from "../campaign.js";
import { get, post } from "../common/api.js";
import { $, el, keyedList, setText } from "../common/dom.js";
import { complain } from "../common/notice.js";

const DRAGGED = "application/x-threepenny-token";
const send = (path, body) => post(`mock/${path}`, body).catch(complain);

function tokenView({ id }) {
  const node = el("button", {
    type: "button",
    class: "chip",
    draggable: "true",
    onclick: () => send(node.getAttribute("aria-pressed") === "true" ? "lift" : "lay", { id }),
    ondragstart: ({ dataTransfer }) => dataTransfer.setData(DRAGGED, id),
  });
  function update({ label, laid }) {
    setText(node, label);
    node.setAttribute("aria-label", `Token: ${label}`);
    node.setAttribute("aria-pressed", laid);
  }
  return { node, update };
}

export function setUpTokens() {
  const list = el("span");
  const liftAll = el("button", { type: "button", class: "chip", onclick: () => send("lift") }, "Lift all");
  $("#cards").append(list, liftAll);
  const show = keyedList(list, tokenView);
  campaignFollowers.add(async () => {
    const tokens = await get("mock/tokens");
    show(tokens);
    liftAll.disabled = !tokens.some(({ laid }) => laid);
  });

  const view = $("#tray .view");
  view.addEventListener(
    "dragover",
    (event) => event.dataTransfer.types.includes(DRAGGED) && event.preventDefault(),
  );
  view.addEventListener("drop", (event) => {
    const id = event.dataTransfer.getData(DRAGGED);
    if (!id) return;
    event.preventDefault();
    const { left, top, width, height } = view.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height].map((share) =>
      Math.round(share * 100),
    );
    send("lay", { id: Number(id), x, y });
  });
}
