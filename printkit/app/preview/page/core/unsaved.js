// What was typed and is not saved yet. The server keeps a copy, and the browser whatever has not reached it.

import { ask, post } from "./api.js";
import { inTurn, send, toast, undo } from "./edits.js";
import { KINDS, nameOf, savedText } from "./kinds.js";
import { store, update } from "./store.js";
import { counted } from "./words.js";

const KEEP_MILLISECONDS = 400;
/** @type {Record<string, import("./types").Entry | null>} */
let outbox = {};
let keepTimer = 0;

const outboxName = () => `printkit unsaved ${store.home}`;
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function put(name, entry) {
  if (entry) store.unsaved.set(name, entry);
  else store.unsaved.delete(name);
  outbox[name] = entry;
  storeOutbox();
  clearTimeout(keepTimer);
  keepTimer = setTimeout(sendOutbox, KEEP_MILLISECONDS);
  update();
}

function storeOutbox() {
  // The browser's storage may be full or switched off, which leaves the server's copy.
  try {
    if (Object.keys(outbox).length) localStorage.setItem(outboxName(), JSON.stringify(outbox));
    else localStorage.removeItem(outboxName());
  } catch {}
}

async function sendOutbox() {
  const entries = { ...outbox };
  if (!Object.keys(entries).length || !(await post("/keep", { entries }).catch(() => null))) return;
  for (const name in entries) if (outbox[name] === entries[name]) delete outbox[name];
  storeOutbox();
}

/** The server's copy is a file, which may have been damaged. */
function isSound(name, entry) {
  try {
    return nameOf(entry) === name && typeof entry.to === "string" && KINDS[entry.kind].label(entry) !== "";
  } catch {
    return false;
  }
}

export async function restoreUnsaved() {
  const { home, entries } = await ask("/unsaved");
  store.home = home;
  try {
    outbox = { ...JSON.parse(localStorage.getItem(outboxName()) ?? "{}"), ...outbox };
  } catch {}
  for (const [name, entry] of Object.entries({ ...entries, ...outbox })) {
    if (isSound(name, entry)) store.unsaved.set(name, entry);
  }
  for (const [name, { errors }] of store.refusals) if (errors[0].code === "offline") store.refusals.delete(name);
  followCards(true);
  // It was saved after all, and the page was closed before it could say so.
  for (const [name, entry] of store.unsaved) {
    if (KINDS[entry.kind].saved(entry) !== undefined && savedText(entry) === entry.to) put(name, null);
  }
  await sendOutbox();
}

/** Keeps each entry's description of its card true, since only that finds the card once the server is started anew. */
export function followCards(isNewServer) {
  for (const [name, entry] of [...store.unsaved].filter(([, entry]) => entry.key)) {
    const named = store.cards.filter((card) => card.name === entry.cardName);
    const found =
      store.cards.find(({ sign }) => sign === entry.sign) ?? (named.length === 1 && entry.isUnique && named[0]);
    const card = store.byKey.get(entry.key) ?? (isNewServer && found);
    if (!card || (card.key === entry.key && card.sign === entry.sign)) continue;
    const moved = { ...entry, ...about(card) };
    put(name, null);
    put(nameOf(moved), moved);
  }
}

function about({ key, sign, name }) {
  return { key, sign, cardName: name, isUnique: store.cards.filter((card) => card.name === name).length === 1 };
}

/** Notes the text of an input. */
export function type(where, text) {
  const name = nameOf(where);
  const known = store.unsaved.get(name);
  store.refusals.delete(name);
  if (text === savedText(where) && !store.saving.has(name)) return known ? put(name, null) : update();
  const card = !known && store.byKey.get(where.key);
  put(name, { from: KINDS[where.kind].saved(where) ?? null, ...where, ...(card && about(card)), ...known, to: text });
}

export function discard(where) {
  store.refusals.delete(nameOf(where));
  put(nameOf(where), null);
}

/** Whether the file has another value than when the typing began. In a whole text, only the server can tell. */
export function isInConflict(entry) {
  const [name, saved] = [nameOf(entry), KINDS[entry.kind].saved(entry)];
  if (entry.kind === "text") return store.refusals.get(name)?.errors[0].code === "conflict";
  return !store.saving.has(name) && saved !== undefined && !isSame(saved, entry.from) && savedText(entry) !== entry.to;
}

/**
 * `keepMine` settles a conflict; `force` saves in spite of the errors that it brings.
 * @returns {Promise<boolean>} Whether it is saved now.
 */
export function save(where, { keepMine = false, force = false } = {}) {
  const [name, kind] = [nameOf(where), KINDS[where.kind]];
  if (!store.unsaved.has(name)) return Promise.resolve(true);
  return inTurn(async () => {
    const entry = store.unsaved.get(name);
    if (!entry || (isInConflict(entry) && !keepMine)) return !entry;
    store.saving.add(name);
    try {
      const answer = await send("/edit", {
        ...kind.request(keepMine ? { ...entry, from: kind.saved(entry) } : entry),
        force,
      });
      await kind.after?.(entry);
      const later = store.unsaved.get(name);
      const from = entry.kind === "text" ? entry.to : kind.saved(entry);
      put(name, later && later.to !== entry.to ? { ...later, from } : null);
      store.refusals.delete(name);
      tell(answer);
      return true;
    } catch (refusal) {
      if (!refusal.errors) throw refusal;
      store.refusals.set(name, refusal);
      return false;
    } finally {
      store.saving.delete(name);
    }
  });
}

export function tell({ renamed, copied }) {
  if (copied) toast({ text: `The game has its own copy of the look now, in ${copied}.` });
  if (!renamed?.others && !renamed?.left) return;
  const hint = renamed.left ? `In ${counted(renamed.left, "place")} it may be the everyday word, and was left.` : "";
  toast({
    text: `${renamed.old} was renamed in ${counted(renamed.others, "other place")} too.`,
    hint,
    action: ["Undo", undo],
  });
}

export const saveAll = () => Promise.all([...store.unsaved.values()].map((entry) => save(entry)));

/** All that an input needs to show one value and to change it. */
export function typed(where) {
  const name = nameOf(where);
  const entry = store.unsaved.get(name);
  return {
    where,
    entry,
    value: entry ? entry.to : savedText(where),
    refusal: store.refusals.get(name),
    isInConflict: Boolean(entry && isInConflict(entry)),
    type: (text) => type(where, text),
    save: (how) => save(where, how),
    discard: () => discard(where),
    set: (text) => {
      type(where, text);
      return save(where);
    },
  };
}

/** The request that tries out all that is typed on a card; null if nothing is. */
export function cardDraft(card) {
  const entries = [...store.unsaved.values()].filter(({ kind, key }) => kind === "card" && key === card.key);
  const fields = Object.fromEntries(entries.map(({ field, to }) => [field, { to }]));
  return entries.length ? { action: "set-cards", cards: { [card.key]: fields }, markup: card.markup } : null;
}
