// The look of the cards: a gallery to choose from, its settings and boxes, and its source.

import { edit } from "../../core/edits.js";
import { useViewport } from "../../core/hooks.js";
import { html, useMemo } from "../../core/html.js";
import { go } from "../../core/route.js";
import { store } from "../../core/store.js";
import { labelOf } from "../../core/words.js";
import { Button, Empty, Select, Tabs } from "../../parts/controls.js";
import { Face, fitted, Picture, useFace } from "../../parts/face.js";
import { Icon } from "../../parts/icons.js";
import { SourceEditor, textDraft } from "../../parts/source.js";
import { makeDeckFile, NeedsDeckFile } from "../cards/lists.js";
import { Design } from "./design.js";
import { CardChooser, sampleCard } from "./sample.js";

/** Two cards of different types, and with as much on them as any has. */
function samples() {
  const fullness = (card) =>
    Object.keys(card.typed).length + Number("image" in card.typed) * 3 + Number(card.text.length > 40);
  const cards = store.cards
    .filter(({ piece }) => !piece)
    .slice(0, 200)
    .sort((one, other) => fullness(other) - fullness(one));
  const first = cards[0] ?? store.cards[0];
  return [first, cards.find(({ type }) => type !== first.type) ?? cards[1] ?? first];
}

function Gallery() {
  const { game, catalogue } = store;
  const keys = useMemo(() => samples().map(({ key }) => key), [store.cards.length]);
  const cards = keys.map((key) => store.byKey.get(key) ?? store.cards[0]);
  const own = game.look.isBundled ? [] : [{ name: game.look.name, about: "The game's own template.", isOwn: true }];
  async function choose(name) {
    if (game.hasDeckFile || (await makeDeckFile()))
      await edit("choose-look", { name }, `The cards have the look ${labelOf(name)} now.`);
  }
  return html`<div class="scroll canvas">
    <div class="gallery">
      ${[...own, ...catalogue.looks.filter(({ kind }) => kind === "card")].map(({ name, about, isOwn }) => {
        const isChosen = name === game.look.name;
        const side = isOwn ? {} : { look: name };
        return html`<button
          type="button"
          key=${name}
          class="panel"
          aria-pressed=${isChosen}
          aria-label=${isOwn ? name : labelOf(name)}
          onClick=${() => (isChosen ? go({ section: "design" }) : choose(name))}
        >
          <span class="fan">
            <${Face} card=${cards[1]} side=${{ ...side, back: true }} width=${fitted(cards[1].shape, 130, 164)} />
            <${Face} card=${cards[1]} side=${side} width=${fitted(cards[1].shape, 130, 164)} />
            <${Face} card=${cards[0]} side=${side} width=${fitted(cards[0].shape, 190, 208)} />
          </span>
          <b
            >${isOwn ? name : labelOf(name)}${isChosen && html`<span class="chosen"><${Icon} name="check" />In use</span>`}</b
          ><small>${about}</small>
        </button>`;
      })}
    </div>
  </div>`;
}

function Source() {
  const { game, route } = store;
  const files = game.files.filter((name) => name.endsWith(".j2"));
  const file = [route.file, game.look.name, files[0]].find((name) => files.includes(name));
  const [card, port] = [sampleCard(), useViewport()];
  const { face, tried } = useFace(card.key, { back: route.back }, file ? textDraft(file) : null);
  const copy = async () => go({ file: (await edit("copy-template", { key: card.key, back: route.back }))?.file });
  return html`<div class="split wide-first">
    ${
      file
        ? html`<${SourceEditor} key=${file} file=${file} errors=${tried.answer?.findings ?? tried.refusal?.errors}>
            <${Select} label="Template" value=${file} choices=${files} onPick=${(name) => go({ file: name })} />
          <//>`
        : html`<${Empty} icon="look" title="This look comes with printkit">
            <p>A copy becomes the game's own, as a plain file that you can change here or in any editor.</p>
            <${Button} look="primary" onClick=${copy}>Make a copy to edit<//>
          <//>`
    }
    <div class="canvas easel" ref=${port.ref}>
      <${Picture}
        face=${face}
        shape=${card.shape}
        width=${fitted(card.shape, port.width - 48, port.height - 110)}
        alt=${card.name}
      />
      <${CardChooser}
        ><${Button}
          icon="flip"
          look="quiet"
          label="Show the back"
          aria-pressed=${Boolean(route.back)}
          onClick=${() => go({ back: !route.back })}
      /><//>
    </div>
  </div>`;
}

const SECTIONS = { gallery: Gallery, design: Design, source: Source };

export function LookView() {
  const section = store.route.section in SECTIONS ? store.route.section : "gallery";
  const canShow = store.game.hasDeckFile || section === "gallery";
  return html`<div class="bar toolbar">
      <${Tabs}
        label="Look"
        value=${section}
        choices=${[
          ["gallery", "Gallery"],
          ["design", "Design"],
          ["source", "Source"],
        ]}
        onPick=${(name) => go({ section: name, box: null }, true)}
      />
      <span class="muted roomy-only"
        >${{ gallery: "Each look is shown with your own cards.", design: "Click a part of the card to change it on every card." }[section]}</span
      >
    </div>
    ${canShow ? html`<${SECTIONS[section]} />` : html`<${NeedsDeckFile} what="its look" />`}`;
}
