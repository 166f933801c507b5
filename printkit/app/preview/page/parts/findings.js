// Findings, each with the way to its place and, where one is known, its fix.

import { edit } from "../core/edits.js";
import { classes, html } from "../core/html.js";
import { openCard, openFile } from "../core/route.js";
import { store } from "../core/store.js";
import { capitalised } from "../core/words.js";
import { Icon } from "./icons.js";

const MOST_CARDS_NAMED = 6;
const fixInFile = ({ fix }) => edit("fix", fix, fix.new ? `Changed to “${fix.new}”` : "Fixed");

function Place({ finding }) {
  const cards = (finding.keys ?? []).map((key) => store.byKey.get(key)).filter(Boolean);
  const canOpen =
    finding.path && (store.game ? store.game.files.includes(finding.path) : finding.path.endsWith(".toml"));
  return html`<p class="place">
    ${cards.slice(0, MOST_CARDS_NAMED).map((card) => html`<button type="button" class="chip" onClick=${() => openCard(card.key)}>${card.name}</button>`)}
    ${cards.length > MOST_CARDS_NAMED && html`<span>and ${cards.length - MOST_CARDS_NAMED} more</span>`}
    ${!cards.length && finding.card && html`<span>${finding.card}</span>`}
    ${canOpen ? html`<button type="button" class="link" onClick=${() => openFile(finding.path, finding.line)}>${finding.place}</button>` : html`<span>${finding.place}</span>`}
  </p>`;
}

/** `isBrief` leaves out the place, for findings that stand beside it. */
export function Findings({ findings, isBrief, onFix = fixInFile, more }) {
  if (!findings?.length) return null;
  // The press must not take the focus from an input, which would save it first.
  const keepFocus = (event) => event.preventDefault();
  return html`<ul class=${classes("findings", isBrief && "brief")}>
    ${findings.map(
      (finding) =>
        html`<li class=${finding.severity}>
          <span class="severity" role="img" aria-label=${finding.severity}><${Icon} name=${finding.severity} /></span>
          <div>
            <p class="message">${capitalised(finding.message)}</p>
            ${!isBrief && finding.excerpt && html`<pre>${finding.excerpt.trim()}</pre>`}
            ${finding.hint && html`<p class="hint">${finding.hint}</p>`}
            ${!isBrief && finding.related.map((other) => html`<p class="hint">${other}</p>`)}
            ${!isBrief && finding.place && html`<${Place} finding=${finding} />`}
          </div>
          ${finding.fix && html`<button type="button" class="button small" title=${`Write “${finding.fix.new}”`} onMouseDown=${keepFocus} onClick=${() => onFix(finding)}>Fix</button>`}
          ${more?.(finding)}
        </li>`,
    )}
  </ul>`;
}
