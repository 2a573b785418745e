// The form for one sheet. It sends only what was changed, so it cannot undo a roll made while it was open.

import { get } from "../api.js";
import { change } from "../campaign.js";
import { $, el } from "../dom.js";
import { button, field, form, openDialog, submitButton } from "../forms.js";

// Each of these keys begins a part of the form. A new character is asked only for what comes before them.
const PARTS = { grit: "Scores", morale: "Morale and pay", status: "Health", scars: "Scars and notes" };

let everyone = [];
let editing = null;

export function followSheets(characters) {
  everyone = characters;
  const values = everyone.find((who) => who.id === editing?.id)?.values;
  if (values) editing.fields.forEach((each, key) => each.show(values[key]));
}

function inParts(fields, all) {
  let grid = el("div", { class: "fields" });
  const parts = [grid];
  for (const [key, { node }] of fields) {
    if (key in PARTS) {
      if (!all) break;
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
      if (fields.get("role").input.value !== "player" || !["1", "2"].includes(input.value)) return;
      fields.get(other).input.value = 3 - input.value;
    });
  }
}

/** With no `id`, it makes a new character in `role`. */
export async function editSheet(id, role) {
  const { fields: specs, blank } = await get("party/form");
  const fields = new Map(specs.map((spec) => [spec.key, field(spec)]));
  const who = everyone.find((each) => each.id === id);
  fields.forEach((each, key) => each.show((who?.values ?? blank)[key]));
  if (!who) fields.get("role").input.value = role;
  balanceMindAndBody(fields);

  async function save() {
    const changed = [...fields].filter(([, each]) => each.changed);
    await change("party", {
      id,
      values: Object.fromEntries(changed.map(([key, { input }]) => [key, input.value])),
    });
    dialog.close();
  }

  const title = who ? who.name : role === "player" ? "A new character" : "A new hireling";
  const buttons = [submitButton(who ? "Save" : "Add"), button("Cancel", () => dialog.close())];
  const dialog = openDialog(title, form(inParts(fields, Boolean(who)), buttons, save));
  // A phone's keyboard would cover the very numbers that someone came to change.
  (who ? $("h2", dialog) : fields.get("name").input).focus();
  editing = { id, fields };
}
