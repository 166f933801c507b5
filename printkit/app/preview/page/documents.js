// The sheets and the rulebook, as pictures of their pages.

import { ask, byId, counted, element, findingView, oneAtATime, pixels, state, tools } from "./shared.js";

const TITLES = { cards: "Cards", pieces: "Pieces", rules: "Rulebook", booklet: "Booklet, to fold", leaflet: "Leaflet, to fold" };
const NOTHING = {
  sheets: "This deck has nothing to print yet.",
  rules: 'This deck has no rulebook. Write one in Markdown, and add rules = "rules.md" under [deck].',
};

function documentView(name) {
  const link = element("a", { className: "button" }, "Download PDF");
  const heading = element("div", { className: "heading" }, element("h2"), link);
  const view = element("div", { className: "document" }, heading, element("div", { className: "pages" }));
  view.dataset.name = name;
  return view;
}

// Pictures are reused, so the old page stays until the new one has come and nothing jumps.
function fill(view, { name, pages }, order) {
  view.querySelector("h2").textContent = `${TITLES[name]} · ${counted(pages.length, "page")}`;
  view.querySelector("a").href = `/document/${name}.pdf?${order}`;
  const list = view.lastChild;
  while (list.children.length > pages.length) list.lastChild.remove();
  pages.forEach((shape, index) => {
    const image = list.children[index] ?? list.appendChild(element("img", { loading: "lazy" }));
    const width = tools.zoom.value * 2 * Math.max(shape / 0.707, 1);
    image.alt = `${TITLES[name]}, page ${index + 1}`;
    Object.assign(image.style, { aspectRatio: shape, width: `${width}px` });
    image.src = `/document/${name}/${index}.png?${order}&width=${pixels(width)}&edition=${state.deckEdition}`;
  });
}

export const showDocuments = oneAtATime(async () => {
  const part = state.view;
  if (!NOTHING[part]) return;
  const section = byId(part);
  if (!section.firstChild) section.append(element("div", {}, element("p", { className: "quiet" }, "Laying out…")));
  const order = new URLSearchParams({ part, paper: tools.paper.value, layout: tools.layout.value });
  const answer = await ask(`/documents?${order}`);
  if (!answer) return;
  const notes = answer.errors?.map((error) => findingView(error));
  const nothing = answer.length ? [] : [element("p", { className: "quiet" }, NOTHING[part])];
  section.firstChild.replaceChildren(...(notes ?? nothing));
  if (answer.errors) return;
  const views = [...section.querySelectorAll(".document")];
  for (const view of views) if (!answer.some(({ name }) => name === view.dataset.name)) view.remove();
  for (const made of answer) {
    const view = views.find((other) => other.dataset.name === made.name);
    fill(view ?? section.appendChild(documentView(made.name)), made, order);
  }
});
