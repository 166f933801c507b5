// Buttons and completion for the marks of card text: bold, italics, cards, values and symbols.

import { ask } from "../core/api.js";
import { useAnswer } from "../core/hooks.js";
import { html, reveal, useState } from "../core/html.js";
import { store } from "../core/store.js";
import { folded, shortcut } from "../core/words.js";
import { Button } from "./controls.js";
import { Glyph, pickIcon } from "./pickers.js";

const MOST_OFFERED = 8;
const BEGUN = /(\[\[|\{icon:|\{)([^[\]{}|\n]{0,40})$/;

/** Types into a text area in a way that its own undo knows of. */
export function insert(area, text, start = area.selectionStart, end = area.selectionEnd) {
  area.focus();
  area.setSelectionRange(start, end);
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  area.setRangeText(text, start, end, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Puts a mark round the selection, or takes it off. */
export function wrap(area, mark) {
  const { value } = area;
  const chosen = value.slice(area.selectionStart, area.selectionEnd);
  const start = area.selectionStart + (chosen.trim() ? chosen.length - chosen.trimStart().length : 0);
  const end = start + chosen.trim().length;
  const stars = Math.min(value.slice(0, start).match(/\**$/)[0].length, value.slice(end).match(/^\**/)[0].length);
  const width = (mark === "*" ? stars % 2 : stars >= 2) ? -mark.length : mark.length;
  if (width < 0) insert(area, chosen.trim(), start + width, end - width);
  else insert(area, mark + chosen.trim() + mark, start, end);
  area.setSelectionRange(start + width, end + width);
}

function offers(opening, typed, card) {
  const { game, cards } = store;
  const fits = ({ label }) => folded(label).includes(folded(typed));
  const startsWell = ({ label }) => Number(folded(label).startsWith(folded(typed)));
  const best = (all) =>
    all
      .filter(fits)
      .sort((one, other) => startsWell(other) - startsWell(one))
      .slice(0, MOST_OFFERED);
  if (opening === "[[") {
    return best(cards.map((each) => ({ label: each.name, about: each.type, each }))).map(({ each, ...offer }) => {
      const isShared = cards.filter(({ name, piece }) => name === each.name && (each.piece || !piece)).length > 1;
      return isShared
        ? { ...offer, about: each.text.slice(0, 30) || each.id, text: `[[${each.id}]]` }
        : { ...offer, text: `[[${each.name}]]` };
    });
  }
  if (opening === "{icon:")
    return best(game.icons.map((label) => ({ label, about: "your icon", text: `{icon:${label}}` })));
  return best([
    ...game.symbols.map((label) => ({ label, about: "symbol", text: `{${label}}` })),
    ...Object.entries(game.values).map(([label, about]) => ({ label, about, text: `{${label}}` })),
    ...(card ? [{ name: "name" }, ...game.fields] : []).map(({ name }) => ({
      label: `card.${name}`,
      about: card.typed[name],
      text: `{card.${name}}`,
    })),
    ...(card ? [] : game.types).map(({ name }) => ({
      label: `count:type=${name}`,
      about: "how many",
      text: `{count:type=${name}}`,
    })),
    { label: "icon:", about: "any icon", text: "{icon:" },
  ]);
}

/** `area` is a reference to a text area. Call `look` after each input, and give `onKeyDown` each key. */
export function useCompletion(area, card) {
  const [begun, setBegun] = useState(/** @type {{ opening: string, typed: string, at: number } | null} */ (null));
  const [chosen, choose] = useState(0);
  const wantsIcons = begun?.opening === "{icon:";
  const { answer } = useAnswer(wantsIcons ? () => ask("/icons", { words: begun.typed }) : null, begun?.typed);
  const icons =
    (wantsIcons && answer?.icons.map(({ name, path }) => ({ label: name, path, text: `{icon:${name}}` }))) || [];
  const list = begun ? [...offers(begun.opening, begun.typed, card), ...icons].slice(0, MOST_OFFERED) : [];

  function look() {
    const { value, selectionStart } = area.current;
    const match = BEGUN.exec(value.slice(Math.max(0, selectionStart - 50), selectionStart));
    setBegun(match && { opening: match[1], typed: match[2], at: selectionStart - match[0].length });
    choose(0);
  }
  function accept({ text }) {
    const { value, selectionStart } = area.current;
    const rest = /^[^[\]{}\s]*(\]\]|\})/.exec(value.slice(selectionStart))?.[0] ?? "";
    insert(area.current, text, begun?.at, selectionStart + rest.length);
  }
  function onKeyDown(event) {
    const mark = (event.ctrlKey || event.metaKey) && { b: "**", i: "*" }[event.key];
    const step = { ArrowDown: 1, ArrowUp: list.length - 1 }[event.key];
    if (mark) wrap(area.current, mark);
    else if (!list.length) return;
    else if (step !== undefined) choose((chosen + step) % list.length);
    else if (event.key === "Enter" || event.key === "Tab") accept(list[chosen] ?? list[0]);
    else if (event.key === "Escape") setBegun(null);
    else return void (/^Arrow|Home|End/.test(event.key) && setBegun(null));
    event.preventDefault();
    event.stopPropagation();
  }
  const menu =
    list.length > 0 &&
    html`<ul
      class="offers"
      ref=${reveal}
      role="listbox"
      aria-label="Suggestions"
      onMouseDown=${(event) => event.preventDefault()}
    >
      ${list.map(
        (offer, index) =>
          html`<li key=${offer.text} role="option" aria-selected=${index === chosen} onClick=${() => accept(offer)}>
            ${offer.path && html`<${Glyph} path=${offer.path} />`}<span>${offer.label}</span
            ><small>${offer.about}</small>
          </li>`,
      )}
    </ul>`;
  return { look, onKeyDown, menu, at: begun?.at ?? 0, close: () => setBegun(null) };
}

/** The keyboard has its own way to each of these, so they are no stops for Tab. */
export function MarkButtons({ area, children }) {
  const button = (icon, label, keys, onClick) =>
    html`<${Button} icon=${icon} label=${label} keys=${keys} look="quiet small" tabindex="-1" onClick=${onClick} />`;
  return html`<div
    class="marks"
    role="toolbar"
    aria-label="Formatting"
    onMouseDown=${(event) => event.target.closest("button") && event.preventDefault()}
  >
    ${button("bold", "Bold", shortcut("B"), () => wrap(area.current, "**"))}
    ${button("italic", "Italic", shortcut("I"), () => wrap(area.current, "*"))}
    ${button("link", "Name a card", "[[", () => insert(area.current, "[["))}
    ${button("value", "Insert a value or symbol", "{", () => insert(area.current, "{"))}
    ${button("icon", "Insert an icon", "{icon:", () => pickIcon((name) => insert(area.current, `{icon:${name}}`)))}
    ${children}
  </div>`;
}
