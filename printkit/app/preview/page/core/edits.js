// Sends edits one after the other, and says how they went.

import { post } from "./api.js";
import { takeNews } from "./news.js";
import { store, update } from "./store.js";
import { sentence } from "./words.js";

const TOAST_MILLISECONDS = 6000;
let queue = Promise.resolve();
let toastTimer = 0;

/**
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTurn(work) {
  update({ busy: store.busy + 1 });
  const done = queue.then(work);
  queue = done.then(finished, finished);
  return done;
}

const finished = () => update({ busy: store.busy - 1 });

/** Call it in turn. */
export async function send(path, request) {
  const answer = await post(path, { ...request, since: store.edition });
  takeNews(answer.state);
  return answer;
}

/** @param {import("./types").Store["toast"]} message */
export function toast(message) {
  clearTimeout(toastTimer);
  update({ toast: message });
  toastTimer = setTimeout(() => update({ toast: null }), TOAST_MILLISECONDS * (message?.isError ? 2 : 1));
}

export function toastRefusal(refusal, retry) {
  if (!refusal.errors) throw refusal;
  const [first, ...others] = refusal.errors;
  const hint = others[0] && first.code === "cannot-edit" ? sentence(others[0].message) : first.hint;
  const action = refusal.canForce && retry ? ["Do it anyway", retry] : undefined;
  toast({ isError: true, text: sentence(first.message), hint, action: /** @type {any} */ (action) });
}

/**
 * An edit that holds nothing typed, so a refusal needs only to be told. It then gives null.
 * @param {string} action
 * @param {object | (() => object)} [given] A function is called when the edit's turn has come.
 * @param {string} [done] What to say afterwards, beside an Undo button.
 */
export async function edit(action, given = {}, done = "") {
  try {
    const answer = await inTurn(() => send("/edit", { action, ...(given instanceof Function ? given() : given) }));
    if (done && answer.label) toast({ text: done, action: ["Undo", undo] });
    return answer;
  } catch (refusal) {
    toastRefusal(refusal, () => edit(action, { ...(given instanceof Function ? given() : given), force: true }, done));
    return null;
  }
}

async function takeBack(isRedo) {
  try {
    const { label } = await inTurn(() => send("/undo", { redo: isRedo }));
    if (label) toast({ text: `${isRedo ? "Redone" : "Undone"}: ${label}` });
  } catch (refusal) {
    toastRefusal(refusal);
  }
}

export const undo = () => takeBack(false);
export const redo = () => takeBack(true);
