// The table's columns, and the changes of many cells at once.

import { edit } from "../../core/edits.js";
import { store } from "../../core/store.js";
import { discard, type, typed } from "../../core/unsaved.js";
import { counted, folded, parseCells } from "../../core/words.js";

const MOST_SHOWN_AT_ONCE = 200;

export function columnsOf() {
  const widest = (key) =>
    store.cards.slice(0, 200).reduce((most, card) => Math.max(most, card.typed[key]?.length ?? 0), 0);
  const own = store.game.fields.map(({ key, label }) => ({
    key,
    label,
    width: Math.min(280, Math.max(84, 8 * Math.max(label.length, widest(key)) + 24)),
  }));
  // A few narrow fields, such as a cost, come before the text without pushing it out of sight.
  const figures = own.filter(({ width }) => width < 100).slice(0, 3);
  return [
    { key: "name", label: "Name", width: store.isNarrow ? 130 : 190 },
    { key: "type", label: "Type", width: 130 },
    { key: "count", label: "Copies", width: 70 },
    ...figures,
    { key: "text", label: "Text", width: 440 },
    ...own.filter((column) => !figures.includes(column)),
    { key: "flavor", label: "Flavour", width: 260 },
    { key: "image", label: "Picture", width: 170 },
  ];
}

/** `cells` are triples of a card, a key and a text. `rows` are new cards. */
export async function setCells(cells, rows = [], done = "") {
  const changed = cells.filter(([card, key, to]) => (card.typed[key] ?? "") !== to);
  const cards = {};
  for (const [card, key, to] of changed)
    cards[card.key] = { ...cards[card.key], [key]: { from: card.typed[key] ?? "", to } };
  if (!changed.length && !rows.length) return;
  // They show at once, as typing does, however long a large deck takes to save.
  const shown = changed.slice(0, MOST_SHOWN_AT_ONCE).map(([{ key }, field, to]) => ({ kind: "card", key, field, to }));
  for (const { to, ...where } of shown) type(where, to);
  await edit("set-cards", { cards, rows }, done);
  for (const where of shown) if (typed(where).entry?.to === where.to) discard(where);
}

/** One value fills the selection. A block starts at its corner, and adds the cards that it needs. */
export function paste(text, cards, columns, { top, bottom, left, right }) {
  let rows = parseCells(text);
  if (rows.length === 1 && rows[0].length === 1) {
    return setCells(
      cards
        .slice(top, bottom + 1)
        .flatMap((card) => columns.slice(left, right + 1).map(({ key }) => [card, key, rows[0][0]])),
    );
  }
  const named = (heading) =>
    columns.find(({ key, label }) => [key, label].some((name) => folded(name) === folded(heading.trim())))?.key;
  // With headings, each column goes to its own field, and a heading that is new makes one.
  const hasHeadings = rows.length > 1 && rows[0].filter(named).length >= Math.max(2, rows[0].length / 2);
  const keys = hasHeadings
    ? rows[0].map((heading) => named(heading) ?? folded(heading.trim()).replace(/[^\p{L}\d]+/gu, "_"))
    : rows[0].map((_, index) => columns[left + index]?.key);
  rows = rows.slice(hasHeadings ? 1 : 0);
  const pairs = (row) => row.flatMap((value, index) => (keys[index] ? [[keys[index], value]] : []));
  const room = Math.max(0, cards.length - top);
  const cells = rows.slice(0, room).flatMap((row, index) => pairs(row).map((pair) => [cards[top + index], ...pair]));
  const added = rows
    .slice(room)
    .filter((row) => row.some(Boolean))
    .map((row) => Object.fromEntries(pairs(row)));
  const beyond = keys.filter((key) => key === undefined).length;
  const notes = [
    added.length && `${counted(added.length, "card")} added`,
    beyond && `${counted(beyond, "column")} had no field to go into`,
  ];
  return setCells(cells, added, [`Pasted ${counted(rows.length, "row")}`, ...notes].filter(Boolean).join("; "));
}
