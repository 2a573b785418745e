// The log, newest first, and the evening's recap.

import { get, getText } from "../api.js";
import { campaign, change } from "../campaign.js";
import { el, fill, keyedList } from "../dom.js";
import { coins } from "../faces.js";
import { button, confirmed, openDialog } from "../forms.js";
import { doing, say } from "../notice.js";

const PAGE = 40; // entries
const MOST_LIVE = 200; // entries read again after each change; older ones stay as they were loaded

function when(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  const style = today ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short" };
  return el("time", { datetime: time }, date.toLocaleString([], style));
}

function entryView() {
  const node = el("li");
  let drawn;
  function update(entry) {
    if (JSON.stringify(entry) === drawn) return;
    drawn = JSON.stringify(entry);
    const { kind, title, headline, faces, working, sources, undone } = entry;
    const lines = entry.lines.map((line) =>
      kind === "flip" ? line.replace(`${headline}.`, "").trim() : line,
    );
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
          el("span", {}, title),
          kind === "flip" && faces.map(coins),
          el("b", {}, headline),
        ),
        lines.map((line) => line && el("p", {}, line)),
        el(
          "p",
          { class: "working" },
          el("span", {}, working.join(" · ")),
          kind !== "flip" && faces.map(coins),
        ),
      ),
      el(
        "p",
        { class: "tags" },
        [undone && "undone", ...sources].map((tag) => tag && el("span", { class: "tag" }, tag)),
      ),
    );
  }
  return { node, update };
}

async function showRecap() {
  const markdown = await getText("recap");
  const text = el("textarea", { readonly: true, rows: 16, "aria-label": "The recap, as Markdown" }, markdown);
  const file = URL.createObjectURL(new Blob([markdown], { type: "text/markdown" }));

  // A phone's page is plain HTTP, where browsers keep `navigator.clipboard` back.
  function copy({ currentTarget }) {
    text.select();
    text.setSelectionRange(0, markdown.length);
    currentTarget.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  }

  const dialog = openDialog(
    "Recap",
    el("p", { class: "hint" }, "The latest evening, ready to paste into a forum or a mail."),
    text,
    el(
      "div",
      { class: "actions" },
      button("Copy", copy, { class: "button main", autofocus: true }),
      el("a", { class: "button", href: file, download: `${campaign.name} recap.md` }, "Save as a file"),
      button("Close", () => dialog.close()),
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(file));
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
