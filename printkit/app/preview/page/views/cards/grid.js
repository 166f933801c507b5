// The cards as they print. Only the rows in view exist, however many cards there are.

import { addCard, deleteCards, duplicateCards, editWithFiles, moveCards } from "../../core/card-actions.js";
import { edit } from "../../core/edits.js";
import { shownCards } from "../../core/filter.js";
import { useViewport } from "../../core/hooks.js";
import { classes, html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../../core/html.js";
import { go, openCard } from "../../core/route.js";
import { findingsByCard, store, update } from "../../core/store.js";
import { counted } from "../../core/words.js";
import { Button } from "../../parts/controls.js";
import { useDrop } from "../../parts/drop.js";
import { Face, fitted } from "../../parts/face.js";
import { Icon } from "../../parts/icons.js";
import { NoMatch, SelectionBar, Toolbar } from "./toolbar.js";

const [GAP, CAPTION, USUAL_WIDTH] = [20, 30, 190];
const CARDS = "application/x-printkit-cards";

function layOut(cards, width) {
  const wanted = Number(store.route.zoom) || (store.isNarrow ? 140 : USUAL_WIDTH);
  const usual = cards.some(({ piece }) => !piece) ? cards.filter(({ piece }) => !piece) : cards;
  const shape = usual.map((card) => card.shape).sort()[usual.length >> 1] ?? 1;
  const columns = Math.max(1, Math.round((width - GAP) / (wanted * Math.max(1, shape) + GAP)));
  const across = Math.floor((width - GAP) / columns) - GAP;
  return { columns, across, down: Math.round(across / shape), step: Math.round(across / shape) + CAPTION + GAP / 2 };
}

function Tile({ card, index, layout, isCursor, onPick }) {
  const { route, selected } = store;
  const [edge, setEdge] = useState("");
  const drop = useDrop((files) => editWithFiles("add-pictures", files, { key: card.key }));
  const findings = findingsByCard().get(card.key) ?? [];
  const worst = findings.some(({ severity }) => severity === "error") ? "error" : "warning";
  const { columns, across, down, step } = layout;
  const style = {
    left: `${GAP + (index % columns) * (across + GAP)}px`,
    top: `${GAP + Math.floor(index / columns) * step}px`,
    width: `${across}px`,
  };
  const dragging = {
    onDragStart: ({ dataTransfer }) =>
      dataTransfer.setData(CARDS, JSON.stringify(selected.includes(card.key) ? selected : [card.key])),
    onDragOver(event) {
      if (!event.dataTransfer.types.includes(CARDS)) return drop.handlers.onDragOver(event);
      event.preventDefault();
      setEdge(event.clientX - event.currentTarget.getBoundingClientRect().left < across / 2 ? "before" : "after");
    },
    onDragLeave: () => [setEdge(""), drop.handlers.onDragLeave()],
    onDrop(event) {
      if (!event.dataTransfer.types.includes(CARDS)) return drop.handlers.onDrop(event);
      setEdge("");
      edit("move-cards", {
        keys: JSON.parse(event.dataTransfer.getData(CARDS)),
        to: card.key,
        isAfter: edge === "after",
      });
    },
  };
  return html`<div
    role="option"
    class=${classes("tile", edge, drop.isOver && "over", !card.count && "unprinted")}
    style=${style}
    tabindex=${isCursor ? 0 : -1}
    data-key=${card.key}
    data-id=${card.id}
    aria-label=${card.name}
    aria-description=${card.text}
    aria-selected=${selected.includes(card.key) || route.card === card.key}
    draggable=${!card.locked}
    onClick=${(event) => onPick(index, event)}
    ...${dragging}
  >
    <span class="holder" style=${{ height: `${down}px` }}>
      <${Face}
        card=${card}
        side=${{ back: route.back, guides: route.guides }}
        width=${fitted(card.shape, across, down)}
      />
    </span>
    <span class="caption">
      <span>${card.name}</span>${card.count !== 1 && html`<small>×${card.count}</small>`}
      ${findings.length > 0 && html`<b class=${`badge ${worst}`} title=${counted(findings.length, "finding")}>${findings.length}</b>`}
    </span>
  </div>`;
}

async function addAndOpen(isPiece = false) {
  const key = await addCard(store.route.card ?? store.selected.at(-1), isPiece);
  if (!key) return;
  update({ selected: [key] });
  openCard(key);
}

export function CardsView() {
  const { route, selected } = store;
  const cards = shownCards();
  const port = useViewport();
  const layout = useMemo(() => layOut(cards, port.width), [cards, port.width, route.zoom]);
  const keys = useRef({ cursor: route.card, anchor: route.card, index: 0, wantsFocus: false }).current;
  const drop = useDrop((files) =>
    editWithFiles("add-pictures", files, {}, "Added to the art folder. A card finds the picture that has its name."),
  );
  keys.cursor = route.card ?? (selected.length === 1 ? selected[0] : keys.cursor);
  const found = cards.findIndex(({ key }) => key === keys.cursor);
  const cursor = found < 0 ? Math.min(keys.index, cards.length - 1) : found;
  keys.index = Math.max(cursor, 0);

  const tileAtCursor = () => port.ref.current.querySelector('.tile[tabindex="0"]');
  useLayoutEffect(() => {
    if (found >= 0) tileAtCursor()?.scrollIntoView({ block: "nearest" });
  }, [keys.cursor, layout.columns]);
  useLayoutEffect(() => {
    // A tile that is moved or deleted loses the focus, and so does a card that is closed.
    if (!keys.wantsFocus || route.card || store.dialog) return;
    if (document.activeElement === document.body || port.ref.current.contains(document.activeElement))
      tileAtCursor()?.focus({ preventScroll: true });
  });
  useEffect(() => {
    const onKey = (event) => {
      const isAside = store.dialog || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select");
      if (event.key !== "n" || isAside) return;
      event.preventDefault();
      addAndOpen();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  function pick(index, { shiftKey, ctrlKey, metaKey }, opens = true) {
    const { key } = cards[index];
    const anchor = Math.max(
      0,
      cards.findIndex((card) => card.key === keys.anchor),
    );
    let chosen = [key];
    if (shiftKey) chosen = cards.slice(Math.min(anchor, index), Math.max(anchor, index) + 1).map((card) => card.key);
    else if (ctrlKey || metaKey)
      chosen = selected.includes(key) ? selected.filter((each) => each !== key) : [...selected, key];
    Object.assign(keys, { cursor: key, anchor: shiftKey ? keys.anchor : key, wantsFocus: true });
    update({ selected: chosen });
    if (chosen.length === 1 && (opens || route.card) && !(ctrlKey || metaKey)) openCard(key);
    else if (route.card) go({ card: null });
  }

  function onKeyDown(event) {
    if (cursor < 0) return;
    const page = layout.columns * Math.max(1, Math.floor(port.height / layout.step));
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -layout.columns,
      ArrowDown: layout.columns,
      PageUp: -page,
      PageDown: page,
      Home: -cards.length,
      End: cards.length,
    };
    const chosen = selected.length ? selected : [cards[cursor].key];
    const hasControl = event.ctrlKey || event.metaKey;
    Object.assign(keys, { wantsFocus: true, anchor: keys.anchor ?? cards[cursor].key });
    if (event.key in steps && event.altKey) moveCards(chosen, steps[event.key]);
    else if (event.key in steps)
      pick(
        Math.max(0, Math.min(cards.length - 1, cursor + steps[event.key])),
        { shiftKey: event.shiftKey, ctrlKey: false, metaKey: false },
        false,
      );
    else if (event.key === "Enter" || event.key === " ") pick(cursor, event);
    else if (event.key === "Delete" || event.key === "Backspace") deleteCards(chosen);
    else if (event.key === "Escape") update({ selected: [] });
    else if (hasControl && event.key === "d") duplicateCards(chosen);
    else if (hasControl && event.key === "a") update({ selected: cards.map(({ key }) => key) });
    else return;
    event.preventDefault();
  }

  function onFocusOut({ relatedTarget }) {
    if (relatedTarget && !relatedTarget.closest(".grid, .inspector")) keys.wantsFocus = false;
  }

  const first = Math.max(0, Math.floor(port.top / layout.step) - 1) * layout.columns;
  const last = Math.min(cards.length, Math.ceil((port.top + port.height) / layout.step + 1) * layout.columns);
  const indexes = Array.from({ length: port.width ? Math.max(0, last - first) : 0 }, (_, offset) => first + offset);
  if (port.width && cursor >= 0 && !indexes.includes(cursor)) indexes[cursor < first ? "unshift" : "push"](cursor);
  return html`<${Toolbar}>
      <input
        type="range"
        class="roomy-only"
        aria-label="Size of the cards"
        min="110"
        max="420"
        step="10"
        value=${route.zoom ?? USUAL_WIDTH}
        onInput=${(event) => go({ zoom: event.target.value })}
      />
      <${Button}
        icon="flip"
        look="quiet"
        label="Show the backs"
        aria-pressed=${Boolean(route.back)}
        onClick=${() => go({ back: !route.back })}
      />
      <${Button}
        icon="guides"
        look="quiet"
        label="Show the cut and safe lines"
        aria-pressed=${Boolean(route.guides)}
        onClick=${() => go({ guides: !route.guides })}
      />
      ${store.game.hasDeckFile && html`<${Button} icon="plus" look="quiet roomy-only" label="Add a token or another piece" onClick=${() => addAndOpen(true)}>Piece<//>`}
      <${Button} icon="plus" label="Add a card" keys="N" onClick=${() => addAndOpen()}>Card<//>
    <//>
    <div class=${classes("scroll canvas", drop.isOver && "over")} ref=${port.ref} ...${drop.handlers}>
      ${!cards.length && html`<${NoMatch} />`}
      <div
        class="grid"
        role="listbox"
        aria-label="Cards"
        aria-multiselectable="true"
        onKeyDown=${onKeyDown}
        onFocusOut=${onFocusOut}
        style=${{ height: `${cards.length && Math.ceil(cards.length / layout.columns) * layout.step + 2 * GAP}px` }}
      >
        ${indexes.map((index) => html`<${Tile} key=${cards[index].key} card=${cards[index]} index=${index} layout=${layout} isCursor=${index === cursor} onPick=${pick} />`)}
      </div>
    </div>
    ${
      selected.length > 1 &&
      html`<${SelectionBar} keys=${selected}>
        <button
          type="button"
          class="button quiet small bare"
          aria-label="Select none"
          onClick=${() => update({ selected: [] })}
        >
          <${Icon} name="close" />
        </button>
      <//>`
    }`;
}
