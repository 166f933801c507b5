// The picture of a card. Only those on show are drawn, a few at a time.

import { post } from "../core/api.js";
import { useAnswer } from "../core/hooks.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../core/html.js";
import { store } from "../core/store.js";

const AT_ONCE = 10;
/** Milliseconds for which the other cards leave the server to the picture of an edited one. */
const HEAD_START = 50;
const WIDTHS = [160, 240, 320, 480, 640, 800, 1100, 1500];
/** The last picture of each card, so that one that scrolls back into view is there at once. */
const known = new Map();
/** @type {Set<{ name: string, key: string, side: string, sign: string | undefined, changes: number, tell: () => void }>} */
const waiting = new Set();
let isAsking = false;

/** A card that is new or was edited goes first: the others most likely look as they did. */
const isEdited = ({ name, sign }) => known.get(name)?.sign !== sign;

async function askForWaiting() {
  if (isAsking) return;
  isAsking = true;
  await null; // The other cards of this update join first.
  while (waiting.size) {
    const edited = [...waiting].filter(isEdited);
    const next = edited.length ? edited : [...waiting];
    const [{ side }] = next;
    const batch = next.filter((each) => each.side === side).slice(0, AT_ONCE);
    for (const each of batch) waiting.delete(each);
    const faces = await post("/faces", { ...JSON.parse(side), keys: batch.map(({ key }) => key) }).catch(() => ({}));
    for (const { name, key, sign, changes, tell } of batch) {
      // A template that fails leaves the last picture on show.
      known.set(name, { face: faces[key] ?? known.get(name)?.face, sign, changes });
      tell();
    }
    if (edited.length && waiting.size && ![...waiting].some(isEdited)) {
      await new Promise((resolve) => setTimeout(resolve, HEAD_START));
    }
  }
  isAsking = false;
}

export function faceAddress(face, width) {
  return `/face/${face}.png?width=${WIDTHS.find((each) => each >= width * devicePixelRatio) ?? 2000}`;
}

/**
 * The key of a card's picture. `side` can have back, guides, look and language; `draft` is an action to try out.
 * @returns {{ face: string | undefined, tried: { answer: any, refusal: any } }}
 */
export function useFace(key, side, draft) {
  const sideName = JSON.stringify(side);
  const name = `${key} ${sideName}`;
  const [, redraw] = useState({});
  const last = useRef({ name, face: undefined });
  const tried = useAnswer(
    draft ? () => post("/try", { ...draft, ...side, show: key }).then((answer) => ({ ...answer, name })) : null,
    [name, draft, store.changes],
  );
  const isCurrent = known.get(name)?.changes === store.changes;
  useLayoutEffect(() => {
    if (isCurrent) return;
    const sign = store.byKey.get(key)?.sign;
    const wish = { name, key, side: sideName, sign, changes: store.changes, tell: () => redraw({}) };
    waiting.add(wish);
    askForWaiting();
    return () => void waiting.delete(wish);
  }, [name, store.changes]);
  // Between a save and its picture, the picture of the draft stays.
  const earlier = last.current.name === name ? last.current.face : undefined;
  const drafted = draft && tried.answer?.name === name ? tried.answer.face : undefined;
  const face = (draft ? drafted : isCurrent ? known.get(name).face : undefined) ?? earlier ?? known.get(name)?.face;
  last.current = { name, face };
  return { face, tried };
}

export function Picture({ face, shape, width, alt = "", children, ...rest }) {
  const style = { aspectRatio: shape, width: `${width}px` };
  return html`<span class=${classes("face", !face && "blank")} style=${style} ...${rest}>
    <img src=${face && faceAddress(face, width)} alt=${alt} draggable=${false} />${children}
  </span>`;
}

export function Face({ card, side = {}, draft, ...rest }) {
  const { face } = useFace(card.key, side, draft);
  return html`<${Picture} face=${face} shape=${card.shape} ...${rest} />`;
}

/** The width at which a card fits into so much room. */
export const fitted = (shape, width, height) => Math.max(40, Math.floor(Math.min(width, height * shape)));

/** The style that lays something over a part of a face, given in shares of it. */
export function over([x, y, width, height]) {
  return { left: `${100 * x}%`, top: `${100 * y}%`, width: `${100 * width}%`, height: `${100 * height}%` };
}
