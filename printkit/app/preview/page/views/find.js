// Find and replace, across the cards and the rules; and a new name for a term, in all its forms.

import { post } from "../core/api.js";
import { inTurn, send, toast, undo } from "../core/edits.js";
import { useAnswer } from "../core/hooks.js";
import { html, useState } from "../core/html.js";
import { openCard, openFile } from "../core/route.js";
import { store } from "../core/store.js";
import { counted, sentence } from "../core/words.js";
import { Check, Dialog, Form, Labelled } from "../parts/controls.js";

function Matches({ answer, replacement, skipped, setSkipped, close }) {
  const toggle = (number, isOn) => setSkipped(isOn ? skipped.filter((each) => each !== number) : [...skipped, number]);
  return answer.matches.map(({ before, words, after, key, place, path, line }, number) => {
    const isOn = !skipped.includes(number);
    return html`<li>
      <${Check} isOn=${isOn} onPick=${(value) => toggle(number, value)}
        >${before}${isOn && replacement ? html`<del>${words}</del><ins>${replacement}</ins>` : html`<mark>${words}</mark>`}${after}<//
      >
      <button type="button" class="link" onClick=${() => [close(), key ? openCard(key) : openFile(path, line)]}>
        ${store.byKey.get(key)?.name ?? place}
      </button>
    </li>`;
  });
}

const Uses = ({ answer }) =>
  answer.uses.map(
    ({ place, cell, old, new: renamed, left }) =>
      html`<li>
        <span
          >${left ? html`<mark>${old}</mark> <small>is left, because ${left}${cell ? ` (${cell})` : ""}</small>` : html`<del>${old}</del><ins>${renamed}</ins>`}</span
        ><small>${place}</small>
      </li>`,
  );

export function FindDialog({ close }) {
  const [given, setGiven] = useState({
    find: store.route.q ?? "",
    with: "",
    case: false,
    whole: false,
    inForms: false,
  });
  const [skipped, setSkipped] = useState([]);
  const set = (changes) => [setGiven((old) => ({ ...old, ...changes })), "with" in changes || setSkipped([])];
  const isRename = given.inForms && given.with.trim() !== "";
  const request = isRename
    ? { action: "rename", old: given.find, new: given.with }
    : { find: given.find, case: given.case, whole: given.whole };
  const { answer, refusal, isLoading } = useAnswer(
    given.find ? () => post(isRename ? "/try" : "/find", request) : null,
    [request, store.changes],
    150,
  );
  const total = answer ? answer.total - (answer.uses?.filter(({ left }) => left).length ?? skipped.length) : 0;

  async function replace() {
    await inTurn(() =>
      send("/edit", isRename ? request : { action: "replace", ...given, skipped, total: answer.total }),
    );
    toast({ text: `Replaced in ${counted(total, "place")}`, action: ["Undo", undo] });
  }
  const text = (name) =>
    html`<input autocomplete="off" value=${given[name]} onInput=${(event) => set({ [name]: event.target.value })} />`;
  const option = (name, words) =>
    html`<${Check}
      isOn=${given[name]}
      disabled=${given.inForms && name !== "inForms"}
      onPick=${(value) => set({ [name]: value })}
      >${words}<//
    >`;
  return html`<${Dialog} title="Find and replace" close=${close} look="wide tall">
    <${Form}
      verb=${total ? `Replace ${total}` : "Replace"}
      close=${close}
      onSubmit=${replace}
      disabled=${!total || isLoading || (given.inForms && !isRename)}
    >
      <div class="fields">
        <${Labelled} label="Find">${text("find")}<//><${Labelled} label="Replace with">${text("with")}<//>
      </div>
      <div class="row options">
        ${option("case", "Match case")}${option("whole", "Whole words")}${option("inForms", "Rename a term, keeping its capitals and plurals")}
      </div>
      <p class="muted" role="status">
        ${refusal ? sentence(refusal.message) : answer ? `${counted(answer.total, "match", "matches")} in the cards and the rules.` : "Searches every card, and the rulebook."}
        ${answer?.unsearched?.length > 0 && ` ${answer.unsearched.join(", ")} cannot be changed here, and was not searched.`}
      </p>
      <ul class="matches">
        ${answer?.matches && html`<${Matches} answer=${answer} replacement=${given.with} skipped=${skipped} setSkipped=${setSkipped} close=${close} />`}
        ${answer?.uses && html`<${Uses} answer=${answer} />`}
      </ul>
    <//>
  <//>`;
}
