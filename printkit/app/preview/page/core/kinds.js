// The kinds of thing that can be typed: where each is kept, and how it is saved.

import { ask } from "./api.js";
import { openCard, openFile, show } from "./route.js";
import { store, update } from "./store.js";
import { asInput, labelOf, languageName } from "./words.js";

/** The short form of an entry, such as a symbol that is only an icon, stands for the key `plain`. */
export function settingAt(path, plain) {
  let value = store.game?.settings;
  for (const part of path) value = typeof value === "object" ? value?.[part] : part === plain ? value : undefined;
  return value ?? null;
}

export async function loadText(file) {
  const { text } = await ask("/text", { file });
  store.texts.set(file, text);
  update();
}

export async function loadBoxes(key, back) {
  const { boxes } = await ask("/boxes", { key, back });
  update({ boxes: { of: `${key} ${back}`, list: boxes } });
}

const boxOf = ({ key, back, index }) => (store.boxes.of === `${key} ${back}` ? store.boxes.list[index] : undefined);
export const boxRequest = (where) => ({ key: where.key, back: where.back, index: where.index, id: boxOf(where)?.id });

/**
 * `saved` is the value in the file, or undefined where the page does not know it.
 * @type {Record<string, {
 *   name: (where: any) => string, saved: (where: any) => any, request: (entry: any) => object,
 *   label: (entry: any) => string, open: (entry: any) => unknown, after?: (entry: any) => unknown,
 * }>}
 */
export const KINDS = {
  card: {
    name: ({ key, field }) => `${key} ${field}`,
    saved: ({ key, field }) => store.byKey.get(key) && (store.byKey.get(key)?.typed[field] ?? ""),
    request: ({ key, field, from, to }) => ({ action: "set-cards", cards: { [key]: { [field]: { from, to } } } }),
    label: ({ cardName, field }) => `${cardName}: ${labelOf(field)}`,
    open: ({ key }) => openCard(key),
  },
  setting: {
    name: ({ path }) => JSON.stringify(path),
    saved: ({ path, plain }) => settingAt(path, plain),
    request: ({ path, from, to }) => ({ action: "set", path, from, to }),
    label: ({ path }) => path.map((part) => labelOf(String(part))).join(": "),
    open: ({ path }) => (path[0] === "look" ? show("look", { section: "design" }) : show("game", { section: path[0] })),
  },
  text: {
    name: ({ file }) => file,
    saved: ({ file }) => store.texts.get(file),
    request: ({ file, from, to }) => ({ action: "save-text", file, from, to }),
    label: ({ file }) => file,
    open: ({ file }) => openFile(file, null),
    after: ({ file }) => loadText(file),
  },
  box: {
    name: ({ key, back, index, field }) => `${key} ${back} ${index} ${field}`,
    saved(where) {
      const box = boxOf(where);
      const value = box && ((where.field === "words" ? wordsOf(box) : box.typed[where.field]) ?? "");
      return where.field !== "words" && value?.includes("{") ? "" : value;
    },
    request: (entry) => ({
      action: "set-box",
      ...boxRequest(entry),
      ...(entry.field === "words" ? { words: entry.to } : { values: { [entry.field]: entry.to } }),
    }),
    label: ({ field }) => `A box of the look: ${labelOf(field)}`,
    open: ({ key, back, index }) => show("look", { section: "design", sample: key, back, box: index }),
    after: ({ key, back }) => loadBoxes(key, back),
  },
  translation: {
    name: ({ language, context, source, key }) => JSON.stringify([language, context, source, key]),
    saved: (where) => store.translations.get(KINDS.translation.name(where)),
    request: ({ language, context, source, key, from, to }) => ({
      action: "translate",
      language,
      context,
      source,
      key,
      from,
      to,
    }),
    label: ({ language, source }) => `${languageName(language)}: ${source.slice(0, 40)}`,
    open: ({ language, key }) => show("translate", { language, sample: key, section: key ? null : "rest" }),
    after: (entry) => store.translations.set(KINDS.translation.name(entry), entry.to),
  },
};

/** The fixed words of a text box; null if the template works them out. */
export function wordsOf({ content }) {
  if (content === null || /[<{]/.test(content)) return null;
  return content.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
}

export const nameOf = (where) => `${where.kind} ${KINDS[where.kind].name(where)}`;

export function savedText(where) {
  const value = KINDS[where.kind].saved(where);
  // A place of the look that is to stay empty differs from one whose field is guessed.
  return value === "" && where.path?.[0] === "look" ? "-" : asInput(value);
}
