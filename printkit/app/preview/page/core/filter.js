// The cards that the search and the filters let through.

import { derived, findingsByCard, store } from "./store.js";
import { folded } from "./words.js";

const searched = new WeakMap();

function wordsOf(card) {
  if (!searched.has(card)) {
    const values = [...Object.values(card.typed), ...Object.values(card.inherited)];
    searched.set(card, folded([card.name, card.type, card.text, ...values].join(" ")));
  }
  return searched.get(card);
}

export const pileOf = (card) => (card.piece ? "pieces" : card.pile);

/** @type {() => import("./types").Card[]} */
export const shownCards = derived(
  () => {
    const { q, type, pile, flagged } = store.route;
    return [store.cards, q, type, pile, flagged && store.findings];
  },
  () => {
    const { q = "", type, pile, flagged } = store.route;
    const words = folded(q).split(/\s+/).filter(Boolean);
    return store.cards.filter(
      (card) =>
        (!type || card.type === type) &&
        (!pile || pileOf(card) === pile) &&
        (!flagged || findingsByCard().has(card.key)) &&
        words.every((word) => wordsOf(card).includes(word)),
    );
  },
);

export const piles = derived(
  () => [store.cards],
  () => [...new Set(store.cards.map(pileOf))],
);

export const colorOf = (type) => store.game.types.find(({ name }) => name === type)?.color ?? store.game.color;
