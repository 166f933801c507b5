// Where the user is. It is kept in the address, so that a reload and the Back button work.

import { store, update } from "./store.js";

const OF_ONE_VIEW = { card: null, file: null, line: null, section: null, box: null };

/**
 * @param {Record<string, any>} changes An empty value leaves the address.
 * @param {boolean} [isStep] Whether Back should return to where the user is now.
 */
export function go(changes, isStep = false) {
  const entries = Object.entries({ ...store.route, ...changes }).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(entries.map(([name, value]) => [name, String(value)]));
  // A browser refuses an address that changes too often, as it can while a key is held down.
  try {
    history[isStep ? "pushState" : "replaceState"](null, "", `#${query}`);
  } catch {}
  update({ route: Object.fromEntries(query) });
}

export const view = () => store.route.view ?? "cards";

export function show(name, more = {}) {
  go({ ...OF_ONE_VIEW, view: name === "cards" ? null : name, ...more }, true);
}

/** @param {string} key */
export function openCard(key) {
  const isBesideCards = ["cards", "table", "checks"].includes(view());
  if (isBesideCards) go({ card: key }, !store.route.card);
  else show("cards", { card: key });
}

/** Opens one of the deck's text files, at a line. */
export function openFile(file, line) {
  if (file === store.game?.rules) show("rules", { line });
  else if (file.endsWith(".j2")) show("look", { section: "source", file, line });
  else show("game", { section: "files", file, line });
}

addEventListener("popstate", () => update({ route: Object.fromEntries(new URLSearchParams(location.hash.slice(1))) }));
