// The sheets and booklets that `build` makes, with every one of its options.

import { toast } from "../../core/edits.js";
import { useRemembered } from "../../core/hooks.js";
import { html } from "../../core/html.js";
import { store } from "../../core/store.js";
import { counted } from "../../core/words.js";
import { Button, Dialog, Form, Labelled, openDialog } from "../../parts/controls.js";
import { Findings } from "../../parts/findings.js";
import { downloadAll, make, Pages, remarksOf, usePages } from "../../parts/made.js";
import { Options } from "./options.js";

const FIRST = ["--paper", "--layout", "--parts", "--language", "--changed-since", "--ink-saver"];

export const usePrintOptions = () => useRemembered(`print ${store.home}`, {});

/** Downloads the files, and remembers the cards as they are now. */
export function markPrinting(options) {
  const mark = async ({ name }) => {
    downloadAll(await make({ command: "build", options: { ...options, "--mark": name } }));
    toast({ text: `This printing is remembered as ${name}.` });
  };
  openDialog(
    ({ close }) =>
      html`<${Dialog} title="Download, and remember this printing" close=${close}>
        <${Form} verb="Download" close=${close} onSubmit=${mark}>
          <${Labelled}
            label="Call it"
            about="Under Changes you can then see what differs from it, and print only that."
          >
            <input
              name="name"
              required
              autocomplete="off"
              defaultValue=${`Printing ${store.game.marks.filter((name) => !name.includes("~")).length + 1}`}
            />
          <//>
        <//>
      <//>`,
  );
}

export function PrintView() {
  const [chosen, setChosen] = usePrintOptions();
  const pages = usePages(chosen);
  const options = store.catalogue.options.build.filter(({ flag }) => flag !== "--mark");
  const first = FIRST.flatMap((name) => options.filter(({ flag }) => flag === name));
  const made = pages.isLoading ? null : pages.answer;
  const warnings = pages.answer?.findings ?? [];
  const remarks = pages.answer && remarksOf(pages.answer);
  return html`<div class="split printing">
    <aside class="options-panel" aria-label="Options">
      <div class="scroll padded">
        <div class="row heading">
          <h2>Print</h2>
          <span
            class="spacer"
          />${Object.keys(chosen).length > 0 && html`<button type="button" class="link" onClick=${() => setChosen({})}>Reset</button>`}
        </div>
        <${Options} options=${first} chosen=${chosen} onChange=${setChosen} />
        <details>
          <summary>More options</summary>
          <${Options}
            options=${options.filter((option) => !first.includes(option))}
            chosen=${chosen}
            onChange=${setChosen}
          />
        </details>
      </div>
      <footer>
        <${Button} icon="download" look="primary" disabled=${!made?.files.length} onClick=${() => downloadAll(made)}
          >Download ${made?.files.length > 1 ? `all ${made.files.length} files` : "the PDF"}<//
        >
        <${Button} disabled=${!made || store.game.isInstalled} onClick=${() => markPrinting(chosen)}
          >Download and remember…<//
        >
      </footer>
    </aside>
    <div class="scroll canvas">
      <${Pages} pages=${pages} width=${280}>
        ${remarks && html`<p class="panel said">${remarks}</p>`}
        ${
          warnings.length > 0 &&
          html`<details class="panel">
            <summary>${counted(warnings.length, "remark")} on this printing</summary>
            <${Findings} findings=${warnings.slice(0, 50)} />
          </details>`
        }
      <//>
    </div>
  </div>`;
}
