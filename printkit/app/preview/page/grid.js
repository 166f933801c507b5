// The cards. Tiles outlive an update, so the scroll position does; only those in view are drawn.

import { ask, byId, counted, element, oneAtATime, showFace, sideShown, state, tools } from "./shared.js";

const grid = byId("grid");
const tiles = new Map();
const inView = new Set();
const drawn = new Set();

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    draw();
  },
  { root: document.querySelector("main"), rootMargin: "200px" },
);

const draw = oneAtATime(async () => {
  const wanted = [...inView].filter((tile) => tile.isConnected && !drawn.has(tile));
  if (!wanted.length) return;
  const widths = wanted.map((tile) => tile.clientWidth);
  for (const tile of wanted) drawn.add(tile);
  const keys = await ask("/faces", { ids: wanted.map((tile) => tile.dataset.id), ...sideShown() });
  wanted.forEach((tile, index) => {
    const key = keys?.[tile.dataset.id];
    if (key) showFace(tile.querySelector("img"), key, widths[index]);
  });
});

export function redraw() {
  drawn.clear();
  draw();
}

function makeTile(id) {
  const face = element("span", { className: "face" }, element("img", { alt: "" }));
  const caption = element("span", { className: "caption" }, element("span"), element("b"), element("i"));
  const tile = element("button", { className: "tile", tabIndex: -1 }, face, caption);
  tile.dataset.id = id;
  watcher.observe(tile);
  tiles.set(id, tile);
  return tile;
}

function label(tile, card, findings) {
  const worst = findings.some((finding) => finding.severity === "error") ? "error" : "warning";
  const summary = JSON.stringify([card.name, card.count, card.text, card.shape, card.wide, findings.length, worst]);
  if (tile.summary === summary) return;
  tile.summary = summary;
  const [name, count, badge] = tile.lastChild.children;
  name.textContent = card.name;
  count.textContent = card.count === 1 ? "" : `×${card.count}`;
  Object.assign(badge, { className: `badge ${worst}`, hidden: !findings.length, textContent: findings.length });
  badge.title = counted(findings.length, "finding");
  tile.firstChild.firstChild.alt = card.text;
  tile.firstChild.style.aspectRatio = card.shape;
  tile.classList.toggle("wide", card.wide);
  tile.classList.toggle("unprinted", !card.count);
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function matching(cards) {
  const words = folded(tools.search.value).split(/\s+/).filter(Boolean);
  const [type, pile] = [tools.type.value, tools.pile.value];
  return cards.filter((card) => {
    if ((type && card.type !== type) || (pile && pileOf(card) !== pile)) return false;
    const text = words.length ? folded(`${card.name} ${card.type} ${card.text} ${card.words}`) : "";
    return words.every((word) => text.includes(word));
  });
}

export const pileOf = (card) => (card.piece ? "(pieces)" : card.pile);

export function showCards() {
  const { cards } = state.deck;
  const flagged = new Map();
  for (const finding of state.findings) {
    if (finding.severity !== "notice") flagged.set(finding.card, [...(flagged.get(finding.card) ?? []), finding]);
  }
  const onlyFlagged = tools.flagged.checked && state.view === "cards";
  const shown = new Set(matching(cards).filter((card) => !onlyFlagged || flagged.has(card.name)));
  const ids = new Set(cards.map((card) => card.id));
  for (const [id, tile] of tiles) {
    if (ids.has(id)) continue;
    watcher.unobserve(tile);
    inView.delete(tile);
    tiles.delete(id);
    tile.remove();
  }
  let next = grid.firstChild;
  for (const card of cards) {
    const tile = tiles.get(card.id) ?? makeTile(card.id);
    label(tile, card, flagged.get(card.name) ?? []);
    if (tile.hidden === shown.has(card)) tile.hidden = !shown.has(card);
    if (tile === next) next = next.nextSibling;
    else grid.insertBefore(tile, next);
  }
  if (!grid.querySelector('.tile[tabindex="0"]:not([hidden])')) rove(grid.querySelector(".tile:not([hidden])"));
  byId("no-cards").hidden = shown.size > 0;
  const printed = [...shown].filter((card) => !card.piece);
  const copies = printed.reduce((sum, card) => sum + card.count, 0);
  const pieces = shown.size > printed.length ? `, ${counted(shown.size - printed.length, "piece")}` : "";
  byId("tally").value = `${counted(printed.length, "card")}, ${counted(copies, "copy", "copies")}${pieces}`;
}

// The grid is one stop for Tab; the arrow keys move inside it.
function rove(tile) {
  for (const other of grid.querySelectorAll('.tile[tabindex="0"]')) other.tabIndex = -1;
  if (tile) tile.tabIndex = 0;
}

export function markOpen(id) {
  grid.querySelector(".open")?.classList.remove("open");
  tiles.get(id)?.classList.add("open");
}

export const focusTile = (id) => tiles.get(id)?.focus();

grid.addEventListener("focusin", ({ target }) => rove(target));
grid.addEventListener("keydown", (event) => {
  const shown = [...grid.children].filter((tile) => !tile.hidden);
  const here = event.target;
  const index = shown.indexOf(here);
  const inColumn = (tile) =>
    tile.offsetLeft <= here.offsetLeft + 1 && here.offsetLeft < tile.offsetLeft + tile.offsetWidth;
  const moves = {
    ArrowLeft: () => shown[index - 1],
    ArrowRight: () => shown[index + 1],
    ArrowUp: () => shown.slice(0, index).findLast(inColumn),
    ArrowDown: () => shown.slice(index + 1).find(inColumn),
    Home: () => shown[0],
    End: () => shown.at(-1),
  };
  if (!moves[event.key] || event.altKey) return;
  event.preventDefault();
  moves[event.key]()?.focus();
});
