// All the cards as a spreadsheet. Below the last is an empty row, in which typing or a paste adds cards.

import { addCard, deleteCards, duplicateCards, moveCards } from "../../core/card-actions.js";
import { toast, toastRefusal } from "../../core/edits.js";
import { colorOf, shownCards } from "../../core/filter.js";
import { useViewport } from "../../core/hooks.js";
import { classes, html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../../core/html.js";
import { openCard } from "../../core/route.js";
import { findingsByCard, store } from "../../core/store.js";
import { cardDraft, typed } from "../../core/unsaved.js";
import { writeCells } from "../../core/words.js";
import { useCompletion } from "../../parts/completion.js";
import { Button } from "../../parts/controls.js";
import { Face, fitted } from "../../parts/face.js";
import { Trouble } from "../../parts/field.js";
import { Findings } from "../../parts/findings.js";
import { Icon } from "../../parts/icons.js";
import { columnsOf, paste, setCells } from "./cells.js";
import { addField, Locked } from "./lists.js";
import { SelectionBar, Toolbar } from "./toolbar.js";

const [ROW, NUMBERS] = [34, 52];
const inputOf = (card, field) => typed({ kind: "card", key: card.key, field });

function CellEditor({ card, field, leave }) {
  const area = useRef(/** @type {any} */ (null));
  const completion = useCompletion(area, card);
  const input = inputOf(card, field);
  useLayoutEffect(() => {
    area.current.focus({ preventScroll: true });
    area.current.setSelectionRange(input.value.length, input.value.length);
  }, []);
  useLayoutEffect(() => {
    area.current.style.height = "0";
    area.current.style.height = `${Math.max(ROW, area.current.scrollHeight)}px`;
  }, [input.value]);

  async function commit(...step) {
    leave(...step);
    if (await input.save()) return;
    const { refusal } = inputOf(card, field);
    if (refusal) toastRefusal(refusal, () => input.save({ force: true }));
  }
  function onKeyDown(event) {
    if (event.key === "s" && (event.ctrlKey || event.metaKey)) return;
    event.stopPropagation();
    if (card.markup) completion.onKeyDown(event);
    if (event.defaultPrevented || event.isComposing) return;
    if (event.key === "Escape") [input.discard(), leave(0, 0)];
    else if (event.key === "Enter" && !event.shiftKey) commit(1, 0);
    else if (event.key === "Tab") commit(0, event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  }
  return html`<div class="editing" onPointerDown=${(event) => event.stopPropagation()}>
    <textarea
      ref=${area}
      aria-label=${`${field} of ${card.name}`}
      value=${input.value}
      onKeyDown=${onKeyDown}
      onInput=${(event) => [input.type(event.target.value), card.markup && completion.look()]}
      onBlur=${(event) => document.activeElement !== event.target && commit()}
    />${completion.menu}
  </div>`;
}

function Side({ card, field }) {
  return html`<aside class="side canvas">
    <${Face}
      card=${card}
      draft=${cardDraft(card)}
      width=${fitted(card.shape, 232, 340)}
      alt=${`${card.name}, as it prints`}
    />
    <${Button} look="small" onClick=${() => openCard(card.key)}>Open the card<//>
    <${Trouble} input=${inputOf(card, field)} />
    ${card.locked && html`<${Locked} card=${card} />`}
    <${Findings} findings=${findingsByCard().get(card.key)} isBrief />
  </aside>`;
}

export function TableView() {
  const cards = shownCards();
  const columns = useMemo(columnsOf, [store.game.fields.map(({ key }) => key).join()]);
  const port = useViewport();
  const early = useRef(/** @type {string | null} */ (null));
  const [at, setAt] = useState({ row: 0, column: 0, fromRow: 0, fromColumn: 0, editing: "" });
  // The cell that is being edited follows its card, whatever happens to the rows above it.
  const edited = at.editing ? cards.findIndex(({ key }) => key === at.editing) : -1;
  const [row, column] = [edited < 0 ? Math.min(at.row, cards.length) : edited, Math.min(at.column, columns.length - 1)];
  const fromRow = edited < 0 ? Math.min(at.fromRow, cards.length) : edited;
  const range = {
    top: Math.min(row, fromRow),
    bottom: Math.max(row, fromRow),
    left: Math.min(column, at.fromColumn),
    right: Math.max(column, at.fromColumn),
  };
  const [card, chosen] = [cards[row], cards.slice(range.top, range.bottom + 1)];
  const keys = chosen.map(({ key }) => key);

  function moveTo(toRow, toColumn, extend = false) {
    const next = {
      row: Math.max(0, Math.min(cards.length, toRow)),
      column: Math.max(0, Math.min(columns.length - 1, toColumn)),
    };
    setAt((old) => ({ ...(extend ? old : { fromRow: next.row, fromColumn: next.column }), ...next, editing: "" }));
  }
  async function begin(text, isNew = !card) {
    if (!isNew && card.locked) return toast({ text: card.locked, action: ["Show where", () => openCard(card.key)] });
    // The keys that are pressed while a card is being added belong in its cell.
    const isAdding = early.current !== null;
    early.current = (early.current ?? "") + (text ?? "");
    if (isAdding) return;
    const key = isNew ? await addCard() : card.key;
    const soFar = early.current;
    early.current = null;
    if (!key) return;
    const toColumn = isNew && text === undefined ? 0 : column;
    if (soFar) inputOf({ key }, columns[toColumn].key).type(soFar);
    const toRow = shownCards().findIndex((each) => each.key === key);
    setAt({ row: toRow, fromRow: toRow, column: toColumn, fromColumn: toColumn, editing: key });
    if (isNew && !soFar) setTimeout(() => port.ref.current.querySelector("textarea")?.select());
  }
  function leave(down, across) {
    if (down === undefined) return setAt((old) => (old.editing === at.editing ? { ...old, editing: "" } : old));
    port.ref.current.focus();
    moveTo(row + down, column + across);
  }

  function onKeyDown(event) {
    if (event.target !== port.ref.current) return;
    const hasControl = event.ctrlKey || event.metaKey;
    const [far, page] = [hasControl ? 1e6 : 1, Math.floor(port.height / ROW) - 2];
    const step = {
      ArrowUp: [-far, 0],
      ArrowDown: [far, 0],
      ArrowLeft: [0, -far],
      ArrowRight: [0, far],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [0, -1e6],
      End: [0, 1e6],
    }[event.key];
    const cells = () =>
      chosen.flatMap((each) => columns.slice(range.left, range.right + 1).map(({ key }) => [each, key, ""]));
    if (step && event.altKey && card)
      moveCards(keys, step[0]).then(
        (answer) => answer?.label && setAt({ ...at, row: row + step[0], fromRow: fromRow + step[0] }),
      );
    else if (step) moveTo(row + step[0], column + step[1], event.shiftKey);
    else if (event.key === "Enter" || event.key === "F2") begin();
    else if (event.key === "Delete" || event.key === "Backspace")
      hasControl ? card && deleteCards(keys) : setCells(cells());
    else if (hasControl && event.key === "a")
      setAt({ row: cards.length - 1, column: columns.length - 1, fromRow: 0, fromColumn: 0, editing: "" });
    else if (hasControl && event.key === "d" && card) duplicateCards(keys);
    else if (event.key.length === 1 && (!hasControl || event.altKey)) begin(event.key);
    else return;
    event.preventDefault();
  }
  useEffect(() => {
    const onClipboard = (event) => {
      if (document.activeElement !== port.ref.current) return;
      event.preventDefault();
      if (event.type === "paste") return paste(event.clipboardData.getData("text/plain"), cards, columns, range);
      const rows = chosen.map((each) =>
        columns.slice(range.left, range.right + 1).map(({ key }) => each.typed[key] ?? ""),
      );
      event.clipboardData.setData("text/plain", writeCells(rows));
    };
    const listening = new AbortController();
    for (const name of ["copy", "paste"]) document.addEventListener(name, onClipboard, listening);
    return () => listening.abort();
  });
  useLayoutEffect(
    () => port.ref.current.querySelector(".active")?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    [row, column],
  );

  useEffect(() => void (store.route.card || port.ref.current.focus()), []);

  const cell = (each, index, { key, width }, across) => {
    const input = each && inputOf(each, key);
    const [isActive, isChosen] = [
      index === row && across === column,
      index >= range.top && index <= range.bottom && across >= range.left && across <= range.right,
    ];
    const isTroubled = input?.entry && (input.refusal || input.isInConflict);
    return html`<div
      role="gridcell"
      id=${isActive ? "active-cell" : undefined}
      aria-selected=${isChosen}
      style=${{ width: `${width}px` }}
      data-field=${key}
      class=${classes("cell", isActive && "active", !input?.value && "muted", isTroubled && "troubled")}
      onPointerDown=${(event) => moveTo(index, across, event.shiftKey)}
      onPointerEnter=${(event) => event.buttons === 1 && !at.editing && moveTo(index, across, true)}
      onDblClick=${() => at.editing || begin()}
    >
      ${key === "type" && each?.type && html`<i class="dot" style=${{ background: colorOf(each.type) }} />`}
      <span
        >${each ? (input.value || (each.inherited[key] ?? "")).replaceAll("\n", " ↵ ") : across === 0 && "Add, or paste rows here"}</span
      >
      ${isActive && edited >= 0 && html`<${CellEditor} card=${each} field=${key} leave=${leave} />`}
    </div>`;
  };
  const first = Math.max(0, Math.floor(port.top / ROW) - 4);
  const indexes = Array.from(
    { length: Math.max(0, Math.min(cards.length + 1, first + Math.ceil(port.height / ROW) + 8) - first) },
    (_, offset) => first + offset,
  );
  if (!indexes.includes(row)) indexes[row < first ? "unshift" : "push"](row);
  const selectRow = (index, event) =>
    setAt({
      row: index,
      fromRow: event.shiftKey ? fromRow : index,
      column: 0,
      fromColumn: columns.length - 1,
      editing: "",
    });
  const width = `${columns.reduce((sum, each) => sum + each.width, NUMBERS)}px`;
  return html`<${Toolbar}>
      <${Button} icon="plus" label="Add a field" onClick=${addField}>Field<//>
      <${Button} icon="plus" label="Add a card" onClick=${() => begin(undefined, true)}>Card<//>
    <//>
    <div class="split">
      <div
        class="scroll table"
        ref=${port.ref}
        role="grid"
        aria-label="Cards"
        aria-rowcount=${cards.length + 2}
        aria-activedescendant="active-cell"
        tabindex="0"
        onKeyDown=${onKeyDown}
      >
        <div role="row" class="head" style=${{ width }}>
          <div class="number" />
          ${columns.map((each) => html`<div role="columnheader" class="cell" style=${{ width: `${each.width}px` }}>${each.label}</div>`)}
        </div>
        <div role="rowgroup" class="rows" style=${{ width, height: `${(cards.length + 4) * ROW}px` }}>
          ${indexes.map(
            (index) =>
              html`<div
                role="row"
                key=${cards[index]?.key ?? "new"}
                aria-rowindex=${index + 2}
                class=${classes(index === row && "current")}
                style=${{ top: `${index * ROW}px` }}
              >
                <div
                  role="rowheader"
                  class=${classes("number", findingsByCard().has(cards[index]?.key) && "flagged")}
                  onPointerDown=${(event) => selectRow(index, event)}
                >
                  ${!cards[index] ? html`<${Icon} name="plus" />` : cards[index].locked ? html`<${Icon} name="lock" />` : index + 1}
                </div>
                ${columns.map((each, across) => cell(cards[index], index, each, across))}
              </div>`,
          )}
        </div>
      </div>
      ${!store.route.card && !store.isNarrow && (card ? html`<${Side} card=${card} field=${columns[column].key} />` : html`<aside class="side canvas" />`)}
    </div>
    ${keys.length > 0 && range.right - range.left === columns.length - 1 && html`<${SelectionBar} keys=${keys} />`}`;
}
