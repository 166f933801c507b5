// The rulebook's text, beside its pages.

import { editWithFiles } from "../core/card-actions.js";
import { edit } from "../core/edits.js";
import { html } from "../core/html.js";
import { store } from "../core/store.js";
import { insert } from "../parts/completion.js";
import { Button, Empty, Select } from "../parts/controls.js";
import { chooseFiles, PICTURES } from "../parts/drop.js";
import { Pages, usePages } from "../parts/made.js";
import { SourceEditor, textDraft } from "../parts/source.js";
import { NeedsDeckFile } from "./cards/lists.js";

const directive = (name, body = "") => `\`\`\`printkit ${name}\n${body}\`\`\``;
const firstCard = () => JSON.stringify(store.cards[0].id);
const BLOCKS = {
  "A list of the components": () => directive("components"),
  "Pictures of cards": () => directive("cards", `cards = [${firstCard()}]\n`),
  "The parts of a card": () => directive("parts", `card = ${firstCard()}\nlabels = { name = "Its name" }\n`),
  "A diagram of the table": () => directive("diagram", `grid = [[${firstCard()}, "?", ""]]\n`),
  "A reference of all cards": () => directive("reference"),
  "The glossary": () => directive("glossary"),
  "A table": () => "| Players | Cards each |\n|---|---|\n| 2 | 7 |",
  "A page break": () => directive("page-break"),
};

function tools(area) {
  const startLine = (mark) => {
    const start = area.current.value.lastIndexOf("\n", area.current.selectionStart - 1) + 1;
    insert(area.current, mark, start, start);
  };
  const addBlock = (name) => {
    const end = `${area.current.value}\n`.indexOf("\n", area.current.selectionEnd);
    insert(area.current, `\n\n${BLOCKS[name]()}\n`, end, end);
  };
  const addPicture = async (files) => {
    const answer = await editWithFiles("add-pictures", files);
    if (answer) insert(area.current, `![](${encodeURI(answer.paths[0]).replace(/[()]/g, "\\$&")})`);
  };
  return html`<${Button}
      icon="image"
      look="quiet small"
      label="Insert a picture"
      onClick=${() => chooseFiles({ accept: PICTURES }, addPicture)}
    />
    <${Button} icon="heading" look="quiet small" label="Heading" tabindex="-1" onClick=${() => startLine("## ")} />
    <${Button} icon="list" look="quiet small" label="List" tabindex="-1" onClick=${() => startLine("- ")} />
    <${Select} label="Insert" value="" choices=${[["", "Insert…"], ...Object.keys(BLOCKS)]} onPick=${addBlock} />`;
}

function Rulebook({ file }) {
  const canEdit = store.game.files.includes(file);
  const pages = usePages({ "--parts": "rules" }, canEdit ? textDraft(file) : null);
  const pick = (files) => files.filter(({ name }) => name.endsWith("-rules.pdf"));
  return html`<div class="split halves">
    ${canEdit && html`<${SourceEditor} file=${file} tools=${tools} errors=${pages.refusal?.errors} />`}
    <div class="scroll canvas"><${Pages} pages=${pages} width=${440} pick=${pick} keepsLast /></div>
  </div>`;
}

export function RulesView() {
  const { game } = store;
  if (game.rules) return html`<${Rulebook} file=${game.rules} />`;
  if (!game.hasDeckFile) return html`<${NeedsDeckFile} what="the name of its rulebook" />`;
  return html`<${Empty} icon="rules" title="No rulebook yet">
    <p>Write the rules here. They become a booklet, and are checked against the cards.</p>
    <${Button} look="primary" onClick=${() => edit("start-rules")}>Start a rulebook<//>
  <//>`;
}
