// Whether all is saved; and if not, what is waiting.

import { classes, html } from "../core/html.js";
import { KINDS } from "../core/kinds.js";
import { store } from "../core/store.js";
import { discard, saveAll } from "../core/unsaved.js";
import { Button, Dialog, openDialog } from "../parts/controls.js";
import { Icon } from "../parts/icons.js";

function UnsavedDialog({ close }) {
  const entries = [...store.unsaved];
  return html`<${Dialog} title="Not saved yet" close=${close}>
    <div class="body">
      ${!entries.length && html`<p class="muted">Everything is saved.</p>`}
      ${entries.map(([name, entry]) => {
        const isGone = entry.key && !store.byKey.has(entry.key);
        const why = isGone ? "its card is no longer in the deck" : store.refusals.get(name)?.errors[0].message;
        return html`<div class="waiting">
          <div class="row">
            <b>${KINDS[entry.kind].label(entry)}</b><span class="spacer" />
            ${!isGone && html`<${Button} look="small" onClick=${() => [close(), KINDS[entry.kind].open(entry)]}>Show<//>`}
            <${Button} look="small" onClick=${() => discard(entry)}>Discard<//>
          </div>
          ${why && html`<small>Not saved: ${why}.</small>`}
          <pre>${entry.to || "(empty)"}</pre>
        </div>`;
      })}
    </div>
    ${entries.length > 0 && html`<footer><${Button} look="primary" onClick=${() => saveAll().then((saved) => saved.every(Boolean) && close())}>Save all<//></footer>`}
  <//>`;
}

export function Status() {
  const waiting = store.unsaved.size;
  const isStuck = [...store.unsaved.keys()].some((name) => store.refusals.has(name));
  const [look, icon, words] = !store.isOnline
    ? ["error", "error", "printkit has stopped. What you type is kept."]
    : store.busy
      ? ["", "", "Saving…"]
      : waiting
        ? [isStuck ? "error" : "warning", "pencil", `${waiting} not saved`]
        : store.game.isInstalled
          ? ["", "lock", "Read only"]
          : ["", "check", "Saved"];
  return html`<button
    type="button"
    id="status"
    class=${classes("status", look)}
    aria-live="polite"
    onMouseDown=${(event) => event.preventDefault()}
    onClick=${() => openDialog(UnsavedDialog)}
  >
    ${icon ? html`<${Icon} name=${icon} />` : html`<i class="spinner" />`}<span>${words}</span>
  </button>`;
}
