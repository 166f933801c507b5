// All that the page knows. Every update draws the page anew, and only what differs reaches the screen.

/** @type {import("./types").Store} */
export const store = {
  isReady: false,
  isOnline: true,
  isNarrow: innerWidth < 900,
  edition: -1,
  changes: 0,
  catalogue: null,
  game: /** @type {any} */ (null),
  cards: [],
  byKey: new Map(),
  findings: [],
  broken: [],
  stale: false,
  checking: false,
  history: { undo: null, redo: null },
  route: Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
  selected: [],
  unsaved: new Map(),
  refusals: new Map(),
  saving: new Set(),
  busy: 0,
  home: "",
  texts: new Map(),
  boxes: { of: "", list: [] },
  translations: new Map(),
  toast: null,
  dialog: null,
};

let draw = () => {};
let isDue = false;

/** @param {() => void} listener */
export function whenUpdated(listener) {
  draw = listener;
}

/** @param {Partial<import("./types").Store>} [changes] */
export function update(changes) {
  Object.assign(store, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** Works a value out again only when one of the things that it depends on is another. */
export function derived(dependencies, compute) {
  let known = [];
  let value;
  return () => {
    const now = dependencies();
    if (!known.length || now.some((each, index) => each !== known[index])) [known, value] = [now, compute()];
    return value;
  };
}

/** The findings of `check`, with the errors that are known before it has run. */
export const allFindings = derived(
  () => [store.findings, store.broken],
  () => {
    const said = new Set(store.findings.map(({ message, line }) => `${line} ${message}`));
    return [...store.broken.filter(({ message, line }) => !said.has(`${line} ${message}`)), ...store.findings];
  },
);

export const findingsByCard = derived(
  () => [store.findings],
  () => {
    const byCard = new Map();
    for (const finding of store.findings) {
      for (const key of finding.severity === "notice" ? [] : (finding.keys ?? [])) {
        byCard.set(key, [...(byCard.get(key) ?? []), finding]);
      }
    }
    return byCard;
  },
);
