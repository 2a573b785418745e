// Everyone's sheets, and the abilities and hindrances that wait for a name.

import { get } from "../api.js";
import { count, el, fill, keyedList } from "../dom.js";
import { button } from "../forms.js";
import { doing } from "../notice.js";
import { editSheet, followSheets } from "./sheet_form.js";
import { traitView } from "./traits.js";

const SCORE = /(Mind|Body|Grit|Flesh|Save|ATK|AC|STR|DEX|CON|INT|WIS|CHA) (\d+)(\/\d+)?,? ?/g;
const FOREMOST = ["Mind", "Body", "Grit", "Flesh"];
const TROUBLE = /^(Dead$|Unconscious$|Bleeding: |Injured: )/;
const HIRED = ["henchman", "hired hand"];

const onlyScores = (line) => !line.replace(SCORE, "");

function sheetLine(line) {
  if (TROUBLE.test(line)) return el("li", { class: "hurt" }, line);
  const [, label, rest] = line.match(/^(\w+(?: \d+)?:)( .*)$/s) ?? [];
  return label ? el("li", {}, el("b", {}, label), rest) : el("li", {}, line);
}

function scoreBoxes(scores, kind) {
  const box = ([, label, now, most]) => {
    const low = most && Number(now) < Number(most.slice(1));
    return el(
      "div",
      { class: low && "low" },
      el("dt", {}, label),
      el("dd", {}, now, most && el("small", {}, most)),
    );
  };
  return el("dl", { class: `scores ${kind}` }, scores.map(box));
}

function characterView({ id }) {
  const name = el("h4");
  const body = el("div");
  const edit = button(
    "Edit",
    doing(() => editSheet(id)),
  );
  const node = el("li", { class: "card sheet" }, el("header", {}, name, edit), body);
  function update(who) {
    fill(name, who.name);
    edit.setAttribute("aria-label", `Edit ${who.name}`);
    node.classList.toggle("gone", !who.present);
    const scores = who.lines.filter(onlyScores).flatMap((line) => [...line.matchAll(SCORE)]);
    fill(
      body,
      scoreBoxes(
        scores.filter(([, label]) => FOREMOST.includes(label)),
        "foremost",
      ),
      el("ul", {}, who.lines.filter((line) => !onlyScores(line)).map(sheetLine)),
      scoreBoxes(
        scores.filter(([, label]) => !FOREMOST.includes(label)),
        "lesser",
      ),
    );
  }
  return { node, update };
}

function raceView() {
  const node = el("li", { class: "card sheet" });
  const update = ({ lines: [name, ...lines] }) =>
    fill(node, el("h4", {}, name), el("ul", {}, lines.map(sheetLine)));
  return { node, update };
}

function factionView() {
  const node = el("li", { class: "card sheet" });
  return {
    node,
    update: ({ name, insults }) => fill(node, el("h4", {}, name), el("p", {}, count(insults, "insult"))),
  };
}

/** A titled list, which is hidden while it is empty. */
function group(section, title, makeView) {
  const list = el("ul", { class: "cards" });
  const node = el("section", { hidden: true, "aria-label": title }, el("h3", {}, title), list);
  const show = keyedList(list, makeView);
  section.append(node);
  return (items) => {
    show(items);
    node.hidden = !items.length;
  };
}

export function partyPage(section) {
  const adding = [
    button(
      "Add a character",
      doing(() => editSheet(null, "player")),
      { class: "button main" },
    ),
    button(
      "Add a hireling",
      doing(() => editSheet(null, "henchman")),
    ),
  ];
  const empty = el(
    "p",
    { class: "empty", hidden: true },
    "Nobody yet. Add a character, and a triple will ask “Whose?”",
  );
  fill(section, el("header", {}, el("h2", {}, "Party"), el("div", { class: "actions" }, adding)), empty);
  const show = {
    unnamed: group(section, "Waiting for a name", traitView),
    players: group(section, "Characters", characterView),
    hirelings: group(section, "Hirelings", characterView),
    named: group(section, "Abilities and hindrances", traitView),
    others: group(section, "Others, and the fallen", characterView),
    races: group(section, "Races", raceView),
    factions: group(section, "Factions", factionView),
  };
  // Traits keep their places while one has the focus, so that naming it does not pull it from under the finger.
  const waits = new Map();

  return async () => {
    const { characters, traits, races, factions } = await get("party");
    const players = characters.filter((who) => who.present && who.role === "player");
    const hirelings = characters.filter((who) => who.present && HIRED.includes(who.role));
    const inUse = section.contains(document.activeElement) && document.activeElement.closest(".trait");
    for (const trait of traits) {
      trait.owners = characters.filter((who) => players.includes(who) || who.id === trait.character);
      if (!inUse || !waits.has(trait.id)) waits.set(trait.id, !trait.name);
    }
    empty.hidden = characters.length > 0;
    show.unnamed(traits.filter(({ id }) => waits.get(id)));
    show.players(players);
    show.hirelings(hirelings);
    show.named(traits.filter(({ id }) => !waits.get(id)));
    show.others(characters.filter((who) => !players.includes(who) && !hirelings.includes(who)));
    show.races(races);
    show.factions(factions.map((faction) => ({ ...faction, id: faction.name })));
    followSheets(characters);
  };
}
