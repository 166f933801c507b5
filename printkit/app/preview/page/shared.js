// What every part of the page uses. A deck's text only ever becomes a text node, never HTML.

export const state = { deck: null, findings: [], view: "cards" };
export const byId = (id) => document.getElementById(id);
export const tools = byId("tools").elements;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child || child === 0));
  return made;
}

export const counted = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

// Gives the answer; or {errors} where the deck is at fault; or null where the server has no answer.
export async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, body && post);
    return response.ok || response.status === 409 ? await response.json() : null;
  } catch {
    return null;
  }
}

// Runs one call at a time, and once more at the end if it was asked for meanwhile.
export function oneAtATime(work) {
  let running = false;
  let again = false;
  return async function run() {
    again = running;
    if (running) return;
    running = true;
    try {
      await work();
    } finally {
      running = false;
      if (again) run();
    }
  };
}

// Few distinct widths, so that zooming mostly finds its pictures in the browser's cache.
export const pixels = (width) => Math.ceil((Math.max(width, 100) * Math.max(devicePixelRatio, 1.25)) / 128) * 128;

export function showFace(image, key, width) {
  const source = `/face/${key}.png?width=${pixels(width)}`;
  if (image.getAttribute("src") !== source) image.src = source;
}

export const sideShown = () => ({ back: tools.back.checked, guides: tools.guides.checked });

export const findingsOf = (card) =>
  state.findings.filter((finding) => finding.card === card.name && finding.severity !== "notice");

export function findingView(finding, openCard) {
  const card = openCard && state.deck?.cards.find((other) => other.name === finding.card);
  const place = [finding.place, finding.code].filter(Boolean).join(" · ");
  return element(
    "article",
    { className: `finding ${finding.severity}` },
    element("p", {}, element("strong", {}, `${finding.severity}: `), finding.message),
    element(
      "p",
      { className: "quiet" },
      card && element("button", { className: "link", onclick: () => openCard(card.id) }, card.name),
      card && " · ",
      place,
    ),
    finding.excerpt && element("pre", {}, finding.excerpt),
    ...finding.related.map((other) => element("p", { className: "quiet" }, other)),
    finding.hint && element("p", {}, finding.hint),
  );
}
