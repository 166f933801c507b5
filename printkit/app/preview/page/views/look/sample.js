// The card on which a look or a translation is shown.

import { html } from "../../core/html.js";
import { go } from "../../core/route.js";
import { store } from "../../core/store.js";
import { Button, Select } from "../../parts/controls.js";

const MOST_LISTED = 300;

export const sampleCard = () =>
  store.byKey.get(store.route.sample) ?? store.byKey.get(store.selected[0]) ?? store.cards[0];

export function CardChooser({ children }) {
  const { cards } = store;
  const index = cards.indexOf(sampleCard());
  const choose = (key) => go({ sample: key, box: null });
  const turn = (by) => choose(cards[(index + by + cards.length) % cards.length].key);
  const listed = cards.slice(Math.max(0, index - MOST_LISTED / 2)).slice(0, MOST_LISTED);
  return html`<div class="chooser">
    <${Button} icon="left" look="quiet" label="The card before" onClick=${() => turn(-1)} />
    <${Select}
      label="Card"
      value=${cards[index].key}
      choices=${listed.map(({ key, name }) => [key, name])}
      onPick=${choose}
    />
    <${Button} icon="right" look="quiet" label="The next card" onClick=${() => turn(1)} />${children}
  </div>`;
}
