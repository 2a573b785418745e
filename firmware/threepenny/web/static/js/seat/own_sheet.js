// The seat's own sheet, and the story fields that its player may change.

import { post } from "../common/api.js";
import { cancelButton, confirmed, openDialog } from "../common/dialogs.js";
import { el, fill, setText, whenChanged } from "../common/dom.js";
import { button, changedValues, field, form, submitButton } from "../common/forms.js";
import { doing } from "../common/notice.js";
import { sheetBody } from "../common/sheet.js";

function filled(spec, value) {
  const made = field(spec);
  made.show(value);
  return made;
}

function edit(me) {
  const fields = new Map(me.fields.map((spec) => [spec.key, filled(spec, spec.value)]));
  const abilities = me.traits.filter(({ kind }) => kind === "ability");
  const names = new Map(
    abilities.map(({ id, title, name }) => [id, filled({ kind: "text", label: title }, name)]),
  );
  async function save() {
    await post("sheet", { values: changedValues(fields) });
    for (const [id, name] of Object.entries(changedValues(names))) await post("trait", { id, name });
    dialog.close();
  }
  const nodes = [...fields.values(), ...names.values()].map(({ node }) => node);
  const dialog = openDialog(me.name, form(nodes, [submitButton("Save"), cancelButton()], save));
}

async function leave() {
  if (await confirmed("Leave this seat? The character stays in the campaign.", "Leave it"))
    await post("leave");
}

export function sheetView(section) {
  let me;
  const [name, body] = [el("h2"), el("div")];
  const actions = [button("Edit", () => edit(me)), button("Leave", doing(leave))];
  fill(section, el("header", {}, name, el("div", { class: "actions" }, actions)), body);
  const draw = whenChanged((lines) => fill(body, sheetBody(lines)));
  return (state) => {
    me = state.me;
    section.hidden = !me?.living;
    if (section.hidden) return;
    setText(name, me.name);
    draw(me.lines);
  };
}
