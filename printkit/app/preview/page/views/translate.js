// A card in two languages, side by side, with its translation to edit.

import { ask } from "../core/api.js";
import { inTurn, send } from "../core/edits.js";
import { useAnswer, useViewport } from "../core/hooks.js";
import { classes, html } from "../core/html.js";
import { KINDS } from "../core/kinds.js";
import { go } from "../core/route.js";
import { store } from "../core/store.js";
import { typed } from "../core/unsaved.js";
import { capitalised, counted, languageName } from "../core/words.js";
import { Button, Dialog, Empty, Form, Labelled, openDialog, Select, Spinner, Tabs } from "../parts/controls.js";
import { Face, fitted } from "../parts/face.js";
import { Field } from "../parts/field.js";
import { Findings } from "../parts/findings.js";
import { Pages, usePages } from "../parts/made.js";
import { CardChooser, sampleCard } from "./look/sample.js";

const OF_A_CARD = { name: "Name", text: "Text", flavor: "Flavour" };
const USUAL = ["fr", "de", "es", "it", "pt-BR", "nl", "pl", "ja", "zh", "ko", "en"];

function LanguageDialog({ close }) {
  const add = async (values) =>
    go({ language: (await inTurn(() => send("/edit", { action: "add-language", ...values }))).language });
  return html`<${Dialog} title="Add a language" close=${close}>
    <${Form} verb="Add" close=${close} onSubmit=${add}>
      <${Labelled}
        label="Language"
        about="Its name or its tag, such as French or pt-BR. The translation is kept as a .po file, which Poedit and Weblate open too."
      >
        <input name="language" list="languages" required autocomplete="off" />
        <datalist id="languages">
          ${USUAL.map((tag) => html`<option value=${tag}>${languageName(tag)}</option>`)}
        </datalist>
      <//>
    <//>
  <//>`;
}

function useMessages(language, key) {
  const whereOf = ({ context, source }) => ({ kind: "translation", language, context, source, key });
  const load = async () => {
    const answer = await ask("/messages", { language, key });
    for (const message of answer.messages ?? [])
      store.translations.set(KINDS.translation.name(whereOf(message)), message.text);
    return { ...answer, of: `${language} ${key}` };
  };
  const { answer, refusal } = useAnswer(load, [language, key, store.changes]);
  const messages =
    answer?.of === `${language} ${key}`
      ? answer.messages.map((message) => ({ ...message, where: whereOf(message) }))
      : null;
  return { ...answer, messages, errors: refusal?.errors };
}

function Message({ message: { where, context, note, source, state, earlier, text }, card }) {
  const confirm = () => inTurn(() => send("/edit", KINDS.translation.request({ ...where, from: text, to: text })));
  const what = card && context === "field" ? note.replace(/ of the (card|piece) \S+$/, "") : note;
  return html`<div class=${classes("message-pair", state)}>
    <div>
      <span class="label">${card && context in OF_A_CARD ? OF_A_CARD[context] : capitalised(what)}</span>
      <p dir="auto">${source}</p>
    </div>
    <div>
      <${Field}
        where=${where}
        widget="long"
        rows="1"
        card=${card}
        lang=${where.language}
        label=${languageName(where.language)}
        aria-label=${`Translation of the ${note}`}
        placeholder="Not translated yet"
      />
      ${state === "fuzzy" && html`<p class="review">${earlier ? html`It was made for <q>${earlier}</q>.` : "It needs a review."} <button type="button" class="link" onClick=${confirm}>It is right</button></p>`}
    </div>
  </div>`;
}

function CardPair({ language }) {
  const card = sampleCard();
  const port = useViewport();
  const { messages, unfinished = [], findings, errors } = useMessages(language, card.key);
  const entry = messages?.map(({ where }) => typed(where).entry).find(Boolean);
  const width = fitted(card.shape, Math.min(300, port.width / 2 - 36), Math.max(240, port.height * 0.5));
  const later =
    store.cards.slice(store.cards.indexOf(card) + 1).find(({ key }) => unfinished.includes(key))?.key ??
    unfinished.find((key) => key !== card.key);
  return html`<div class="split halves">
    <div class="scroll canvas pair" ref=${port.ref}>
      <div class="row">
        <figure>
          <${Face} card=${card} width=${width} alt=${card.name} />
          <figcaption>${store.game.language ? languageName(store.game.language) : "Original"}</figcaption>
        </figure>
        <figure>
          <${Face}
            card=${card}
            side=${{ language }}
            draft=${entry && KINDS.translation.request(entry)}
            width=${width}
            alt=${`${card.name} in ${languageName(language)}`}
          />
          <figcaption>${languageName(language)}</figcaption>
        </figure>
      </div>
      <${CardChooser} />
      <p class="muted">
        ${unfinished.length ? `${counted(unfinished.length, "card")} still to translate` : "Every card is translated"}
      </p>
      ${later && html`<${Button} look="small" onClick=${() => go({ sample: later })}>Next to translate<//>`}
    </div>
    <div class="scroll padded">
      ${messages?.map((message) => html`<${Message} key=${JSON.stringify(message.where)} message=${message} card=${card} />`)}
      <${Findings} findings=${errors ?? findings} isBrief />
    </div>
  </div>`;
}

const TranslatedPages = ({ language }) =>
  html`<${Pages}
    pages=${usePages({ "--parts": "rules", "--language": language })}
    width=${400}
    pick=${(files) => files.filter(({ name }) => name.endsWith("-rules.pdf"))}
    keepsLast
  />`;

function Rest({ language }) {
  const { messages, findings, errors } = useMessages(language, "");
  return html`<div class="split halves">
    ${store.game.rules && html`<div class="scroll canvas"><${TranslatedPages} language=${language} /></div>`}
    <div class="scroll padded">
      ${errors ? html`<${Findings} findings=${errors} />` : !messages && html`<${Spinner} label="Gathering the texts" />`}
      <${Findings} findings=${findings} />
      ${messages?.map((message) => html`<${Message} key=${JSON.stringify(message.where)} message=${message} />`)}
    </div>
  </div>`;
}

export function TranslateView() {
  const { languages } = store.game;
  const language = languages.includes(store.route.language) ? store.route.language : languages[0];
  const section = store.route.section ?? "cards";
  if (!language) {
    return html`<${Empty} icon="translate" title="One game, in several languages">
      <p>
        Art, figures and layout are shared, so only the words are translated. What is not translated yet prints as it
        is.
      </p>
      <${Button} look="primary" onClick=${() => openDialog(LanguageDialog)}>Add a language<//>
    <//>`;
  }
  return html`<div class="bar toolbar">
      <${Select}
        label="Language"
        value=${language}
        choices=${languages.map((tag) => [tag, languageName(tag)])}
        onPick=${(tag) => go({ language: tag })}
      />
      <${Tabs}
        label="Texts"
        value=${section}
        choices=${[
          ["cards", "Cards"],
          ["rest", "Rules and other words"],
        ]}
        onPick=${(name) => go({ section: name })}
      />
      <span class="spacer" /><${Button} icon="plus" label="Add a language" onClick=${() => openDialog(LanguageDialog)}
        >Language<//
      >
    </div>
    <${section === "rest" ? Rest : CardPair} language=${language} />`;
}
