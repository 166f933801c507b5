// The open card: its picture, its values, its findings and the cards that it is linked with.

import { ask, post } from "../../core/api.js";
import { deleteCards, duplicateCards, editWithFiles } from "../../core/card-actions.js";
import { edit } from "../../core/edits.js";
import { piles, shownCards } from "../../core/filter.js";
import { useAnswer } from "../../core/hooks.js";
import { html, useLayoutEffect, useRef } from "../../core/html.js";
import { openCard, openFile } from "../../core/route.js";
import { findingsByCard, store, update } from "../../core/store.js";
import { cardDraft, discard, save, typed } from "../../core/unsaved.js";
import { labelOf, shortcut } from "../../core/words.js";
import { Button, Empty } from "../../parts/controls.js";
import { useFace } from "../../parts/face.js";
import { Field } from "../../parts/field.js";
import { Findings } from "../../parts/findings.js";
import { addField, Locked, offerMarkup } from "./lists.js";
import { Stage } from "./stage.js";

const MAIN_KEYS = ["name", "type", "count", "text", "flavor", "image", "fields"];
const entriesOf = (key) => [...store.unsaved.values()].filter((entry) => entry.kind === "card" && entry.key === key);

function Fields({ card, about }) {
  const { game, catalogue } = store;
  const field = (key, label, more = {}) =>
    html`<${Field}
      key=${`${card.key} ${key}`}
      where=${{ kind: "card", key: card.key, field: key }}
      label=${label}
      placeholder=${card.inherited[key]}
      disabled=${Boolean(card.locked)}
      about=${card.locked && about?.cells[key]}
      ...${more}
    />`;
  const own = ({ key, label, kind, choices }) => {
    const value = card.typed[key] ?? "";
    if (kind === "boolean") return field(key, label, { widget: "boolean" });
    const isLong = value.length > 28 || value.includes("\n");
    return field(key, label, isLong ? { widget: "long", card, hasMarks: card.markup } : { choices });
  };
  const isUsual = ({ key, types }) => key in card.typed || (types.length ? types.includes(card.type) : !card.piece);
  const settings = catalogue.card.flatMap((key) =>
    key.name === "printkit" ? key.keys.map((inner) => ({ ...inner, name: `printkit.${inner.name}` })) : [key],
  );
  const isInDeckFile = game.hasDeckFile && card.source === null;
  const others = settings.filter(
    ({ name, widget }) =>
      !MAIN_KEYS.includes(name) && widget !== "tables" && (isInDeckFile || !/^printkit\.(?!focus)/.test(name)),
  );
  const text = typed({ kind: "card", key: card.key, field: "text" });
  const choicesOf = { pile: piles(), template: catalogue.looks.map(({ name }) => name) };
  return html`<div class="fields">
      ${field("name", "Name", { isWide: true })}
      ${field("type", "Type", { choices: game.types.map(({ name }) => name) })}
      ${field("count", "Copies", { inputmode: "numeric" })}
      ${field("text", "Text", { widget: "long", card, hasMarks: card.markup, rows: 3 })}
      ${card.inherited.text && !card.locked && !text.entry && html`<small class="wide">This text comes from its type. <button type="button" class="link" onClick=${() => text.type(card.inherited.text)}>Change it on this card</button></small>`}
      ${!card.markup && !card.locked && offerMarkup(card)} ${game.fields.filter(isUsual).map(own)}
      ${field("flavor", "Flavour", { widget: "long", card, hasMarks: card.markup, rows: 1 })}
      ${field("image", "Picture", { widget: "picture", isWide: true, placeholder: about?.art?.source ?? "Drop a picture on the card", onFiles: (files) => editWithFiles("add-pictures", files, { key: card.key }) })}
    </div>
    <details>
      <summary>More fields and settings</summary>
      <div class="fields">
        ${game.fields.filter((each) => !isUsual(each)).map(own)}
        ${others.map(({ name, widget, choices, about }) => field(name, labelOf(name), { widget, choices: choicesOf[name] ?? choices, title: about }))}
      </div>
      <${Button} icon="plus" look="small" onClick=${addField}>Add a field<//>
    </details>`;
}

function Links({ title, cards }) {
  if (!cards.length) return null;
  return html`<p class="place">
    <span class="label">${title}</span>
    ${cards.slice(0, 30).map(({ key, name }) => html`<button type="button" class="chip" onClick=${() => openCard(key)}>${name}</button>`)}
  </p>`;
}

