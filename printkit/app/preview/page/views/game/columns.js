// How the columns of a card list were read, and the way to correct that.

import { post } from "../../core/api.js";
import { useAnswer } from "../../core/hooks.js";
import { html, useRef } from "../../core/html.js";
import { store } from "../../core/store.js";
import { counted } from "../../core/words.js";
import { Check, Select, Spinner } from "../../parts/controls.js";
import { fitted, Picture } from "../../parts/face.js";
import { Findings } from "../../parts/findings.js";

const KEYS = [
  ["name", "Name"],
  ["type", "Type"],
  ["count", "Copies"],
  ["text", "Text"],
  ["flavor", "Flavour"],
  ["image", "Picture"],
  ["id", "Id"],
  ["pile", "Pile"],
  ["back", "Back"],
];
const ROLES = [...KEYS, ["field", "Field"], ["hidden", "Not printed"]];
const GUESSED = [
  ["icon", "Icon"],
  ["color", "Colour"],
];
const ENCODINGS = [
  ["", "Encoding: automatic"],
  ["utf-8", "UTF-8"],
  ["cp1252", "Western"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["shift-jis", "Japanese"],
  ["gbk", "Chinese"],
  ["mac-roman", "Old Mac"],
];

function withRole(options, { title, role: before }, role) {
  const isKey = (name) => KEYS.some(([key]) => key === name);
  const map = Object.fromEntries(Object.entries(options.map).filter(([, column]) => column !== title));
  if (isKey(before)) map[before] = "";
  if (isKey(role)) map[role] = title;
  const listed = (names, isIn) => [...names.filter((name) => name !== title), ...(isIn ? [title] : [])];
  return {
    ...options,
    map,
    show: listed(options.show, role === "field" && before !== "field" && !isKey(before)),
    hide: listed(options.hide, role === "hidden"),
  };
}

export const useColumns = (list, options) =>
  useAnswer(() => post("/columns", { list, options }), [list, options, "source" in list && store.changes]);

export function Columns({ read, onChange }) {
  const last = useRef(/** @type {any} */ (null));
  last.current = read.answer ?? last.current;
  const answer = last.current;
  const errors = html`<${Findings} findings=${read.refusal?.errors} isBrief />`;
  if (!answer) return read.refusal ? errors : html`<${Spinner} label="Reading the cards" />`;
  const { options, columns, sheets } = answer;
  const isText = /\.(csv|tsv|txt|tab)$/i.test(answer.file);
  return html`<div class="samples canvas">
      ${answer.faces.map(({ face, shape }) => html`<${Picture} face=${face} shape=${shape} width=${fitted(shape, 200, 190)} />`)}
    </div>
    <div class="row options">
      <b>${counted(answer.cards, "card")}, ${counted(answer.copies, "copy", "copies")}</b
      ><span class="muted">in ${answer.file}</span><span class="spacer" />
      ${sheets.length > 1 && html`<${Select} label="Sheet" value=${options.sheet} choices=${[["", "The first sheet"], ["all", "All sheets"], ...sheets]} onPick=${(sheet) => onChange({ ...options, sheet, map: {}, show: [], hide: [] })} />`}
      ${isText && html`<${Select} label="Encoding" value=${options.encoding} choices=${ENCODINGS} onPick=${(encoding) => onChange({ ...options, encoding })} />`}
      ${columns.length > 0 && html`<${Check} isOn=${options.markup} onPick=${(markup) => onChange({ ...options, markup })}>Read **bold** and other marks<//>`}
    </div>
    ${
      columns.length > 0 &&
      html`<div class="columns">
        <table>
          <thead>
            <tr>
              ${columns.map((column) => html`<td><${Select} class=${column.role} label=${`The column ${column.title} holds`} value=${column.role} choices=${[...ROLES, ...GUESSED.filter(([role]) => role === column.role)]} onPick=${(role) => onChange(withRole(options, column, role))} /></td>`)}
            </tr>
            <tr>
              ${columns.map(({ title }) => html`<th scope="col">${title}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${columns[0].samples.map(
              (_, row) =>
                html`<tr>
                  ${columns.map(({ samples, role }) => html`<td class=${role}>${samples[row]}</td>`)}
                </tr>`,
            )}
          </tbody>
        </table>
      </div>`
    }
    ${errors}
    <${Findings}
      findings=${answer.findings.slice(0, 8).map((finding) => ({ ...finding, hint: finding.hint?.includes("--") ? null : finding.hint }))}
      isBrief
    />`;
}
