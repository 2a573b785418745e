// Printing the tokens, binding spare names, and the FM's own actions.

import { change } from "../campaign.js";
import { get } from "../common/api.js";
import { cancelButton, openDialog } from "../common/dialogs.js";
import { capital, el, fill, keyedList } from "../common/dom.js";
import { button, changedValues, field, form, savingField, submitButton } from "../common/forms.js";
import { doing } from "../common/notice.js";

const FROM_NAME_TOKENS = ["who", "target", "against"];

function addAction({ procedures, tables }) {
  const offered = procedures.filter(({ name }) => name !== "table" || tables.length);
  const choices = offered.map(({ name, title }) => ({ value: name, label: title }));
  const procedure = field({
    kind: "choice",
    label: "It starts",
    choices: choices.sort((a, b) => a.label.localeCompare(b.label)),
  });
  const label = field({
    kind: "text",
    label: "Label",
    help: "Leave it empty for one that is made from the answers.",
  });
  const presets = el("div", { class: "fields" });
  let answers;

  function answerField([key, help]) {
    const choices = tables.map((value) => ({ value, label: value }));
    const spec = key === "table" ? { kind: "choice", choices } : { kind: "text", help, sentence: false };
    const made = field({ ...spec, label: capital(key.replaceAll("-", " ")) });
    if (key === "table") made.input.value = tables[0];
    return [key, made];
  }

  function showAnswers() {
    const { asks } = procedures.find(({ name }) => name === procedure.input.value);
    answers = new Map(asks.filter(([key]) => !FROM_NAME_TOKENS.includes(key)).map(answerField));
    fill(
      presets,
      [...answers.values()].map(({ node }) => node),
    );
  }

  procedure.show(tables.length ? "table" : choices[0].value);
  procedure.input.addEventListener("change", showAnswers);
  showAnswers();
  const typed = () => ({
    label: label.input.value,
    procedure: procedure.input.value,
    answers: changedValues(answers),
  });
  const save = () => change("tokens", typed(), () => dialog.close());
  const hint = el("h3", {}, "Preset answers, if any");
  const dialog = openDialog(
    "A new token",
    form([procedure.node, label.node, hint, presets], [submitButton("Add"), cancelButton()], save),
  );
}

function spareView({ id, spare }) {
  const who = savingField({ kind: "choice", label: `Spare ${spare}`, choices: [] }, (character, taken) =>
    change("tokens/bind", { id, character }, taken),
  );
  function update({ names, character, label }) {
    const isListed = names.some(({ value }) => value === character);
    who.offer([
      ...(isListed ? [] : [{ value: character, label: character ? label : "Nobody yet" }]),
      ...names,
    ]);
    who.show(character);
  }
  return { node: who.node, update };
}

function actionView({ id, label, own }) {
  const remove =
    own &&
    button(
      "Remove",
      doing(() => change("tokens/remove", { id })),
      { "aria-label": `Remove ${label}` },
    );
  return { node: el("li", {}, el("b", {}, label), el("div", { class: "actions" }, remove)), update() {} };
}

export function tokensPage(section) {
  let known;
  const [spares, actions, printed] = [
    el("div", { class: "settings" }),
    el("ul", { class: "rows" }),
    el("p", { class: "tags" }),
  ];
  const [showSpares, showActions] = [keyedList(spares, spareView), keyedList(actions, actionView)];
  const print = el("a", { class: "button main", href: "tokens.pdf", download: true }, "Print the tokens");
  fill(
    section,
    el("header", {}, el("h2", {}, "Tokens"), print),
    el(
      "p",
      {},
      "Print at 100%, on A4 or Letter. A name in the tray signs each throw, and an action starts its roll.",
    ),
    el("h3", {}, "On the sheet"),
    printed,
    el("h3", {}, "Spare names"),
    spares,
    el("h3", {}, "Your own actions"),
    actions,
    el(
      "div",
      { class: "actions" },
      button("Add a token", () => addAction(known)),
    ),
  );

  return async () => {
    const { tokens, names } = (known = await get("tokens"));
    fill(
      printed,
      tokens.map(({ spare, label }) => !spare && el("span", { class: "tag" }, label)),
    );
    showSpares(tokens.filter(({ spare }) => spare).map((token) => ({ ...token, names })));
    showActions(tokens.filter(({ own }) => own));
  };
}
