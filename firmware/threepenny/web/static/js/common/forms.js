// Fields that follow the device live, and never overwrite what someone is typing.

import { el, fill, setText, sleep } from "./dom.js";

const LONG_TEXT = 1000; // letters; a field that takes more gets room to wrap
const RETRY_MS = 2000;
let made = 0;

function control({ kind, low, high, placeholder, suggestions, sentence = true }) {
  if (kind === "choice") return el("select");
  if (kind === "lines") return el("textarea", { rows: 4, placeholder, spellcheck: "false" });
  if (high > LONG_TEXT && kind !== "number") return el("textarea", { rows: 2 });
  if (kind === "number")
    return el("input", { type: "number", min: low, max: high, inputmode: low >= 0 && "numeric" });
  const autocapitalize = sentence ? "sentences" : "none";
  const list = suggestions && `field-${made}-list`;
  return el("input", { type: "text", autocomplete: "off", autocapitalize, placeholder, list });
}

/** `spec` has a label, help, a kind (text, list, lines, number or choice), and choices or bounds. */
export function field(spec) {
  const id = `field-${++made}`;
  const input = control(spec);
  const help = el("small", { id: `${id}-help` }, spec.help);
  const problem = el("p", { id: `${id}-problem`, class: "problem", role: "alert" });
  input.id = id;
  input.setAttribute("aria-describedby", `${help.id} ${problem.id}`);
  let stored = "";
  let offered;

  const self = {
    input,
    label: el("label", { for: id }, spec.label),
    get changed() {
      return input.value !== stored;
    },
    /** Take the device's value, unless a different one has been typed. */
    show(value) {
      if (!self.changed && input.value !== value) input.value = value;
      stored = value;
    },
    /** What was sent is the device's now, so the next `show` may tidy it. */
    sent(value) {
      stored = value;
    },
    reset() {
      input.value = stored;
      self.complain("");
    },
    offer(choices) {
      if (JSON.stringify(choices) === offered) return;
      offered = JSON.stringify(choices);
      const chosen = input.value;
      fill(
        input,
        choices.map(({ value, label }) => el("option", { value: String(value) || true }, label)),
      );
      input.value = chosen;
      if (input.selectedIndex < 0) stored = ""; // what was chosen is gone, so there is nothing to protect
    },
    complain(text) {
      setText(problem, text);
      input.setAttribute("aria-invalid", Boolean(text));
    },
  };
  if (spec.kind === "choice") self.offer(spec.choices);
  const suggested = spec.suggestions?.map((value) => el("option", { value }));
  const list = suggested && el("datalist", { id: `${id}-list` }, suggested);
  self.node = el("div", { class: `field ${spec.kind}` }, self.label, input, list, help, problem);
  return self;
}

/** What was typed into these fields and differs from the device's, by key. */
export const changedValues = (fields) =>
  Object.fromEntries(
    [...fields].filter(([, each]) => each.changed).map(([key, { input }]) => [key, input.value]),
  );

/** A field that is saved as soon as it is left, or on Enter. It keeps trying while the device is away. */
export function savingField(spec, save) {
  const self = field(spec);
  let saving = Promise.resolve();

  async function send(value) {
    self.node.classList.remove("saved");
    try {
      await save(value, () => self.sent(value));
      self.complain("");
      self.node.classList.add("saved");
    } catch (error) {
      if (error.status && spec.kind === "choice") self.reset();
      self.complain(`Not saved${error.status ? "" : " yet"}. ${error.message}`);
      if (!error.status)
        sleep(RETRY_MS).then(() => self.node.isConnected && self.input.value === value && queue());
    }
  }

  function queue() {
    const { value } = self.input;
    saving = saving.then(() => send(value));
  }

  self.input.enterKeyHint = "done";
  self.input.addEventListener("change", queue);
  return self;
}

/** A form that says beside its buttons why `submit` failed, and keeps what was typed. */
export function form(children, buttons, submit) {
  const problem = el("p", { class: "problem", role: "alert" });
  const node = el("form", { novalidate: true }, children, problem, el("div", { class: "actions" }, buttons));
  node.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (node.classList.contains("busy")) return;
    node.classList.add("busy");
    setText(problem, "");
    await submit(event).catch((error) => setText(problem, error.message));
    node.classList.remove("busy");
  });
  return node;
}

export const submitButton = (label) => el("button", { type: "submit", class: "button main" }, label);
export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", class: "button", onclick, ...attributes }, label);
