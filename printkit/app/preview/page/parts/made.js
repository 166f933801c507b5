// What a build or an export has made: its pages, and its downloads.

import { download, post, Refused } from "../core/api.js";
import { inTurn } from "../core/edits.js";
import { useAnswer } from "../core/hooks.js";
import { classes, html, useRef } from "../core/html.js";
import { store } from "../core/store.js";
import { fileSize } from "../core/words.js";
import { Button, Spinner } from "./controls.js";
import { Findings } from "./findings.js";

const MOST_PAGES_SHOWN = 400;
const escaped = (name) => name.split("/").map(encodeURIComponent).join("/");

export async function make(request) {
  await inTurn(async () => {}); // What is being saved belongs in it.
  const made = await post("/make", request);
  if (made.errors) throw new Refused(made);
  return made;
}

/** Made again whenever the deck or the options change. */
export const usePages = (options, draft) =>
  useAnswer(() => make({ command: "build", options, draft, isPreview: true }), [options, draft, store.changes], 250);

/** What a build said beside its files, such as the old cards to take out. */
export const remarksOf = (made) =>
  made.said
    .split("\n")
    .slice(1)
    .map((line) => line.slice(2))
    .join("\n")
    .trim();

export function downloadAll({ id, files }) {
  if (files.length) download(files.length === 1 ? `/made/${id}/file/${escaped(files[0].name)}` : `/made/${id}.zip`);
}

export function Document({ made, file, width, isCurrent, children }) {
  const pixels = Math.round(width * Math.max(1.5, devicePixelRatio));
  return html`<section class="document">
    <header>
      <h3>${file.name}</h3>
      <span class="muted">${[file.holds, fileSize(file.bytes)].filter(Boolean).join(" · ")}</span
      ><span class="spacer" />
      ${children}
      <${Button}
        icon="download"
        look="small"
        label=${`Download ${file.name}`}
        disabled=${!isCurrent}
        onClick=${() => downloadAll({ id: made.id, files: [file] })}
        >Download<//
      >
    </header>
    <div class="pages">
      ${file.pages
        ?.slice(0, MOST_PAGES_SHOWN)
        .map(
          (shape, index) =>
            html`<img
              alt=${`Page ${index + 1}`}
              loading="lazy"
              style=${{ aspectRatio: shape, width: `${width * Math.max(1, shape)}px` }}
              src=${`/made/${made.id}/page/${index}/${escaped(file.name)}?width=${Math.round(pixels * Math.max(1, shape))}`}
            />`,
        )}
    </div>
  </section>`;
}

/** With `keepsLast`, as beside a text that is being typed, an error leaves the last pages on show. */
export function Pages({ pages, width, pick = (files) => files, keepsLast, children }) {
  const last = useRef(/** @type {any} */ (null));
  if (pages.answer || (pages.refusal && !keepsLast)) last.current = pages.answer;
  const made = last.current;
  const isCurrent = !pages.isLoading && !pages.refusal;
  return html`<div class=${classes("documents", !isCurrent && "outdated")} aria-busy=${pages.isLoading}>
    ${pages.isLoading && html`<${Spinner} label="Laying out the pages" />`}
    ${
      pages.refusal &&
      html`<div class="stopped" role="alert">
        <h3>This cannot be printed yet</h3>
        <${Findings} findings=${pages.refusal.errors?.slice(0, 20)} />
      </div>`
    }
    ${children}
    ${made && pick(made.files).map((file) => html`<${Document} key=${file.name} made=${made} file=${file} width=${width} isCurrent=${isCurrent} />`)}
  </div>`;
}
