// Whether these pennies are fair: the verdict, two charts, and the same figures in words.

import { get } from "../common/api.js";
import { count, el, fill, setText, svg } from "../common/dom.js";

const WIDTH = 360; // of a chart, in its own units
const HEIGHT = 170;
const percent = (share) => `${Math.round(share * 100)}%`;

function chart(title, about, label, marks) {
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, marks);
  return el(
    "figure",
    { class: "card" },
    el("figcaption", {}, el("h3", {}, title), el("small", {}, about)),
    picture,
  );
}

function headsChart({ share, low, high, pennies }) {
  const x = (value) => 20 + value * (WIDTH - 40);
  const axis = [0, 0.25, 0.5, 0.75, 1].map((tick) => [
    svg("path", { class: "rule", d: `M${x(tick)} 130v6` }),
    svg("text", { class: "faint", x: x(tick), y: 154 }, tick === 0.5 ? "50%, fair" : percent(tick)),
  ]);
  const found = share !== null && [
    svg("rect", { class: "band", x: x(low), y: 70, width: x(high) - x(low), height: 34, rx: 6 }),
    svg("circle", { class: "seen", cx: x(share), cy: 87, r: 9 }),
    svg("text", { class: "big", x: Math.min(Math.max(x(share), 40), WIDTH - 40), y: 40 }, percent(share)),
  ];
  const label = found
    ? `${percent(share)} heads, likely between ${percent(low)} and ${percent(high)}`
    : "No throws";
  return chart(
    "Share of heads",
    `${count(pennies, "penny", "pennies")}. The band is the 95% interval.`,
    label,
    [
      svg("path", { class: "rule", d: `M${x(0)} 130H${x(1)}` }),
      axis,
      found,
      svg("path", { class: "expected", d: `M${x(0.5)} 54V130` }),
    ],
  );
}

function triplesChart({ tallies, threes }) {
  const most = Math.max(1, ...tallies.flatMap(({ seen, expected }) => [seen, expected]));
  const y = (value) => 130 - (value / most) * 118;
  const bars = tallies.map(({ label, seen, expected }, place) => {
    const x = ((place + 0.5) * WIDTH) / tallies.length;
    return [
      svg("rect", { class: "seen", x: x - 32, y: y(seen), width: 64, height: 130 - y(seen), rx: 3 }),
      svg("path", { class: "expected", d: `M${x - 44} ${y(expected)}h88` }),
      svg("text", { x, y: 148 }, `${label}: ${seen.toLocaleString()}`),
      svg("text", { class: "faint", x, y: 165 }, `${expected.toFixed(expected < 100 ? 1 : 0)} expected`),
    ];
  });
  const words = tallies.map(
    ({ label, seen, expected }) => `${label}: ${seen}, expected ${expected.toFixed(1)}`,
  );
  const about = `${count(threes, "throw")} of three. The dashes are what fair pennies give.`;
  return chart("Triples", about, words.join("; "), [
    svg("path", { class: "rule", d: `M8 130H${WIDTH - 8}` }),
    bars,
  ]);
}

export function fairnessPage(section) {
  const verdict = el("p", { class: "verdict" });
  const charts = el("div", { class: "charts" });
  const figures = el("ul", { class: "figures" });
  fill(section, el("header", {}, el("h2", {}, "Are these pennies fair?")), verdict, charts, figures);

  return async () => {
    const found = await get("fairness");
    setText(verdict, found.verdict);
    verdict.dataset.finding = found.finding;
    fill(charts, headsChart(found), triplesChart(found));
    fill(
      figures,
      found.lines.map((line) => el("li", {}, line)),
    );
  };
}
