// One card beside its values. The face is redrawn as one types; the file changes only on Save.

import { focusTile, markOpen } from "./grid.js";
import { ask, byId, element, findingsOf, findingView, oneAtATime, showFace, sideShown, state } from "./shared.js";

const panel = byId("editor");
const form = byId("card-form");
const LONG_KEYS = ["text", "flavor"];
let openId = null;
let stamp = null; // of the file that the form was filled from
let saving = false;
let remarks = null; // about the draft or a refused save; null shows the saved card's findings

const inputs = () => [...byId("fields").querySelectorAll("input, textarea")];
const changes = () =>
  Object.fromEntries(inputs().filter((input) => input.value !== input.loaded).map((i) => [i.dataset.key, i.value]));
const isDirty = () => openId !== null && Object.keys(changes()).length > 0;
const mayLeave = () => !isDirty() || confirm("Discard your changes to this card?");
const openCard = () => state.deck.cards.find((card) => card.id === openId);

export async function open(id) {
  if (id !== openId) {
    if (!mayLeave()) return;
    openId = id;
    byId("saved").textContent = "";
    byId("editor-face").removeAttribute("src");
    byId("fields").replaceChildren();
    panel.hidden = false;
    await load({});
  }
  byId("editor-name").focus();
}

export function close() {
  if (openId === null || !mayLeave()) return;
  const id = openId;
  openId = null;
  panel.hidden = true;
  markOpen(null);
  focusTile(id);
}

function fieldView({ key, value, inherited }) {
  const isLong = LONG_KEYS.includes(key) || value.includes("\n") || value.length > 60;
  const input = element(isLong ? "textarea" : "input", { value, placeholder: inherited, dir: "auto" });
  input.loaded = input.value;
  input.dataset.key = key;
  if (isLong) input.rows = key === "text" ? 6 : 2;
  return element("label", { className: isLong || key === "name" ? "long" : "" }, element("span", {}, key), input);
}

// Fills the form from the file, with `typed` on top.
async function load(typed) {
  const id = openId;
  const before = JSON.stringify(changes());
  const answer = await ask(`/form?${new URLSearchParams({ id })}`);
  if (!answer || id !== openId || JSON.stringify(changes()) !== before) return;
  stamp = answer.stamp;
  const fields = answer.fields ?? [];
  const layout = JSON.stringify(fields.map(({ key, value }) => [key, value.includes("\n")]));
  if (layout === form.layout && inputs().length) {
    // The same inputs, so that the caret stays where it is.
    inputs().forEach((input, index) => {
      if (input.value !== fields[index].value) input.value = fields[index].value;
      Object.assign(input, { loaded: input.value, placeholder: fields[index].inherited });
    });
  } else byId("fields").replaceChildren(...fields.map(fieldView));
  form.layout = layout;
  for (const input of inputs()) if (Object.hasOwn(typed, input.dataset.key)) input.value = typed[input.dataset.key];
  Object.assign(byId("elsewhere"), { textContent: answer.elsewhere ?? "", hidden: !answer.elsewhere });
  byId("actions").hidden = !fields.length;
  byId("rebase").hidden = true;
  remarks = null;
  describe();
  redraw();
}

export const redraw = oneAtATime(async () => {
  const id = openId;
  if (id === null) return;
  let key;
  if (isDirty()) {
    const draft = await ask("/draft", { id, changes: changes(), ...sideShown() });
    if (byId("rebase").hidden) remarks = isDirty() ? (draft?.errors ?? draft?.findings ?? []) : null;
    key = draft?.key;
  } else {
    key = (await ask("/faces", { ids: [id], ...sideShown() }))?.[id];
    remarks = null;
  }
  if (id !== openId) return;
  if (key) showFace(byId("editor-face"), key, 384);
  describe();
});

function linksView(heading, cards) {
  const links = cards.map((card) => element("button", { onclick: () => open(card.id) }, card.name));
  return cards.length ? [element("h3", {}, heading), element("p", { className: "links" }, ...links)] : [];
}

export function describe() {
  if (openId === null) return;
  byId("save").disabled = byId("revert").disabled = !isDirty();
  const card = openCard();
  byId("editor-findings").replaceChildren(...(remarks ?? (card ? findingsOf(card) : [])).map((f) => findingView(f)));
  if (!card) return;
  markOpen(openId);
  byId("editor-name").textContent = card.name;
  byId("editor-face").alt = `${card.name}: ${card.text}`;
  const { cards } = state.deck;
  const id = card.id.replace(/^piece:/, "");
  byId("links").replaceChildren(
    ...linksView("Named by", cards.filter((other) => other !== card && other.names.includes(id))),
    ...linksView("This card names", cards.filter((other) => card.names.includes(other.id.replace(/^piece:/, "")))),
  );
}

export function followDeck() {
  if (openId === null || saving) return;
  if (isDirty()) redraw();
  else if (openCard()) load({});
  else close();
}

async function save() {
  if (!isDirty() || saving) return;
  const sent = changes();
  saving = true;
  const answer = await ask("/save", { id: openId, changes: sent, stamp });
  saving = false;
  if (answer && !answer.errors) {
    for (const input of inputs()) input.loaded = sent[input.dataset.key] ?? input.loaded;
    openId = answer.id ?? openId;
    await load(changes());
    byId("saved").textContent = "Saved.";
    return;
  }
  remarks = answer?.errors ?? [];
  byId("rebase").hidden = !remarks.some((finding) => finding.code === "changed-on-disk");
  byId("saved").textContent = answer ? "Not saved." : "Not saved: printkit is not running.";
  describe();
}

form.addEventListener("input", () => {
  byId("saved").textContent = "";
  describe();
  redraw();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
addEventListener("keydown", (event) => {
  if (openId === null || !(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
  event.preventDefault();
  save();
});
addEventListener("beforeunload", (event) => isDirty() && event.preventDefault());
byId("revert").onclick = () => load({});
byId("rebase").onclick = () => load(changes());
byId("close").onclick = close;
