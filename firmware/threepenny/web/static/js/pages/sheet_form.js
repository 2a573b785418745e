// The form for a sheet or a foe. It sends only what was changed, so it cannot undo a roll made while it was open.

import { change } from "../campaign.js";
import { get } from "../common/api.js";
import { cancelButton, confirmed, openDialog } from "../common/dialogs.js";
import { $, el } from "../common/dom.js";
import { button, changedValues, field, form, submitButton } from "../common/forms.js";
import { doing } from "../common/notice.js";

// Each of these keys begins a part of the form. A new character is asked only for what comes before them.
const PARTS = { grit: "Scores", morale: "Morale and pay", status: "Health", scars: "Scars, items and notes" };

let open = null;

const show = (fields, values) => fields.forEach((each, key) => each.show(values[key]));
const fieldsOf = (specs) => new Map(specs.map((spec) => [spec.key, field(spec)]));

/** If what it edits has gone, saving says so. */
export async function followOpenForm() {
  const form = open;
  if (form?.dialog.open)
    await form.values().then(
      (values) => show(form.fields, values),
      () => {},
    );
}

function inParts(fields, all) {
  let grid = el("div", { class: "fields" });
  const parts = [grid];
  for (const [key, { node }] of fields) {
    if (key in PARTS && !all) break;
    if (key in PARTS && fields.has("grit")) {
      grid = el("div", { class: "fields" });
      parts.push(el("details", { open: parts.length === 1 }, el("summary", {}, PARTS[key]), grid));
    }
    grid.append(node);
  }
  return parts;
}

/** A player has 2 in one of Mind and Body, and 1 in the other. */
function balanceMindAndBody(fields) {
  for (const [one, other] of [
    ["mind", "body"],
    ["body", "mind"],
  ]) {
    const { input } = fields.get(one);
    input.addEventListener("input", () => {
      if ((fields.get("role")?.input.value ?? "player") !== "player" || !["1", "2"].includes(input.value))
        return;
      fields.get(other).input.value = 3 - input.value;
    });
  }
}

/** With no `id`, it makes a new character in `role`. */
export async function editSheet(id, role) {
  const read = () => get(id ? `party/form?id=${id}` : "party/form");
  const { fields: specs, values } = await read();
  const fields = fieldsOf(specs);
  show(fields, values);
  if (!id && fields.has("role")) fields.get("role").input.value = role;
  balanceMindAndBody(fields);

  const close = () => dialog.close();
  const save = () => change("party", { id, values: changedValues(fields) }, close);
  async function remove() {
    if (await confirmed(`Remove ${values.name}, with their abilities?`, "Remove them"))
      await change("party/remove", { id }, close);
  }

  const title = id ? values.name : role === "player" ? "A new character" : "A new hireling";
  const removing = id && button("Remove", doing(remove), { class: "button apart" });
  const buttons = [submitButton(id ? "Save" : "Add"), cancelButton(), removing];
  const dialog = openDialog(title, form(inParts(fields, Boolean(id)), buttons, save));
  // A phone's keyboard would cover the very numbers that someone came to change.
  (id ? $("h2", dialog) : fields.get("name").input).focus();
  open = id && { dialog, fields, values: async () => (await read()).values };
}

export async function editFoe(id, latest) {
  const fields = fieldsOf(await get("foes/form"));
  show(fields, latest());
  const save = () => change("foes", { id, values: changedValues(fields) }, () => dialog.close());
  const grid = el(
    "div",
    { class: "fields" },
    [...fields.values()].map(({ node }) => node),
  );
  const dialog = openDialog(latest().name, form(grid, [submitButton("Save"), cancelButton()], save));
  $("h2", dialog).focus();
  open = { dialog, fields, values: async () => latest() };
}
