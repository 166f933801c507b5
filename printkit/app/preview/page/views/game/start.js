// The first page, in a folder that has no deck.

import { ask, upload } from "../../core/api.js";
import { edit, toastRefusal } from "../../core/edits.js";
import { useAnswer } from "../../core/hooks.js";
import { classes, html, useState } from "../../core/html.js";
import { show } from "../../core/route.js";
import { store } from "../../core/store.js";
import { labelOf } from "../../core/words.js";
import { Button, Labelled, Spinner } from "../../parts/controls.js";
import { chooseFiles, useDrop } from "../../parts/drop.js";
import { fitted, Picture } from "../../parts/face.js";
import { Icon } from "../../parts/icons.js";
import { Columns, useColumns } from "./columns.js";

const start = async (given) => (await edit("start", given)) && show("cards");

function Import({ list, name, setName, back }) {
  const [options, setOptions] = useState(null);
  const read = useColumns(list, options);
  return html`<div class="start">
    <h2>Is this how your cards should be read?</h2>
    <p class="lead">Above each column stands what printkit took it for. Change any that is wrong.</p>
    <div class="panel"><${Columns} read=${read} onChange=${setOptions} /></div>
    <div class="row finish">
      <${Labelled} label="The game's name"><input value=${name} onInput=${(event) => setName(event.target.value)} /><//
      ><span class="spacer" />
      <${Button} onClick=${back}>Back<//>
      <${Button}
        look="primary"
        disabled=${!read.answer || read.isLoading || store.busy > 0}
        onClick=${() => start({ list, options, name })}
        >Make the game<//
      >
    </div>
  </div>`;
}

export function StartView() {
  const offers = useAnswer(() => ask("/start"), store.changes).answer;
  const [list, setList] = useState(/** @type {object | null} */ (null));
  const [typedName, setName] = useState(/** @type {string | null} */ (null));
  const [isSending, setSending] = useState(false);
  const name = typedName ?? labelOf(offers?.name ?? "").replace(/ \p{Ll}/gu, (letter) => letter.toUpperCase());

  async function take(files) {
    setSending(true);
    await upload(files).then((batch) => setList({ batch }), toastRefusal);
    setSending(false);
  }
  const drop = useDrop(take);
  const submitted = (action) => (event) => [event.preventDefault(), action(new FormData(event.target))];
  if (list)
    return html`<div class="scroll canvas">
      <${Import} list=${list} name=${name} setName=${setName} back=${() => setList(null)} />
    </div>`;
  return html`<div class="scroll canvas" ...${drop.handlers}>
    <div class="start">
      <h2>Make a card game</h2>
      <p class="lead">It is kept as plain files in <b>${offers?.folder ?? "this folder"}</b>.</p>
      <div class="ways">
        <form class="panel" onSubmit=${submitted(() => start({ name }))}>
          <span class="emblem"><${Icon} name="cards" /></span>
          <h3>Start a new game</h3>
          <p class="muted">A few cards and a short rulebook, to turn into your own.</p>
          <span class="spacer" />
          <${Labelled} label="The game's name"
            ><input value=${name} onInput=${(event) => setName(event.target.value)}
          /><//>
          <${Button} type="submit" look="primary">Start a new game<//>
        </form>
        <div class="panel">
          <span class="emblem"><${Icon} name="table" /></span>
          <h3>Bring your cards</h3>
          <div class=${classes("dropzone", drop.isOver && "over")}>
            ${isSending ? html`<${Spinner} label="Taking the files" />` : html`<p>Drop a spreadsheet, or a folder of pictures</p>`}
            <div class="row">
              <${Button} onClick=${() => chooseFiles({ multiple: true }, take)}>Choose a file…<//>
              <${Button} onClick=${() => chooseFiles({ webkitdirectory: true }, take)}>Choose a folder…<//>
            </div>
          </div>
          ${offers?.lists.length > 0 && html`<p class="place"><span class="label">In this folder</span>${offers.lists.map((file) => html`<button type="button" class="chip" onClick=${() => setList({ file })}>${file === "." ? "Its pictures" : file}</button>`)}</p>`}
          <form class="joined" onSubmit=${submitted((data) => setList({ link: data.get("link") }))}>
            <input
              name="link"
              required
              aria-label="A Google Sheet's link"
              placeholder="Or paste a Google Sheet's link"
              autocomplete="off"
            /><${Button} type="submit">Read it<//>
          </form>
        </div>
      </div>
      <h3>Or copy a finished game, and change it</h3>
      <div class="gallery">
        ${offers?.games.map(
          (game) =>
            html`<button
              type="button"
              class="panel"
              aria-label=${`Copy ${game.name}`}
              onClick=${() => start({ game: game.id })}
            >
              <span class="fan"
                >${game.faces.map(({ face, shape }, index) => html`<${Picture} face=${face} shape=${shape} width=${index === 2 ? fitted(shape, 170, 190) : fitted(shape, 120, 150)} />`)}</span
              >
              <b>${game.name}</b><small>${game.about}</small>
            </button>`,
        )}
      </div>
    </div>
  </div>`;
}
