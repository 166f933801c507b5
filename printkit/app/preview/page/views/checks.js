// All that `check` has found.

import { ask, post } from "../core/api.js";
import { inTurn, send } from "../core/edits.js";
import { useAnswer, useRemembered } from "../core/hooks.js";
import { html, useEffect, useState } from "../core/html.js";
import { allFindings, store } from "../core/store.js";
import { counted } from "../core/words.js";
import { Button, Check, Dialog, Empty, Form, Labelled, openDialog, Spinner } from "../parts/controls.js";
import { Findings } from "../parts/findings.js";

const AT_ONCE = 100;

function Explanation({ finding, close }) {
  const { answer } = useAnswer(() => ask("/explain", { code: finding.code }), finding.code);
  const canIgnore = finding.severity === "warning" && store.game.hasDeckFile;
  const words = /'(.+?)'/.exec(finding.message)?.[1] ?? finding.message;
  const ignore = ({ reason }) =>
    inTurn(() =>
      send("/edit", { action: "add-entry", path: ["waive"], values: { code: finding.code, reason, words } }),
    );
  const text = html`<pre class="explanation">${answer?.text ?? finding.message}</pre>`;
  return html`<${Dialog} title=${finding.code} close=${close} look="wide">
    ${
      canIgnore
        ? html`<${Form} verb="Ignore this finding" close=${close} onSubmit=${ignore}
            >${text}<${Labelled} label="If it is meant, say why"><input name="reason" required autocomplete="off" /><//
          ><//>`
        : html`<div class="body">${text}</div>`
    }
  <//>`;
}

export function ChecksView() {
  const [shown, setShown] = useState(AT_ONCE);
  const [hasGuesses, setGuesses] = useRemembered("guesses", false);
  useEffect(() => void post("/all-rules", { on: hasGuesses }).catch(() => {}), [hasGuesses]);
  const findings = allFindings();
  const tally = (severity) => findings.filter((finding) => finding.severity === severity).length;
  const parts = [
    ["error", "error"],
    ["warning", "warning"],
    ["notice", "note"],
  ].filter(([severity]) => tally(severity));
  const explain = (finding) => openDialog(({ close }) => html`<${Explanation} finding=${finding} close=${close} />`);
  const more = (finding) =>
    finding.severity !== "notice" && html`<${Button} look="quiet small" onClick=${() => explain(finding)}>Why?<//>`;
  return html`<div class="bar toolbar">
      <h2>Checks</h2>
      <span class="muted">${parts.map(([severity, noun]) => counted(tally(severity), noun)).join(" · ")}</span>
      ${store.checking && html`<${Spinner} label="Checking" />`}<span class="spacer" />
      <${Check} isOn=${hasGuesses} onPick=${setGuesses}>Guesses and style too<//>
    </div>
    <div class="scroll canvas">
      <div class="column">
        ${!findings.length && !store.checking && html`<${Empty} icon="checks" title="Nothing to report"><p>The cards and the rules agree as far as printkit can tell, and every text fits.</p><//>`}
        <${Findings} findings=${findings.slice(0, shown)} more=${more} />
        ${findings.length > shown && html`<${Button} onClick=${() => setShown(shown + AT_ONCE)}>Show more<//>`}
      </div>
    </div>`;
}