function Open({ card }) {
  const { route, cards, game } = store;
  const draft = cardDraft(card);
  const { face, tried } = useFace(card.key, { back: route.back, guides: route.guides }, draft);
  const details = useAnswer(
    () => ask("/card", { key: card.key }).then((answer) => ({ ...answer, key: card.key })),
    [card.key, store.changes],
  ).answer;
  const about = details?.key === card.key ? details : null;
  const checked = useAnswer(draft && (() => post("/check", { ...draft, show: card.key })), [draft, store.changes], 300);
  const refused = entriesOf(card.key).flatMap((entry) => typed(entry).refusal?.errors ?? []);
  const found = (draft && (checked.answer?.findings ?? tried.refusal?.errors)) || findingsByCard().get(card.key) || [];
  const findings = found.filter(
    ({ message, severity, fix }) =>
      severity !== "notice" && (fix || !refused.some((error) => error.message === message)),
  );

  /** The words may not be saved yet, so they are then changed in their input. */
  function fix({ fix }) {
    const inputs = entriesOf(card.key)
      .map(typed)
      .filter(({ value }) => value.includes(fix.old));
    if (!inputs.length)
      return Promise.all(entriesOf(card.key).map((entry) => save(entry))).then(() => edit("fix", fix));
    const whole = new RegExp(`(?<![\\p{L}\\d])${fix.old.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\d])`, "u");
    return inputs[0].set(inputs[0].value.replace(whole.test(inputs[0].value) ? whole : fix.old, () => fix.new));
  }
  const canOpen = about && game.files.includes(about.path);
  return html`<${Stage} card=${card} face=${face} art=${about?.art} />
    <div class="scroll">
      ${card.locked && html`<${Locked} card=${card} about=${about} />`}
      <${Fields} card=${card} about=${about} />
      <${Links} title="Names" cards=${cards.filter(({ id }) => card.names.includes(id))} />
      <${Links} title="Named by" cards=${cards.filter(({ names }) => names.includes(card.id))} />
      <p class="place">
        ${canOpen ? html`<button type="button" class="link" onClick=${() => openFile(about.path, about.line)}>${about.place}</button>` : about?.place}
      </p>
    </div>
    ${findings.length > 0 && html`<div class="below" aria-live="polite"><${Findings} findings=${findings} isBrief onFix=${fix} /></div>`}`;
}

function Gone({ cardKey }) {
  const entries = entriesOf(cardKey);
  return html`<div class="scroll">
    <${Empty} icon="cards" title="This card is no longer in the deck">
      ${entries.length > 0 && html`<p>What you typed on it is kept here. It returns if the card does.</p>`}
      ${entries.map(
        (entry) =>
          html`<div class="waiting">
            <div class="row">
              <b>${labelOf(entry.field)}</b><span class="spacer" /><${Button}
                look="small"
                onClick=${() => discard(entry)}
                >Discard<//
              >
            </div>
            <pre>${entry.to}</pre>
          </div>`,
      )}
    <//>
  </div>`;
}

export function Inspector({ cardKey, close }) {
  const card = store.byKey.get(cardKey);
  const ref = useRef(/** @type {any} */ (null));
  const cards = shownCards();
  const index = cards.findIndex(({ key }) => key === cardKey);

  useLayoutEffect(() => {
    const before = /** @type {any} */ (document.activeElement);
    return () =>
      void setTimeout(() => document.activeElement === document.body && before.isConnected && before.focus());
  }, []);
  useLayoutEffect(() => {
    const name = card?.name.startsWith("Untitled ") && ref.current.querySelector("input");
    if (name) name.select();
    (name || ref.current).focus({ preventScroll: true });
    // However the card is left, what was typed on it is saved.
    return () =>
      entriesOf(cardKey).forEach((entry) => void (store.byKey.has(cardKey) && !typed(entry).refusal && save(entry)));
  }, [cardKey]);

  function turn(by) {
    const next = cards[index + by];
    if (!next) return;
    update({ selected: [next.key] });
    openCard(next.key);
  }
  function onKeyDown(event) {
    const stops = [...ref.current.querySelectorAll("button, input, textarea, select, summary")].filter(
      (each) => each.tabIndex >= 0 && !each.disabled && each.checkVisibility(),
    );
    const [from, to] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    const isOnPanel = event.target === ref.current;
    if (event.key === "Escape") close();
    else if (event.key === "Tab" && (event.target === from || (isOnPanel && event.shiftKey))) to.focus();
    else if (event.key === "PageUp" || (isOnPanel && event.key === "ArrowLeft")) turn(-1);
    else if (event.key === "PageDown" || (isOnPanel && event.key === "ArrowRight")) turn(1);
    else if (card && event.key === "d" && (event.ctrlKey || event.metaKey)) duplicateCards([cardKey]);
    else if (card && isOnPanel && event.key === "Delete") deleteCards([cardKey]);
    else return;
    event.preventDefault();
  }
  return html`<aside
    class="inspector"
    role="dialog"
    aria-label=${card?.name ?? "Card"}
    aria-modal=${store.isNarrow}
    tabindex="-1"
    ref=${ref}
    onKeyDown=${onKeyDown}
  >
    <div class="bar">
      <${Button}
        icon="left"
        look="quiet"
        label="The card before"
        keys="Page Up"
        disabled=${index < 1}
        onClick=${() => turn(-1)}
      />
      <${Button}
        icon="right"
        look="quiet"
        label="The next card"
        keys="Page Down"
        disabled=${!cards[index + 1]}
        onClick=${() => turn(1)}
      />
      <h2>${card?.name}</h2>
      <span class="spacer" />
      <${Button}
        icon="copy"
        look="quiet"
        label="Duplicate"
        keys=${shortcut("D")}
        disabled=${!card || card.locked}
        onClick=${() => duplicateCards([cardKey])}
      />
      <${Button}
        icon="trash"
        look="quiet"
        label="Delete"
        disabled=${!card || card.locked}
        onClick=${() => deleteCards([cardKey])}
      />
      <${Button} icon="close" look="quiet" label="Close the card" keys="Esc" onClick=${close} />
    </div>
    ${card ? html`<${Open} card=${card} />` : html`<${Gone} cardKey=${cardKey} />`}
  </aside>`;
}
