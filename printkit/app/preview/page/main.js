// Follows the server's news, and keeps the view and the filters in the address.

import { showCharts } from "./charts.js";
import { showDocuments } from "./documents.js";
import * as editor from "./editor.js";
import { pileOf, redraw, showCards } from "./grid.js";
import { ask, byId, element, findingView, state, tools } from "./shared.js";

const main = document.querySelector("main");
const viewButtons = [...document.querySelectorAll("nav button")];
const controls = [...tools].filter((control) => control.name);
const remembered = new URLSearchParams(location.hash.slice(1));
const scrolled = {};

function offer(select, values, forAll) {
  const chosen = select.options.length ? select.value : (remembered.get(select.name) ?? select.dataset.first ?? "");
  // A filter outlives the last card that it matched.
  const names = [...new Set([...values, chosen])].filter(Boolean);
  if (select.offered === JSON.stringify(names)) return;
  select.offered = JSON.stringify(names);
  select.replaceChildren(...(forAll ? [new Option(forAll, "")] : []), ...names.map((name) => new Option(name, name)));
  if (chosen) select.value = chosen;
}

function showFindings() {
  const views = state.findings.map((finding) => findingView(finding, editor.open));
  const none = element("p", { className: "quiet" }, state.checking ? "Checking…" : "Nothing to report.");
  byId("findings").replaceChildren(...(views.length ? views : [none]));
}

function show() {
  for (const button of viewButtons) {
    button.setAttribute("aria-current", button.dataset.view === state.view);
    byId(button.dataset.view).hidden = button.dataset.view !== state.view;
  }
  for (const tool of byId("tools").children) tool.hidden = !tool.dataset.for.includes(state.view);
  document.body.style.setProperty("--zoom", `${tools.zoom.value}px`);
  if (!state.deck) return;
  if (!tools.field.options.length) tools.field.parentElement.hidden = true;
  showCards();
  if (state.view === "charts") showCharts();
  if (state.view === "findings") showFindings();
}

function remember() {
  const values = controls.map((tool) => [tool.name, tool.type === "checkbox" ? tool.checked && "on" : tool.value]);
  history.replaceState(null, "", `#${new URLSearchParams([["view", state.view], ...values.filter(([, v]) => v)])}`);
}

function takeDeck(deck, edition) {
  Object.assign(state, { deck, deckEdition: edition });
  byId("deck-name").textContent = deck.name;
  document.title = `${deck.name} · printkit`;
  offer(tools.type, deck.types.map(({ name }) => name), "All types");
  offer(tools.pile, deck.cards.map(pileOf), "All piles");
  offer(tools.field, deck.cards.flatMap((card) => (card.piece ? [] : Object.keys(card.numbers))));
  offer(tools.paper, deck.papers);
  redraw();
  editor.followDeck();
  showDocuments();
}

function take(news) {
  for (const part of ["findings", "checking", "broken", "stale"]) state[part] = news[part] ?? state[part];
  if (news.deck) takeDeck(news.deck, news.edition);
  if (news.broken) {
    const note = state.stale ? [element("p", {}, "These are the last good cards. Mend this and save again:")] : [];
    byId("broken").replaceChildren(...note, ...state.broken.map((finding) => findingView(finding)));
    byId("broken").hidden = !state.broken.length;
  }
  const count = state.findings.filter((finding) => finding.severity !== "notice").length;
  const className = `badge ${state.findings[0]?.severity}`;
  Object.assign(byId("finding-count"), { textContent: count, hidden: !count, className });
  setStatus(state.broken.length ? "Has errors" : state.checking ? "Checking…" : "Up to date", !state.broken.length);
  show();
  if (news.findings) editor.describe();
}

function setStatus(text, isWell) {
  Object.assign(byId("status"), { textContent: text, className: isWell ? "well" : "" });
}

async function follow() {
  for (let since = -1; ; ) {
    const news = await ask(`/news?since=${since}`);
    if (news) take(news);
    else {
      setStatus("printkit preview has stopped", false);
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    since = news?.edition ?? -1;
  }
}

for (const button of viewButtons) {
  button.onclick = () => {
    scrolled[state.view] = main.scrollTop;
    state.view = button.dataset.view;
    show();
    main.scrollTop = scrolled[state.view] ?? 0;
    showDocuments();
    remember();
  };
}
byId("grid").onclick = ({ target }) => target.closest(".tile") && editor.open(target.closest(".tile").dataset.id);
byId("tools").onsubmit = (event) => event.preventDefault();
byId("tools").oninput = show;
byId("tools").onchange = ({ target }) => {
  remember();
  if (["back", "guides", "zoom"].includes(target.name)) [redraw, editor.redraw].forEach((again) => again());
  showDocuments();
};
addEventListener("keydown", (event) => {
  if (event.key === "Escape") editor.close();
  if (event.key !== "/" || event.target.matches("textarea, input:not([type=checkbox], [type=range])")) return;
  event.preventDefault();
  tools.search.focus();
});

tools.paper.dataset.first = "a4";
for (const control of controls.filter(({ name }) => remembered.has(name))) {
  control[control.type === "checkbox" ? "checked" : "value"] = remembered.get(control.name);
}
if (viewButtons.some((button) => button.dataset.view === remembered.get("view"))) state.view = remembered.get("view");
show();
follow();
