// The deck in figures, counting copies, for the cards that the filters let through.

import { colorOf, shownCards } from "../core/filter.js";
import { html } from "../core/html.js";
import { store } from "../core/store.js";
import { counted, figure } from "../core/words.js";
import { NoMatch, Toolbar } from "./cards/toolbar.js";

const MOST_BARS = 20;
const copies = (cards) => cards.reduce((sum, card) => sum + card.count, 0);

function grouped(cards, keyOf) {
  const groups = new Map();
  for (const card of cards) {
    if (!groups.has(keyOf(card))) groups.set(keyOf(card), []);
    groups.get(keyOf(card)).push(card);
  }
  return groups;
}

function Chart({ title, note, rows }) {
  const totals = rows.map(([, cards]) => copies(cards));
  const [most, all] = [Math.max(...totals), totals.reduce((sum, total) => sum + total, 0)];
  const part = ([type, cards]) =>
    html`<i
      title=${`${type || "No type"}: ${copies(cards)}`}
      style=${{ width: `${(100 * copies(cards)) / most}%`, background: colorOf(type) }}
    />`;
  return html`<section class="panel chart">
    <h3>${title}</h3>
    <p class="muted">${note}</p>
    <table>
      <tbody>
        ${rows.map(
          ([label, cards], index) =>
            html`<tr>
              <th scope="row">${label}</th>
              <td class="bars">
                <div>
                  ${[...grouped(cards, (card) => card.type)].sort(([one], [other]) => one.localeCompare(other)).map(part)}
                </div>
              </td>
              <td>${figure(totals[index])}</td>
              <td class="muted">${Math.round((100 * totals[index]) / all)}%</td>
            </tr>`,
        )}
      </tbody>
    </table>
  </section>`;
}

/** A row for each value, gaps included; or for each range of values, where they are too many. */
function histogram(cards, numberOf) {
  const values = [...new Set(cards.map(numberOf))].sort((one, other) => one - other);
  const [low, high] = [values[0], values.at(-1)];
  const areWhole = values.every(Number.isInteger);
  if (values.length <= MOST_BARS) {
    const steps =
      areWhole && high - low < MOST_BARS ? Array.from({ length: high - low + 1 }, (_, index) => low + index) : values;
    const groups = grouped(cards, numberOf);
    return steps.map((value) => [figure(value), groups.get(value) ?? []]);
  }
  const unit = 10 ** Math.floor(Math.log10((high - low) / MOST_BARS));
  const step = unit * ([1, 2, 5].find((times) => (high - low) / (unit * times) <= MOST_BARS) ?? 10);
  const groups = grouped(cards, (card) => Math.floor(numberOf(card) / step));
  const first = Math.floor(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => {
    const from = (first + index) * step;
    return [
      `${figure(from)} to ${areWhole ? figure(from + step - 1) : `under ${figure(from + step)}`}`,
      groups.get(first + index) ?? [],
    ];
  });
}

const largestFirst = (groups) => [...groups].sort((one, other) => copies(other[1]) - copies(one[1]));

function chartOf({ key, label }, cards) {
  const textOf = (card) => card.typed[key] ?? card.inherited[key] ?? "";
  const valued = cards.filter(textOf);
  const numbered = valued.filter((card) => Math.abs(Number(textOf(card))) < 1e15);
  if (numbered.length > valued.length / 2) {
    const mean = numbered.reduce((sum, card) => sum + Number(textOf(card)) * card.count, 0) / copies(numbered);
    const note = `${counted(copies(numbered), "copy has", "copies have")} it; the mean is ${figure(mean)}`;
    return html`<${Chart}
      title=${`By ${label}`}
      note=${note}
      rows=${histogram(numbered, (card) => Number(textOf(card)))}
    />`;
  }
  const groups = grouped(valued, textOf);
  const isCategory = groups.size > 1 && groups.size <= Math.min(MOST_BARS, valued.length / 2);
  return (
    isCategory &&
    html`<${Chart}
      title=${`By ${label}`}
      note=${counted(copies(valued), "copy", "copies")}
      rows=${largestFirst(groups)}
    />`
  );
}

export function StatisticsView() {
  const cards = shownCards().filter(({ count, piece }) => count && !piece);
  return html`<${Toolbar} />
    <div class="scroll canvas">
      ${
        cards.length
          ? html`<div class="charts">
              <${Chart}
                title="By type"
                note=${counted(copies(cards), "copy", "copies")}
                rows=${largestFirst(grouped(cards, (card) => card.type || "No type"))}
              />
              ${store.game.fields.map((field) => chartOf(field, cards))}
            </div>`
          : html`<${NoMatch} />`
      }
    </div>`;
}
