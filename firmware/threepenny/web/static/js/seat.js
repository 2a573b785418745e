// A player's phone: choosing an alien, and then its flips, its sheet and the last result.

import { follow, showOffline } from "./common/api.js";
import { $, setText } from "./common/dom.js";
import { resultView } from "./common/result.js";
import { askingView } from "./seat/asking.js";
import { choosingView, returnToOwnSeat } from "./seat/choosing.js";
import { flippingView } from "./seat/flipping.js";
import { sheetView } from "./seat/own_sheet.js";

const showResult = resultView($("#result"));
const showChoosing = choosingView($("#choosing"));
const ownViews = [askingView($("#asking")), flippingView($("#flipping")), sheetView($("#sheet"))];

async function take(response) {
  const state = await response.json();
  const { table, me } = state;
  setText($("#campaign-name"), table.campaign);
  document.title = `${me?.name ?? "Take a seat"} · Threepenny`;
  $("#result").hidden = !me;
  showResult(table);
  showChoosing(state);
  for (const show of ownViews) show(state);
}

await returnToOwnSeat();
follow("state", take, showOffline)(true);
