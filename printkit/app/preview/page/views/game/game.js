// All of the deck file that is not a card.

import { edit } from "../../core/edits.js";
import { html } from "../../core/html.js";
import { go } from "../../core/route.js";
import { store } from "../../core/store.js";
import { labelOf } from "../../core/words.js";
import { Button, Select } from "../../parts/controls.js";
import { SourceEditor } from "../../parts/source.js";
import { NeedsDeckFile } from "../cards/lists.js";
import { Columns, useColumns } from "./columns.js";
import { Entries, TableForm } from "./forms.js";

const ELSEWHERE = ["format", "card", "piece", "combination", "look"];
// In the order in which they are listed: each section's title, and what one of its entries is called.
const KNOWN = {
  deck: ["About the game"],
  types: ["Types", "type"],
  fields: ["Fields", "field"],
  values: ["Values", "value"],
  terms: ["Terms", "term"],
  keywords: ["Keywords", "keyword"],
  symbols: ["Symbols", "symbol"],
  icons: ["Your own icons", "name for an icon"],
  fonts: ["Fonts"],
  print: ["Printing"],
  box: ["Tuck box"],
  source: ["Card lists", "card list"],
  require: ["Requirements", "requirement"],
  waive: ["Ignored findings", "finding to ignore"],
};
const titleOf = (name) => KNOWN[name]?.[0] ?? labelOf(name);

function List({ index }) {
  const read = useColumns({ source: index }, null);
  return html`<${Columns} read=${read} onChange=${(options) => edit("set-reading", { source: index, options })} />
    <div class="row">
      ${store.game.sources[index]?.isLink && html`<${Button} onClick=${() => edit("refresh", {}, "The sheet was downloaded again.")}>Download the sheet again<//>`}
      <${Button}
        onClick=${() => edit("move-list", { source: index }, "The cards are in the deck file now. The list is no longer read.")}
        >Move its cards into the deck file<//
      >
    </div>`;
}

function Section({ section }) {
  const hasEntries = section.widget === "tables" || !section.keys.length;
  const inside = section.name === "source" ? (index) => html`<${List} index=${index} />` : undefined;
  return html`<div class="scroll canvas">
    <div class="column">
      <h2>${titleOf(section.name)}</h2>
      ${section.name !== "deck" && html`<p class="lead">${section.about}</p>`}
      ${
        hasEntries
          ? html`<${Entries} section=${section} noun=${KNOWN[section.name]?.[1] ?? section.name} inside=${inside} />`
          : html`<div class="panel"><${TableForm} form=${section} path=${[section.name]} /></div>`
      }
    </div>
  </div>`;
}

function Files() {
  const { files } = store.game;
  const file = files.includes(store.route.file) ? store.route.file : files[0];
  if (!file) return html`<p class="padded muted">This game has no text file that can be changed here.</p>`;
  return html`<${SourceEditor} key=${file} file=${file}
    ><${Select} label="File" value=${file} choices=${files} onPick=${(name) => go({ file: name })}
  /><//>`;
}

export function GameView() {
  const { game, catalogue, route } = store;
  const order = [...Object.keys(KNOWN), ...catalogue.sections.map(({ name }) => name)];
  const sections = catalogue.sections
    .filter(({ name, widget }) => !ELSEWHERE.includes(name) && widget.startsWith("table"))
    .sort((one, other) => order.indexOf(one.name) - order.indexOf(other.name));
  const section =
    route.section === "files" ? null : (sections.find(({ name }) => name === route.section) ?? sections[0]);
  const countOf = ({ name, keys }) =>
    keys?.length ? 0 : (game[name]?.length ?? Object.keys(game.settings[name] ?? {}).length);
  const link = (name, title, count) =>
    html`<button
      type="button"
      aria-current=${(section?.name ?? "files") === name ? "page" : undefined}
      onClick=${() => go({ section: name }, true)}
    >
      ${title}${count > 0 && html`<small aria-hidden="true">${count}</small>`}
    </button>`;
  return html`<div class="split sections">
    <div class="menu" role="navigation" aria-label="Parts of the game">
      ${sections.map((each) => link(each.name, titleOf(each.name), countOf(each)))}${link("files", "Files", 0)}
    </div>
    ${!section ? html`<${Files} />` : game.hasDeckFile ? html`<${Section} key=${section.name} section=${section} />` : html`<${NeedsDeckFile} what="its name, types, values and terms" />`}
  </div>`;
}
