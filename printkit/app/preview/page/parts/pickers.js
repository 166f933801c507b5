// Choosing an icon or a font.

import { ask } from "../core/api.js";
import { editWithFiles } from "../core/card-actions.js";
import { useAnswer } from "../core/hooks.js";
import { html, useState } from "../core/html.js";
import { store } from "../core/store.js";
import { counted, labelOf } from "../core/words.js";
import { Button, Dialog, openDialog } from "./controls.js";
import { chooseFiles } from "./drop.js";

export const Glyph = ({ path }) =>
  html`<svg class="glyph" viewBox="0 0 512 512" aria-hidden="true"><path d=${path} /></svg>`;

function IconPicker({ close, onPick, words }) {
  const [sought, setSought] = useState(words);
  const { answer } = useAnswer(() => ask("/icons", { words: sought }), sought);
  const pick = (name) => {
    close();
    // Once the dialog has given the focus back.
    setTimeout(onPick, 0, name);
  };
  const onKeyDown = (event) => {
    if (event.key !== "Enter" || !answer?.icons[0]) return;
    event.preventDefault();
    pick(answer.icons[0].name);
  };
  const count =
    answer &&
    (answer.total > answer.icons.length ? `The first ${answer.icons.length} of ` : "") + counted(answer.total, "icon");
  return html`<${Dialog} title="Choose an icon" close=${close} look="wide tall">
    <div class="bar">
      <input
        type="search"
        aria-label="Search the icons"
        placeholder="Search, such as sword or forest"
        value=${sought}
        onInput=${(event) => setSought(event.target.value)}
        onKeyDown=${onKeyDown}
      />
      <span class="muted">${count}</span>
    </div>
    <div class="body">
      <div class="glyphs">
        ${answer?.icons.map(({ name, path }) => html`<button type="button" key=${name} title=${name} onClick=${() => pick(name)}><${Glyph} path=${path} /><span>${name}</span></button>`)}
      </div>
    </div>
  <//>`;
}

/** @param {(name: string) => unknown} onPick */
export const pickIcon = (onPick, words = "") =>
  openDialog(({ close }) => html`<${IconPicker} close=${close} onPick=${onPick} words=${words} />`);

const ROLES = { title: "The game's title font", body: "The game's text font" };
export const fontStyle = (name) => ({ fontFamily: `"printkit-${name}", var(--sans)` });
export const fontLabel = (name) => ROLES[name] ?? labelOf(name);

function FontPicker({ close, onPick, value, choices }) {
  const pick = (name) => {
    close();
    onPick(name);
  };
  const addOwn = async (files) => {
    const answer = await editWithFiles("add-font", files);
    if (answer) pick(choices ? store.game.settings.fonts[answer.font] : answer.font);
  };
  const names = (choices ?? store.game.fonts).filter((name) => !["emoji", "symbols"].includes(name));
  return html`<${Dialog} title="Choose a font" close=${close}>
    <div class="body fonts">
      ${names.map(
        (name) =>
          html`<button type="button" aria-pressed=${name === value} onClick=${() => pick(name)}>
            <span style=${fontStyle(name)}>${store.game.name}</span><small>${fontLabel(name)}</small>
          </button>`,
      )}
    </div>
    <footer>
      <${Button} look="quiet" onClick=${() => pick("")}>Use the default<//>
      <${Button} icon="plus" onClick=${() => chooseFiles({ accept: ".ttf,.otf" }, addOwn)}>Add a font file…<//>
    </footer>
  <//>`;
}

export const pickFont = (props) => openDialog(({ close }) => html`<${FontPicker} close=${close} ...${props} />`);
