// The log, newest first, with each result's caption.

import { change } from "../campaign.js";
import { get } from "../common/api.js";
import { cancelButton, confirmed, openDialog } from "../common/dialogs.js";
import { el, fill, keyedList, whenChanged } from "../common/dom.js";
import { coins } from "../common/faces.js";
import { button, field, form, submitButton } from "../common/forms.js";
import { doing, say } from "../common/notice.js";
import { showRecap } from "./recap.js";

const PAGE = 40; // entries
const MOST_LIVE = 200; // entries read again after each change; older ones stay as they were loaded

function when(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  const style = today ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short" };
  return el("time", { datetime: time }, date.toLocaleString([], style));
}

function editCaption({ id, title, caption }) {
  const text = field({
    kind: "text",
    label: "Caption",
    placeholder: "jumps the reactor gap",
    sentence: false,
  });
  text.show(caption);
  const save = () => change("caption", { number: id, text: text.input.value }, () => dialog.close());
  const dialog = openDialog(title, form(text.node, [submitButton("Save"), cancelButton()], save));
  text.input.focus();
}

function entryActions(entry) {
  const action = (label, onclick) =>
    button(label, onclick, { class: "link", "aria-label": `${label}: ${entry.title}` });
  const toggle = doing(() => change("show", { number: entry.id, shown: !entry.shown }));
  const hasMore = entry.private || entry.shown || (entry.kind !== "flip" && entry.working.length > 0);
  return [
    action("Caption", () => editCaption(entry)),
    hasMore && action(entry.shown ? "Hide" : entry.private ? "Show the table" : "Show the working", toggle),
  ];
}

function entryView() {
  const node = el("li");
  const update = whenChanged((entry) => {
    const { kind, title, who, caption, headline, faces, working, sources, undone } = entry;
    const isFlip = kind === "flip";
    const lines = entry.lines.map((line) => (isFlip ? line.replace(`${headline}.`, "").trim() : line));
    const heading = who && !title.includes(who) ? `${title}: ${who}` : title;
    const tags = [undone && "undone", entry.private && "FM only", ...sources];
    node.className = `${kind} ${undone ? "undone" : ""}`;
    fill(
      node,
      when(entry.time),
      el(
        "div",
        {},
        el(
          "p",
          { class: "what" },
          el("span", {}, heading),
          isFlip && faces.map(coins),
          el("b", {}, headline),
        ),
        caption && el("p", {}, el("i", {}, caption)),
        lines.map((line) => line && el("p", {}, line)),
        el(
          "p",
          { class: "working" },
          el("span", {}, working.join(" · ")),
          !isFlip && faces.map(coins),
          entry.result && !undone && entryActions(entry),
        ),
      ),
      el(
        "p",
        { class: "tags" },
        tags.map((tag) => tag && el("span", { class: "tag" }, tag)),
      ),
    );
  });
  return { node, update };
}

async function newEvening() {
  if (!(await confirmed("Start a new evening? The recap will begin from here.", "Start it"))) return;
  await change("evening");
  say("A new evening has begun.");
}

export function logPage(section) {
  let entries = [];
  const list = el("ol", { class: "log" });
  const showEntries = keyedList(list, entryView);
  const empty = el(
    "p",
    { class: "empty", hidden: true },
    "Nothing yet. Every flip and roll will be written here.",
  );
  const older = button("Show older", doing(loadOlder), { hidden: true });

  function show() {
    showEntries(entries);
    empty.hidden = entries.length > 0;
    older.hidden = !(entries.at(-1)?.id > 1);
  }

  async function loadOlder() {
    const before = entries.at(-1).id;
    const loaded = await get(`log?before=${before}&limit=${PAGE}`);
    if (entries.at(-1).id === before) entries.push(...loaded);
    show();
  }

  const actions = [
    button("Recap", doing(showRecap), { class: "button main" }),
    button("New evening", doing(newEvening)),
  ];
  fill(
    section,
    el("header", {}, el("h2", {}, "Log"), el("div", { class: "actions" }, actions)),
    empty,
    list,
    older,
  );

  return async () => {
    const fresh = await get(`log?limit=${Math.min(Math.max(PAGE, entries.length), MOST_LIVE)}`);
    const rest = entries.filter(({ id }) => id < fresh.at(-1)?.id);
    const joinsUp = rest[0]?.id === fresh.at(-1)?.id - 1;
    entries = joinsUp && entries.length > PAGE ? [...fresh, ...rest] : fresh;
    show();
  };
}
