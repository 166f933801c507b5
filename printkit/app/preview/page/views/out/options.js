// Inputs for the options of a command. They are made from its flags, so a new flag appears by itself.

import { upload } from "../../core/api.js";
import { toastRefusal } from "../../core/edits.js";
import { html } from "../../core/html.js";
import { store } from "../../core/store.js";
import { labelOf, languageName } from "../../core/words.js";
import { Button, Check, Labelled, Select } from "../../parts/controls.js";
import { chooseFiles } from "../../parts/drop.js";

const LABELS = {
  "--only": "Only these cards",
  "--marks": "Cut marks",
  "--dpi": "Resolution",
  "--template": "Another look",
  "--no-settings": "Leave out my saved printer settings",
  "--ink-saver": "Save ink",
  "--base-url": "Web address",
};
const ABOUT = {
  "--only": "A card's name, or a filter such as type=Action.",
  "--dpi": "In dots per inch.",
};
const UNITS = { MM: "mm", LENGTH: "mm", "X,Y": "0,0", "YYYY-MM-DD": "yyyy-mm-dd" };
const WORDS = {
  grid: "Fronts only",
  duplex: "Two-sided",
  fold: "Fold and glue",
  single: "For a print shop",
  long: "On the long edge",
  short: "On the short edge",
};

function choicesOf({ flag, choices }) {
  if (flag === "--language") return store.game.languages.map((tag) => [tag, languageName(tag)]);
  if (flag === "--changed-since") return store.game.marks.map((name) => [`mark:${name}`, name]);
  return choices.map((choice) => [choice, WORDS[choice] ?? labelOf(choice)]);
}

function Parts({ option, value, set }) {
  const chosen = value ? value.split(",") : ["cards", "pieces", "rules"];
  const toggle = (part, isOn) =>
    set(option.choices.filter((each) => (each === part ? isOn : chosen.includes(each))).join(","));
  return html`<div class="field wide" role="group" aria-label="Parts">
    <span class="label">Parts</span>
    <div class="row options">
      ${option.choices.map((part) => html`<${Check} isOn=${chosen.includes(part)} disabled=${chosen.join() === part} onPick=${(isOn) => toggle(part, isOn)}>${labelOf(part)}<//>`)}
    </div>
  </div>`;
}

function FileOption({ label, about, value, set }) {
  const take = (files) => upload(files).then((batch) => set({ batch, name: files[0].name }), toastRefusal);
  return html`<div class="field wide">
    <span class="label">${label}</span>
    <div class="row">
      <${Button} onClick=${() => chooseFiles({}, take)}>${value.name ?? "Choose a file…"}<//>
      ${value && html`<${Button} icon="close" look="quiet" label="Use none" onClick=${() => set("")} />`}
    </div>
    <small>${about}</small>
  </div>`;
}

/** `chosen` has the value of each flag that is given. */
export function Options({ options, chosen, onChange }) {
  const input = (option) => {
    const [flag, about] = [option.flag, ABOUT[option.flag] ?? option.about];
    if (flag === "--with-base" && !store.game.settings.deck?.extends) return null;
    const [value, label, choices] = [chosen[flag] ?? "", LABELS[flag] ?? labelOf(flag), choicesOf(option)];
    const set = (next) =>
      onChange(Object.fromEntries(Object.entries({ ...chosen, [flag]: next }).filter(([, each]) => each)));
    if (flag === "--parts") return html`<${Parts} option=${option} value=${value} set=${set} />`;
    if (option.is_path) return html`<${FileOption} label=${label} about=${about} value=${value} set=${set} />`;
    if (option.is_switch)
      return html`<div class="field wide">
        <${Check} isOn=${value} onPick=${set}>${label}<//><small>${about}</small>
      </div>`;
    if (["--language", "--changed-since"].includes(flag) && !choices.length && !value) return null;
    const usual =
      { "--layout": WORDS.grid, "--language": "The original", "--changed-since": "Print all" }[flag] ?? "Default";
    if (choices.length)
      return html`<${Labelled} label=${label}
        ><${Select}
          value=${value}
          title=${about}
          choices=${[["", usual], ...choices.filter(([, words]) => words !== usual)]}
          onPick=${set}
      /><//>`;
    const onInput = (event) => set(event.target.value);
    const control = option.is_repeated
      ? html`<textarea rows="2" placeholder="One on each line" value=${value} onInput=${onInput} />`
      : html`<input value=${value} placeholder=${UNITS[option.metavar]} autocomplete="off" onInput=${onInput} />`;
    return html`<div class=${option.is_repeated ? "wide" : undefined}>
      <${Labelled} label=${label} about=${about}>${control}<//>
    </div>`;
  };
  return html`<div class="fields">${options.map(input)}</div>`;
}
