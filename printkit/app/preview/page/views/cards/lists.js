// What the page offers for cards that come from a list: a new column, formatting, or a move to the deck file.

import { edit, inTurn, send } from "../../core/edits.js";
import { html } from "../../core/html.js";
import { openFile } from "../../core/route.js";
import { store } from "../../core/store.js";
import { Button, Dialog, Empty, Form, Labelled, openDialog } from "../../parts/controls.js";
import { Icon } from "../../parts/icons.js";

const KINDS = [
  ["any", "Anything"],
  ["integer", "A whole number"],
  ["number", "Any number"],
  ["text", "Text"],
  ["boolean", "Yes or no"],
  ["list", "A list"],
];

const FieldDialog = ({ close }) =>
  html`<${Dialog} title="Add a field" close=${close}>
    <${Form}
      verb="Add"
      close=${close}
      onSubmit=${(values) => inTurn(() => send("/edit", { action: "add-field", ...values }))}
    >
      <${Labelled} label="Name" about="Such as Cost, Attack or Rarity. It prints on each card that has a value for it."
        ><input name="name" required autocomplete="off"
      /><//>
      ${
        store.game.hasDeckFile &&
        html`<${Labelled} label="It holds"
          ><select name="kind">
            ${KINDS.map(([kind, words]) => html`<option value=${kind}>${words}</option>`)}
          </select><//
        >`
      }
    <//>
  <//>`;

export const addField = () => openDialog(FieldDialog);
export const makeDeckFile = () =>
  edit("start", { list: { open: true }, name: store.game.name }, "The game has a deck file now, deck.toml.");

export const NeedsDeckFile = ({ what }) =>
  html`<${Empty} icon="folder" title="This needs a deck file">
    <p>
      ${store.game.file} holds only cards. A deck file beside it keeps ${what}. Your list stays as it is, and is still
      read.
    </p>
    <${Button} look="primary" onClick=${makeDeckFile}>Make a deck file<//>
  <//>`;

export function offerMarkup({ source }) {
  const turnOn = async () => {
    if (source !== null || (await makeDeckFile()))
      await edit(
        "set-reading",
        { source: source ?? 0, options: { markup: true } },
        "The list's cells are read with formatting now.",
      );
  };
  return html`<small class="wide muted"
    >This list prints just as typed.
    <button type="button" class="link" onClick=${turnOn}>Turn on bold, icons and card names</button></small
  >`;
}

async function moveCards({ source }) {
  if (source === null && !(await makeDeckFile())) return;
  // A deck file that is made for pictures or a wiki page holds their cards already.
  if (store.game.sources.length)
    await edit("move-list", { source: source ?? 0 }, "The cards are in the deck file now. The list is no longer read.");
}

export function Locked({ card, about }) {
  const { game } = store;
  const canMove = !game.isInstalled && (card.source !== null || !game.hasDeckFile);
  const isLinked = card.source !== null && game.sources[card.source]?.isLink;
  return html`<div class="note">
    <${Icon} name="lock" />
    <div>
      <p>
        ${card.locked}
        ${game.isInstalled ? html`To edit a copy, run <code>printkit preview</code> in an empty folder.` : about && `Change it there, at ${about.place}.`}
      </p>
      <div class="row">
        ${canMove && html`<${Button} look="small primary" onClick=${() => moveCards(card)}>Move the cards into a file I can edit<//>`}
        ${isLinked && html`<${Button} look="small" onClick=${() => edit("refresh", {}, "The sheet was downloaded again.")}>Download the sheet again<//>`}
        ${game.files.includes(about?.path) && html`<${Button} look="small" onClick=${() => openFile(about.path, about.line)}>Open ${about.path}<//>`}
      </div>
    </div>
  </div>`;
}
