// The deck's make-up, in copies, for the cards that the filters let through.

import { matching } from "./grid.js";
import { byId, counted, element, state, tools } from "./shared.js";

const MOST_BARS = 20;
const copies = (cards) => cards.reduce((sum, card) => sum + card.count, 0);
const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

function grouped(cards, keyOf) {
  const groups = new Map();
  for (const card of cards) {
    const key = keyOf(card);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(card);
  }
  return groups;
}

function bar(cards, most) {
  const parts = [...grouped(cards, (card) => card.type)].map(([type, ofType]) => {
    const part = element("span", { title: `${type || "No type"}: ${copies(ofType)}` });
    part.style.width = `${(100 * copies(ofType)) / most}%`;
    part.style.background = state.deck.types.find(({ name }) => name === type)?.color ?? state.deck.color;
    return part;
  });
  return element("div", { className: "bar" }, ...parts);
}

function chart(title, note, rows) {
  const totals = rows.map(([, cards]) => copies(cards));
  const [most, all] = [Math.max(...totals), totals.reduce((sum, total) => sum + total, 0)];
  const lines = rows.map(([label, cards], index) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, label),
      element("td", { className: "bars" }, bar(cards, most)),
      element("td", {}, totals[index]),
      element("td", { className: "quiet" }, `${Math.round((100 * totals[index]) / all)}%`),
    ),
  );
  const heading = [element("h2", {}, title), element("p", { className: "quiet" }, note)];
  return element("div", { className: "chart" }, ...heading, element("table", {}, ...lines));
}

// A row for each value, gaps included; or for each range of values, where they are too many.
function histogram(cards, valueOf) {
  const values = [...new Set(cards.map(valueOf))].sort((a, b) => a - b);
  const [low, high] = [values[0], values.at(-1)];
  const areWhole = values.every(Number.isInteger);
  if (values.length <= MOST_BARS) {
    const isShort = areWhole && high - low < MOST_BARS;
    const steps = isShort ? Array.from({ length: high - low + 1 }, (_, index) => low + index) : values;
    const groups = grouped(cards, valueOf);
    return steps.map((value) => [figure(value), groups.get(value) ?? []]);
  }
  const unit = 10 ** Math.floor(Math.log10((high - low) / MOST_BARS));
  const step = unit * [1, 2, 5, 10].find((times) => (high - low) / (unit * times) <= MOST_BARS);
  const groups = grouped(cards, (card) => Math.floor(valueOf(card) / step));
  const first = Math.floor(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => {
    const from = (first + index) * step;
    const end = areWhole ? figure(from + step - 1) : `under ${figure(from + step)}`;
    return [`${figure(from)} to ${end}`, groups.get(first + index) ?? []];
  });
}

export function showCharts() {
  const cards = matching(state.deck.cards).filter((card) => card.count && !card.piece);
  if (!cards.length) return byId("charts").replaceChildren(element("p", { className: "quiet" }, "No card matches."));
  const types = [...grouped(cards, (card) => card.type || "No type")].sort((a, b) => copies(b[1]) - copies(a[1]));
  const charts = [chart("By type", counted(copies(cards), "copy", "copies"), types)];
  const field = tools.field.value;
  const valueOf = (card) => card.numbers[field];
  const valued = cards.filter((card) => Object.hasOwn(card.numbers, field));
  if (valued.length) {
    const mean = valued.reduce((sum, card) => sum + valueOf(card) * card.count, 0) / copies(valued);
    const note = `${counted(copies(valued), "copy has", "copies have")} it; the mean is ${figure(mean)}`;
    charts.push(chart(`By ${field}`, note, histogram(valued, valueOf)));
  }
  byId("charts").replaceChildren(...charts);
}
