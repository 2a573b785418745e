// A sheet's lines, laid out: the scores that matter most, the words, then the other scores.

import { el } from "./dom.js";

const SCORE = /(Mind|Body|Grit|Flesh|Save|ATK|AC|STR|DEX|CON|INT|WIS|CHA) (\d+)(\/\d+)?,? ?/g;
const FOREMOST = ["Mind", "Body", "Grit", "Flesh"];
const TROUBLE = /^(Dead$|Unconscious$|Bleeding: |Injured: )/;

const onlyScores = (line) => !line.replace(SCORE, "");

export function sheetLine(line) {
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

export function sheetBody(lines) {
  const scores = lines.filter(onlyScores).flatMap((line) => [...line.matchAll(SCORE)]);
  const foremost = scores.filter(([, label]) => FOREMOST.includes(label));
  const lesser = scores.filter((score) => !foremost.includes(score));
  return [
    scoreBoxes(foremost, "foremost"),
    el("ul", {}, lines.filter((line) => !onlyScores(line)).map(sheetLine)),
    lesser.length > 0 && scoreBoxes(lesser, "lesser"),
  ];
}
