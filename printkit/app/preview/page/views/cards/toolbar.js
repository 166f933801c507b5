// The search and the filters above the cards, the table and the statistics.

import { deleteCards, duplicateCards } from "../../core/card-actions.js";
import { piles, shownCards } from "../../core/filter.js";
import { html } from "../../core/html.js";
import { go } from "../../core/route.js";
import { findingsByCard, store } from "../../core/store.js";
import { counted, labelOf, shortcut } from "../../core/words.js";
import { Button, Empty, Select } from "../../parts/controls.js";
import { Icon } from "../../parts/icons.js";

function tally() {
  const cards = shownCards().filter(({ piece }) => !piece);
  const copies = cards.reduce((sum, { count }) => sum + count, 0);
  const pieces = shownCards().length - cards.length;
  const parts = [
    counted(cards.length, "card"),
    copies !== cards.length && counted(copies, "copy", "copies"),
    pieces && counted(pieces, "piece"),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function Toolbar({ children }) {
  const { route, game } = store;
  return html`<div class="bar toolbar">
    <label class="search"
      ><${Icon} name="search" />
      <input
        type="search"
        aria-label="Search the cards"
        placeholder="Search"
        value=${route.q ?? ""}
        onInput=${(event) => go({ q: event.target.value })}
      />
    </label>
    ${(game.types.length > 1 || route.type) && html`<${Select} label="Type" value=${route.type} choices=${[["", "All types"], ...game.types.map(({ name }) => name)]} onPick=${(type) => go({ type })} />`}
    ${(piles().length > 1 || route.pile) && html`<${Select} label="Pile" value=${route.pile} choices=${[["", "All piles"], ...piles().map((pile) => [pile, labelOf(pile)])]} onPick=${(pile) => go({ pile })} />`}
    ${(findingsByCard().size > 0 || route.flagged) && html`<${Button} icon="warning" look="quiet" label="Only cards with findings" aria-pressed=${Boolean(route.flagged)} onClick=${() => go({ flagged: !route.flagged })} />`}
    <output class="muted tally">${tally()}</output>
    <span class="spacer" />${children}
  </div>`;
}

export function SelectionBar({ keys, children }) {
  return html`<div class="selection" role="toolbar" aria-label="Selected cards">
    <b>${counted(keys.length, "card")}</b>
    <${Button} icon="copy" look="quiet small" title=${shortcut("D")} onClick=${() => duplicateCards(keys)}>Duplicate<//>
    <${Button} icon="trash" look="quiet small" onClick=${() => deleteCards(keys)}>Delete<//>${children}
  </div>`;
}

export const NoMatch = () =>
  html`<${Empty} icon="search" title="No card matches">
    <${Button} onClick=${() => go({ q: null, type: null, pile: null, flagged: null })}>Show all cards<//>
  <//>`;
