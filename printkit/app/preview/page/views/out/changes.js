// What has changed since a printing, side by side, and the sheets with only that.

import { post } from "../../core/api.js";
import { toastRefusal } from "../../core/edits.js";
import { useAnswer } from "../../core/hooks.js";
import { html, useState } from "../../core/html.js";
import { go, openCard } from "../../core/route.js";
import { store } from "../../core/store.js";
import { counted, labelOf } from "../../core/words.js";
import { Button, Empty, Select, Spinner } from "../../parts/controls.js";
import { Face, fitted, Picture } from "../../parts/face.js";
import { Findings } from "../../parts/findings.js";
import { Icon } from "../../parts/icons.js";
import { downloadAll, make, remarksOf } from "../../parts/made.js";
import { markPrinting, usePrintOptions } from "./print.js";

const AT_ONCE = 30;

function Difference({ change }) {
  const runs = change.words ?? [
    { change: "removed", text: change.old },
    { change: "added", text: change.new },
  ];
  const run = ({ change: kind, text }) =>
    text && (kind === "removed" ? html`<del>${text}</del>` : kind === "added" ? html`<ins>${text}</ins>` : text);
  return html`<dt class="label">${change.key === "count" ? "Copies" : labelOf(change.key)}</dt>
    <dd>${runs.map(run)}</dd>`;
}

function Changed({ entry }) {
  const card = store.byKey.get(entry.key);
  const width = fitted(entry.shape ?? 0.7, 200, 250);
  const gap = (words) =>
    html`<span class="absent" style=${{ width: `${width}px`, aspectRatio: entry.shape }}>${words}</span>`;
  const isOnlyRedrawn = entry.state === "changed" && !entry.changes.length;
  return html`<section class="panel change" aria-label=${entry.name}>
    <div class="row">
      ${entry.before && !isOnlyRedrawn ? html`<${Picture} face=${entry.before} shape=${entry.shape} width=${width} alt=${`${entry.name}, as it was`} />` : gap(isOnlyRedrawn ? "The same words" : "New")}
      <${Icon} name="right" />
      ${card ? html`<${Face} card=${card} width=${width} alt=${`${entry.name}, as it is`} />` : gap("Removed")}
    </div>
    <div>
      <h3>
        ${card ? html`<button type="button" class="link" onClick=${() => openCard(card.key)}>${entry.name}</button>` : entry.name}
        <span class=${`tag ${entry.state}`}>${entry.state}</span>
      </h3>
      <dl>${entry.changes.map((change) => html`<${Difference} change=${change} />`)}</dl>
      ${isOnlyRedrawn && html`<p class="muted">Its ${entry.redrawn.join(" and ")} looks different.</p>`}
    </div>
  </section>`;
}

function Since({ mark }) {
  const { answer, refusal, isLoading } = useAnswer(() => post("/changes", { mark }), [mark, store.changes], 100);
  const [{ "--only": _, "--parts": __, ...usual }] = usePrintOptions();
  const [shown, setShown] = useState(AT_ONCE);
  const [state, setState] = useState(/** @type {any} */ ({}));
  const options = { ...usual, "--changed-since": `mark:${mark}` };
  async function print() {
    setState({ isBusy: true });
    const made = await make({ command: "build", options }).catch(toastRefusal);
    setState({ made });
    if (made) downloadAll(made);
  }
  const cards = answer?.cards ?? [];
  return html`<div class="bar toolbar">
      <h2>Changes since</h2>
      <${Select} label="Printing" value=${mark} choices=${store.game.marks} onPick=${(name) => go({ mark: name })} />
      ${isLoading || state.isBusy ? html`<${Spinner} />` : html`<span class="muted">${counted(cards.length, "card")}</span>`}<span
        class="spacer"
      />
      <${Button} disabled=${!cards.length} onClick=${() => markPrinting(options)}>Download and remember…<//>
      <${Button} icon="download" look="primary" disabled=${!cards.length || state.isBusy} onClick=${print}
        >Only the changes<//
      >
    </div>
    <div class="scroll canvas">
      <div class="column broad">
        ${state.made && remarksOf(state.made) && html`<p class="panel said" role="status">${remarksOf(state.made)}</p>`}
        <${Findings} findings=${refusal?.errors ?? answer?.findings} isBrief />
        ${answer && !cards.length && html`<${Empty} icon="check" title="Nothing has changed"><p>The cards that you printed are up to date.</p><//>`}
        ${cards.slice(0, shown).map((entry) => html`<${Changed} key=${`${entry.key} ${entry.name}`} entry=${entry} />`)}
        ${cards.length > shown && html`<${Button} onClick=${() => setShown(shown + AT_ONCE)}>Show more<//>`}
      </div>
    </div>`;
}

export function ChangesView() {
  const { marks } = store.game;
  const [{ "--only": _, "--parts": __, "--changed-since": ___, ...options }] = usePrintOptions();
  if (marks.length) return html`<${Since} mark=${marks.includes(store.route.mark) ? store.route.mark : marks[0]} />`;
  return html`<${Empty} icon="changes" title="Reprint only what has changed">
    <p>
      Let printkit remember a printing. After the playtest, this page shows each card that differs, and makes sheets of
      just those.
    </p>
    <${Button} look="primary" onClick=${() => markPrinting(options)}>Download and remember…<//>
  <//>`;
}
