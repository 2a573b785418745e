// House rules, the missing Beliefs, and the FM's own tables.

import { get } from "../api.js";
import { change } from "../campaign.js";
import { el, fill, keyedList, setText } from "../dom.js";
import { button, confirmed, field, form, openDialog, savingField, submitButton } from "../forms.js";
import { doing, say } from "../notice.js";

const LARGEST_FILE = 200_000; // bytes
const EXAMPLE = "1-2 A derelict freighter\n3. Smugglers\n4-5 An ion storm\n6+ A distress call";

const isDiceSource = ({ id }) => id.startsWith("pennies-");

function ruleView(rule) {
  const spec = isDiceSource(rule) ? { ...rule, help: "" } : rule;
  const setting = savingField(spec, (value, taken) => change("rules", { key: rule.id, value }, taken));
  return { node: setting.node, update: ({ value }) => setting.show(value) };
}

function editTable(table = { id: "", text: "" }) {
  const name = field({ kind: "text", label: "Name", help: "A table with the same name is replaced." });
  const help = "One entry a line, with or without numbers or ranges.";
  const text = field({ kind: "lines", label: "Entries", help, placeholder: EXAMPLE });
  name.show(table.id);
  name.node.hidden = Boolean(table.id);
  text.show(table.text);
  text.input.rows = 10;

  const chooser = el("input", { type: "file", accept: "text/*,.txt,.md", hidden: true });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    if (file.size > LARGEST_FILE)
      return text.complain(`${file.name} is too large for a table. Choose a text file.`);
    text.complain("");
    text.input.value = await file.text();
    name.input.value ||= file.name.replace(/\.\w+$/, "");
    chooser.value = "";
  });

  const buttons = [
    submitButton("Save"),
    button("From a file…", () => chooser.click()),
    button("Cancel", () => dialog.close()),
  ];
  const dialog = openDialog(
    table.id || "A new table",
    form([name.node, text.node, chooser], buttons, async () => {
      await change("tables", { name: name.input.value, text: text.input.value });
      dialog.close();
      say("The table is saved. Roll it from the device's menu.");
    }),
  );
  (table.id ? text : name).input.focus();
}

function tableView({ id: name }) {
  let table;
  const dice = el("span", { class: "tag" });
  const remove = async () =>
    (await confirmed(`Remove ${name}?`, "Remove it")) && change("tables/remove", { name });
  const actions = [
    button("Edit", () => editTable(table), { "aria-label": `Edit ${name}` }),
    button("Remove", doing(remove), { "aria-label": `Remove ${name}` }),
  ];
  function update(latest) {
    table = latest;
    setText(dice, table.dice);
  }
  return { node: el("li", {}, el("b", {}, name), dice, el("div", { class: "actions" }, actions)), update };
}

export function rulesPage(section) {
  const settings = el("div", { class: "settings" });
  const sources = el("div", { class: "settings sources" });
  const tables = el("ul", { class: "rows" });
  const showSettings = keyedList(settings, ruleView);
  const showSources = keyedList(sources, ruleView);
  const showTables = keyedList(tables, tableView);

  const help =
    "The source leaves these three empty, so they are rolled again until you fill them in. One a line.";
  const beliefs = field({ kind: "lines", label: "Beliefs 4 to 6", help });
  beliefs.input.rows = 3;
  const beliefsForm = form(beliefs.node, submitButton("Save the Beliefs"), async () => {
    const text = beliefs.input.value;
    await change("beliefs", { text }, () => beliefs.sent(text));
    say("The Beliefs are saved.");
  });

  fill(
    section,
    el(
      "header",
      {},
      el("h2", {}, "House rules"),
      el("p", { class: "hint" }, "Each change is saved at once."),
    ),
    settings,
    el("h3", {}, "Where the dice come from"),
    sources,
    el("h3", {}, "Your own tables"),
    el(
      "div",
      { class: "columns" },
      el(
        "div",
        {},
        tables,
        el(
          "div",
          { class: "actions" },
          button("Add a table", () => editTable()),
        ),
      ),
      el("div", { class: "card" }, beliefsForm),
    ),
  );

  return async () => {
    const { rules, ...own } = await get("rules");
    showSettings(rules.filter((rule) => !isDiceSource(rule)));
    showSources(rules.filter(isDiceSource));
    showTables(own.tables);
    beliefs.show(own.beliefs);
  };
}
