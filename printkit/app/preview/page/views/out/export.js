// Every export, and the release, as a download.

import { useRemembered } from "../../core/hooks.js";
import { html, useState } from "../../core/html.js";
import { go } from "../../core/route.js";
import { store } from "../../core/store.js";
import { counted, labelOf } from "../../core/words.js";
import { Button, Spinner } from "../../parts/controls.js";
import { Findings } from "../../parts/findings.js";
import { downloadAll, make } from "../../parts/made.js";
import { Options } from "./options.js";

// In the order in which they are listed: a title, a group, and what it is for.
const KNOWN = {
  release: [
    "A download for players",
    "Share",
    "One zip file with the sheets for A4 and Letter, the rules, and a page that says what to print.",
  ],
  png: [
    "Pictures of the cards",
    "Share",
    "A PNG file for each card, also in the sizes that The Game Crafter and MakePlayingCards ask for.",
  ],
  csv: ["A spreadsheet", "Share", "Every card as a row of a CSV file."],
  pdfx: ["PDF/X for a print shop", "Produce", "Cards in CMYK, with bleed, as a press needs them."],
  cut: ["Cut files", "Produce", "The outlines of the sheets, for a cutting machine."],
  tts: ["Tabletop Simulator", "Play online", "A saved object, with its sheets of cards."],
  vtt: ["VirtualTabletop", "Play online", "A game to play in the browser."],
  lackey: ["LackeyCCG", "Play online", "A plugin, with its pictures."],
  mush: ["A MUSH", "Play online", "Commands that load the deck into the Dvorak engine."],
  dvorax: ["Dvorax", "Play online", "The deck for the Dvorax engine."],
  wiki: ["The Dvorak wiki", "Play online", "The source of a page with the cards and the rules."],
};
const aboutOf = (name) => KNOWN[name] ?? [labelOf(name), "Share", ""];

function Target({ name }) {
  const { options, targets } = store.catalogue;
  const command = name in targets ? "export" : name;
  const [chosen, setChosen] = useRemembered(`export ${name} ${store.home}`, {});
  const [state, setState] = useState(/** @type {any} */ ({}));
  const ofSome = Object.values(targets).flat();
  const offered = options[command].filter(
    ({ flag }) => command !== "export" || (flag !== "--to" && (targets[name].includes(flag) || !ofSome.includes(flag))),
  );

  async function run() {
    setState({ isBusy: true });
    try {
      const made = await make({ command, options: command === "export" ? { ...chosen, "--to": name } : chosen });
      setState({ made });
      downloadAll(made);
    } catch (refusal) {
      setState({ errors: refusal.errors });
    }
  }
  const [title, , about] = aboutOf(name);
  return html`<div class="scroll canvas">
    <div class="column">
      <h2>${title}</h2>
      <p class="lead">${about}</p>
      <div class="panel">
        <${Options}
          options=${offered.map((option) => ({ ...option, about: option.about.replace(/^[a-z\d, ()]+: (.)/, (_, first) => first.toUpperCase()) }))}
          chosen=${chosen}
          onChange=${setChosen}
        />
        <div class="row">
          <${Button} icon="download" look="primary" disabled=${state.isBusy} onClick=${run}>Download<//
          >${state.isBusy && html`<${Spinner} label="Making the files" />`}
        </div>
      </div>
      ${
        state.errors &&
        html`<div class="stopped" role="alert">
          <h3>This cannot be made yet</h3>
          <${Findings} findings=${state.errors.slice(0, 20)} />
        </div>`
      }
      ${
        state.made &&
        html`<div class="panel" role="status">
          <h3>${counted(state.made.files.length, "file")} downloaded</h3>
          <p class="said">${state.made.said.replace(/^Wrote .*\n/, "")}</p>
        </div>`
      }
      <${Findings} findings=${state.made?.findings.slice(0, 50)} />
    </div>
  </div>`;
}

export function ExportView() {
  const { options, targets } = store.catalogue;
  const all = [...Object.keys(targets), ...Object.keys(options).filter((name) => !["build", "export"].includes(name))];
  const names = [...new Set([...Object.keys(KNOWN), ...all])].filter((name) => all.includes(name));
  const chosen = names.includes(store.route.section) ? store.route.section : names[0];
  const link = (name) =>
    html`<button
      type="button"
      aria-current=${name === chosen ? "page" : undefined}
      onClick=${() => go({ section: name }, true)}
    >
      ${aboutOf(name)[0]}
    </button>`;
  return html`<div class="split sections">
    <div class="menu" role="navigation" aria-label="Exports">
      ${[...new Set(names.map((name) => aboutOf(name)[1]))].map(
        (group) =>
          html`<h3>${group}</h3>
            ${names.filter((name) => aboutOf(name)[1] === group).map(link)}`,
      )}
    </div>
    <${Target} key=${chosen} name=${chosen} />
  </div>`;
}
