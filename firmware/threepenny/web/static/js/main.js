// Starts the page, and keeps it in step with the device.

import "./buttons.js";
import "./keys.js";
import "./notebook.js";
import { follow, get } from "./api.js";
import { cameraView } from "./camera.js";
import { refresh } from "./campaign.js";
import { $, setText } from "./dom.js";
import { setUpMock } from "./mock.js";
import { showScreen } from "./oled.js";

let revision = null;
let setUp = false;

async function take(response, first) {
  const screen = await response.json();
  showScreen(screen);
  if (!setUp) {
    const { mock } = await get("table");
    if (mock) setUpMock(mock);
    setUp = true;
  }
  if (first || screen.revision !== revision) refresh();
  revision = screen.revision;
}

function trouble(why) {
  setText($("#offline"), why);
  document.body.classList.toggle("offline", Boolean(why));
}

$("#tray").append(cameraView().node);
follow("screen", take, trouble)(true);
