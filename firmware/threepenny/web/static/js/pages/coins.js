// Coin sets: which one the camera reads, and teaching it another from the live picture.

import { get, post } from "../common/api.js";
import { cameraView } from "../table/camera.js";
import { campaign, campaignFollowers, refresh } from "../campaign.js";
import { cancelButton, confirmed, openDialog } from "../common/dialogs.js";
import { $, count, el, fill, keyedList, setText } from "../common/dom.js";
import { button, field, form, submitButton } from "../common/forms.js";
import { complain, doing, say } from "../common/notice.js";

const PENNIES = "US pennies";

const stopTeaching = () => post("coins/teaching", { on: false }).catch(complain);
let lessonHere = null;

// The device says whether coins are being taught: BACK there ends a lesson here, and a reload ends none.
campaignFollowers.add(() => {
  if (lessonHere?.hasBegun && !campaign.teaching) lessonHere.dialog.close();
  if (lessonHere) lessonHere.hasBegun ||= campaign.teaching;
  const elsewhere = campaign.teaching && !lessonHere;
  if (elsewhere !== $("#teaching").hasChildNodes())
    fill(
      $("#teaching"),
      elsewhere && [
        "Coins are being taught, so throws do not count. ",
        button("Stop teaching", stopTeaching, { class: "link" }),
      ],
    );
});

async function use(name) {
  await post("coins/use", { name });
  say(`Now reading ${name ?? PENNIES}.`);
  refresh();
}

/** The mock tray is hidden behind the lesson, so the lesson can lay its pennies itself. */
function mockControls() {
  const lay = (pennies) => doing(() => post("mock/throw", { pennies }));
  return el(
    "div",
    { class: "actions if-mock" },
    button("Lay mock heads", lay("HHH")),
    button("Lay mock tails", lay("TTT")),
  );
}

async function teach(name) {
  await post("coins/teaching", { on: true });
  const camera = cameraView();
  const told = el(
    "p",
    { role: "status" },
    "Lay three or more coins in the tray, heads up and apart. Throws do not count meanwhile.",
  );

  const learn = async ({ submitter }) => {
    const lesson = await post("coins/teach", { name, face: submitter.value });
    setText(told, `Learnt ${count(lesson.coins, "coin")}, ${submitter.value} up. ${lesson.message}`);
    refresh();
  };
  const faces = ["heads", "tails"].map((face) =>
    Object.assign(submitButton(`Learn ${face}`), { value: face }),
  );
  const lesson = form(
    el("div", { class: "teach" }, camera.node, mockControls(), told),
    [faces, cancelButton("Done")],
    learn,
  );
  const dialog = openDialog(`Teach ${name}`, lesson);
  lessonHere = { dialog, hasBegun: campaign.teaching };
  refresh();
  dialog.addEventListener("close", () => {
    lessonHere = null;
    camera.close();
    stopTeaching();
  });
}

function setView({ id: name }) {
  const about = el("small");
  const used = el("span", { class: "tag on" }, "in use");
  const choose = button(
    "Use",
    doing(() => use(name)),
    { "aria-label": `Use ${name ?? PENNIES}` },
  );
  const forget = async () => {
    if (await confirmed(`Forget ${name}? It would have to be taught again.`, "Forget it"))
      await post("coins/forget", { name });
    refresh();
  };
  const taughtOnly = name !== null && [
    button(
      "Teach more",
      doing(() => teach(name)),
      { "aria-label": `Teach more of ${name}` },
    ),
    button("Forget", doing(forget), { "aria-label": `Forget ${name}` }),
  ];
  const words = el("div", {}, el("p", {}, el("b", {}, name ?? PENNIES), " ", used), about);
  function update(set) {
    setText(about, set.about);
    used.hidden = !set.used;
    choose.hidden = set.used;
  }
  return { node: el("li", {}, words, el("div", { class: "actions" }, choose, taughtOnly)), update };
}

export function coinsPage(section) {
  const list = el("ul", { class: "rows" });
  const showSets = keyedList(list, setView);
  const name = field({
    kind: "text",
    label: "Name",
    placeholder: "euro cents",
    help: "Any coin will do, if its two faces differ.",
  });
  const start = form(name.node, submitButton("Start teaching"), async () => {
    if (!name.input.value.trim()) throw new Error("Give the coins a name first.");
    await teach(name.input.value.trim());
    name.reset();
  });
  fill(
    section,
    el("header", {}, el("h2", {}, "Coins")),
    el(
      "div",
      { class: "columns" },
      list,
      el("div", { class: "card" }, el("h3", {}, "Teach other coins"), start),
    ),
  );

  return async () => {
    const taught = await get("coins");
    showSets([{ id: null, about: "Built in", used: !taught.some((set) => set.used) }, ...taught]);
  };
}
