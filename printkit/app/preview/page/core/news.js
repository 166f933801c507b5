// Follows the server, which answers as soon as anything has changed.

import { ask } from "./api.js";
import { go } from "./route.js";
import { store, update } from "./store.js";
import { followCards, restoreUnsaved } from "./unsaved.js";

const RETRY_MILLISECONDS = 700;

export async function followNews() {
  for (;;) {
    try {
      const isNew = !store.isReady || !store.isOnline;
      const news = await ask("/state", { since: isNew ? -1 : store.edition });
      takeNews(news);
      if (isNew) await restoreUnsaved();
      update({ isReady: true, isOnline: true });
    } catch {
      update({ isOnline: false });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

/** An edit's answer brings news too, so the same news can come twice, and out of turn. */
export function takeNews({ whole, cards, order, ...parts }) {
  if (!whole && parts.edition <= store.edition) return;
  if (whole || order || cards.length) {
    const open = store.byKey.get(store.route.card);
    const changed = new Map(cards.map((card) => [card.key, card]));
    const keys = order ?? (whole ? [] : store.cards.map((card) => card.key));
    store.cards = keys.map((key) => changed.get(key) ?? store.byKey.get(key));
    store.byKey = new Map(store.cards.map((card) => [card.key, card]));
    store.selected = store.selected.filter((key) => store.byKey.has(key));
    // A server that was started anew has other keys.
    const same = whole && open && store.cards.find((card) => card.sign === open.sign);
    if (same) go({ card: same.key });
    followCards(false);
  }
  // A new server counts from the start again.
  if (whole || "changes" in parts) parts.changes = parts.edition;
  update(parts);
}
