// Buttons, dialogs and other small parts.

import { classes, html, useLayoutEffect, useRef, useState } from "../core/html.js";
import { update } from "../core/store.js";
import { Findings } from "./findings.js";
import { Icon } from "./icons.js";

/** With a `label` and no children, it shows only its icon. */
export function Button({ icon, label, keys, look, children, ...rest }) {
  const title = label && keys ? `${label} (${keys})` : label;
  return html`<button
    type="button"
    class=${classes("button", look, !children && "bare")}
    aria-label=${label}
    title=${title}
    ...${rest}
  >
    ${icon && html`<${Icon} name=${icon} />`}${children && html`<span>${children}</span>`}
  </button>`;
}

/** `choices` are values, or pairs of a value and its label. */
export function Select({ value, choices, onPick, label, ...rest }) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  if (value && !pairs.some(([each]) => each === value)) pairs.push([value, value]);
  return html`<select
    aria-label=${label}
    value=${value ?? ""}
    onChange=${(event) => onPick(event.target.value)}
    ...${rest}
  >
    ${pairs.map(([each, words]) => html`<option value=${each}>${words}</option>`)}
  </select>`;
}

export function Tabs({ value, choices, onPick, label }) {
  return html`<div class="tabs" role="group" aria-label=${label}>
    ${choices.map(([each, words]) => html`<button type="button" aria-pressed=${each === value} onClick=${() => onPick(each)}>${words}</button>`)}
  </div>`;
}

export function Check({ isOn, onPick, children, ...rest }) {
  return html`<label class="check">
    <input
      type="checkbox"
      checked=${Boolean(isOn)}
      onChange=${(event) => onPick(event.target.checked)}
      ...${rest}
    /><span>${children}</span>
  </label>`;
}

export function Empty({ icon, title, children }) {
  return html`<div class="empty">
    <span class="emblem"><${Icon} name=${icon} /></span>
    <h2>${title}</h2>
    ${children}
  </div>`;
}

export const Spinner = ({ label }) => html`<span class="working" role="status"><i class="spinner" />${label}</span>`;

/** @param {import("../core/types").Store["dialog"]} dialog */
export const openDialog = (dialog) => update({ dialog });

/** The browser keeps the focus inside it, and gives it back afterwards. */
export function Dialog({ title, close, look, children }) {
  const ref = useRef(/** @type {any} */ (null));
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog.showModal();
    dialog.querySelector("input, textarea")?.focus();
    dialog.querySelector("input")?.select();
    return () => dialog.close();
  }, []);
  const onCancel = (event) => {
    if (event.target !== ref.current) return;
    event.preventDefault();
    close();
  };
  return html`<dialog
    ref=${ref}
    class=${look}
    aria-label=${title}
    onCancel=${onCancel}
    onPointerDown=${(event) => event.target === ref.current && close()}
  >
    <header>
      <h2>${title}</h2>
      <${Button} icon="close" label="Close" look="quiet" onClick=${close} />
    </header>
    ${children}
  </dialog>`;
}

/** A dialog's form. It closes once `onSubmit` has worked, and else shows why not. */
export function Form({ onSubmit, close, verb, children, disabled }) {
  const [state, setState] = useState({ isBusy: false, errors: [] });
  async function submit(event) {
    event.preventDefault();
    setState({ isBusy: true, errors: [] });
    try {
      await onSubmit(Object.fromEntries(new FormData(event.target)));
      close();
    } catch (refusal) {
      if (!refusal.errors) throw refusal;
      setState({ isBusy: false, errors: refusal.errors });
    }
  }
  return html`<form onSubmit=${submit}>
    <div class="body">${children}<${Findings} findings=${state.errors} isBrief /></div>
    <footer>
      <${Button} onClick=${close}>Cancel<//>
      <${Button} type="submit" look="primary" disabled=${disabled || state.isBusy}>${verb}<//>
    </footer>
  </form>`;
}

export function Labelled({ label, about, children }) {
  return html`<div class="field">
    <label class="field"><span class="label">${label}</span>${children}</label>${about && html`<small>${about}</small>`}
  </div>`;
}
