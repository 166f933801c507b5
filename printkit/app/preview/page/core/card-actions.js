// What the grid, the table and the open card can all do to cards.

import { upload } from "./api.js";
import { edit, toastRefusal } from "./edits.js";
import { shownCards } from "./filter.js";
import { go, openCard } from "./route.js";
import { store, update } from "./store.js";
import { counted } from "./words.js";

const named = (keys) => (keys.length === 1 ? store.byKey.get(keys[0])?.name : counted(keys.length, "card"));

/** Gives the new card's key. */
export async function addCard(after, isPiece = false) {
  const answer = await edit("add-card", { after, isPiece, type: store.route.type });
  if (answer) go({ q: null, pile: null, flagged: null, ...(isPiece && { type: null }) });
  return answer?.added[0];
}

export async function duplicateCards(keys) {
  const answer = await edit("duplicate-cards", { keys }, `Duplicated ${named(keys)}`);
  if (!answer) return;
  update({ selected: answer.added });
  if (store.route.card && answer.added.length === 1) openCard(answer.added[0]);
}

export async function deleteCards(keys) {
  const answer = await edit("delete-cards", { keys }, `Deleted ${named(keys)}`);
  if (answer && keys.includes(store.route.card)) go({ card: null });
}

/** By so many places among the cards on show. */
export function moveCards(keys, places) {
  return edit("move-cards", () => {
    const cards = shownCards();
    const indexes = cards.flatMap(({ key }, index) => (keys.includes(key) ? [index] : []));
    const from = places < 0 ? indexes[0] : indexes[indexes.length - 1];
    return { keys, to: cards[Math.max(0, Math.min(cards.length - 1, from + places))].key, isAfter: places > 0 };
  });
}

/** An edit that takes dropped files. */
export async function editWithFiles(action, files, given = {}, done = "") {
  try {
    return await edit(action, { ...given, batch: await upload(files) }, done);
  } catch (refusal) {
    toastRefusal(refusal);
    return null;
  }
}
