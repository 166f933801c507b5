// An input for one value of the user's files. It is saved when it is left, and kept until then.

import { editWithFiles } from "../core/card-actions.js";
import { classes, html, reveal, useLayoutEffect, useRef } from "../core/html.js";
import { savedText } from "../core/kinds.js";
import { store } from "../core/store.js";
import { typed } from "../core/unsaved.js";
import { labelOf } from "../core/words.js";
import { MarkButtons, useCompletion } from "./completion.js";
import { Button, Select } from "./controls.js";
import { chooseFiles, PICTURES } from "./drop.js";
import { Findings } from "./findings.js";
import { Icon } from "./icons.js";
import { fontLabel, fontStyle, pickFont, pickIcon } from "./pickers.js";

let lastId = 0;

/** What every text input does. A switch to another program, such as an editor beside the page, is no leaving. */
export function handlers(input, isLong = false) {
  return {
    value: input.value,
    "aria-invalid": Boolean(input.refusal),
    onInput: (event) => input.type(event.target.value),
    onBlur: (event) =>
      document.activeElement !== event.target && event.target.isConnected && !input.refusal && input.save(),
    onKeyDown(event) {
      if (event.key === "Enter" && !event.isComposing && (!isLong || event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        input.save();
      }
    },
  };
}

function Text({ input, choices = [], id, ...rest }) {
  return html`<input
      id=${id}
      autocomplete="off"
      list=${choices.length ? `${id}-list` : undefined}
      ...${handlers(input)}
      ...${rest}
    />
    ${choices.length > 0 && html`<datalist id=${`${id}-list`}>${choices.map((choice) => html`<option value=${choice} />`)}</datalist>`}`;
}

function Long({ input, card, hasMarks = true, choices: _, ...rest }) {
  const area = useRef(/** @type {any} */ (null));
  const completion = useCompletion(area, card);
  const own = handlers(input, true);
  useLayoutEffect(() => {
    area.current.style.height = "auto";
    area.current.style.height = `${area.current.scrollHeight + 2}px`;
  }, [input.value]);
  const withMarks = {
    onInput: (event) => [own.onInput(event), completion.look()],
    onBlur: (event) => [completion.close(), store.dialog || own.onBlur(event)],
    onKeyDown: (event) => [completion.onKeyDown(event), event.defaultPrevented || own.onKeyDown(event)],
  };
  return html`<div class="long">
    ${hasMarks && !rest.disabled && html`<${MarkButtons} area=${area} />`}
    <textarea ref=${area} rows="2" dir="auto" ...${own} ...${hasMarks && withMarks} ...${rest} />${completion.menu}
  </div>`;
}

function asHex(color) {
  const context = /** @type {CanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d") ?? /** @type {unknown} */ ({})
  );
  context.fillStyle = "#ffffff";
  context.fillStyle = color;
  return /^#\w{6}$/.test(String(context.fillStyle)) ? context.fillStyle : "#ffffff";
}

function Color({ input, label, choices: _, ...rest }) {
  const color = input.value.includes("{") ? rest.placeholder : input.value || rest.placeholder;
  return html`<div class="joined">
    <input
      type="color"
      class=${classes(!CSS.supports("color", color ?? "") && "unset")}
      aria-label=${`Pick: ${label}`}
      value=${asHex(color)}
      disabled=${rest.disabled}
      onInput=${(event) => input.type(event.target.value)}
      onChange=${(event) => input.set(event.target.value)}
    />
    <${Text} input=${input} spellcheck=${false} ...${rest} />
  </div>`;
}

function Font({ input, placeholder, choices, id, disabled }) {
  const name = input.value || placeholder;
  return html`<button
    type="button"
    id=${id}
    class=${classes("picker", !input.value && "muted")}
    disabled=${disabled}
    onClick=${() => pickFont({ value: name, choices, onPick: input.set })}
  >
    <span style=${fontStyle(name)}>${name ? fontLabel(name) : "Default"}</span><${Icon} name="down" />
  </button>`;
}

function Choice({ input, choices, placeholder, ...rest }) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, labelOf(choice)]));
  const usual = pairs.find(([value]) => value === placeholder)?.[1] ?? placeholder;
  return html`<${Select}
    class=${classes(!input.value && "muted")}
    value=${input.value}
    choices=${[["", usual ? `${usual} (default)` : "Default"], ...pairs]}
    onPick=${input.set}
    ...${rest}
  />`;
}

const YES_OR_NO = [
  ["true", "Yes"],
  ["false", "No"],
];

/** `prefix` is what goes before an icon's name. */
function PictureInput({ input, prefix = "icon:", takesFiles = true, onFiles, ...rest }) {
  const keep =
    onFiles ?? ((files) => editWithFiles("add-pictures", files).then((answer) => answer && input.set(answer.paths[0])));
  return html`<div class="joined">
    <${Text} input=${input} spellcheck=${false} ...${rest} />
    ${takesFiles && html`<${Button} icon="image" label="Choose a picture" disabled=${rest.disabled} onClick=${() => chooseFiles({ accept: PICTURES }, keep)} />`}
    <${Button}
      icon="icon"
      label="Search the icons"
      disabled=${rest.disabled}
      onClick=${() => pickIcon((name) => input.set(prefix + name))}
    />
  </div>`;
}

const WIDGETS = {
  text: Text,
  list: (props) => html`<${Long} ...${props} hasMarks=${false} rows="1" />`,
  long: Long,
  color: Color,
  font: Font,
  choice: Choice,
  boolean: (props) => html`<${Choice} ...${props} choices=${YES_OR_NO} />`,
  picture: PictureInput,
};

/** Why what was typed is not saved, and the ways out. */
export function Trouble({ input }) {
  if (input.isInConflict) {
    const theirs =
      input.where.kind === "text"
        ? "The same lines were changed in the file meanwhile."
        : html`Changed in the file meanwhile, to <q>${savedText(input.where) || "nothing"}</q>`;
    return html`<div class="trouble conflict" role="alert" ref=${reveal}>
      <p>${theirs}</p>
      <div class="row">
        <${Button} look="small" onClick=${() => input.save({ keepMine: true })}>Keep mine<//
        ><${Button} look="small" onClick=${input.discard}>Use the file's<//>
      </div>
    </div>`;
  }
  if (!input.refusal || !input.entry) return null;
  return html`<div class="trouble" role="alert" ref=${reveal}>
    <${Findings} findings=${input.refusal.errors.slice(0, 3)} isBrief />
    <div class="row">
      <b>Not saved</b>
      ${input.refusal.canForce && html`<${Button} look="small" onClick=${() => input.save({ force: true })}>Save anyway<//>`}
      <${Button} look="small" onClick=${input.discard}>Discard<//>
    </div>
  </div>`;
}

export function Field({ where, label, about, widget = "text", isWide, ...rest }) {
  const input = typed(where);
  const id = useRef(`field-${++lastId}`).current;
  const isTroubled = input.entry && (input.refusal || input.isInConflict);
  return html`<div
    class=${classes("field", (isWide || isTroubled || widget === "long") && "wide", input.entry && "unsaved")}
  >
    <label class="label" for=${id}>${label}</label>
    <${WIDGETS[widget] ?? Text} input=${input} id=${id} label=${widget === "color" ? label : undefined} ...${rest} />
    <${Trouble} input=${input} />
    ${about && html`<small>${about}</small>`}
  </div>`;
}
