// The frame round every view: the navigation, the top bar, and what floats over them.

import { redo, undo } from "../core/edits.js";
import { classes, html, useEffect } from "../core/html.js";
import { go, show, view } from "../core/route.js";
import { allFindings, store, update } from "../core/store.js";
import { saveAll } from "../core/unsaved.js";
import { shortcut } from "../core/words.js";
import { Button, Dialog, openDialog } from "../parts/controls.js";
import { Findings } from "../parts/findings.js";
import { Icon } from "../parts/icons.js";
import { SourceEditor } from "../parts/source.js";
import { CardsView } from "./cards/grid.js";
import { Inspector } from "./cards/inspector.js";
import { TableView } from "./cards/table.js";
import { ChecksView } from "./checks.js";
import { FindDialog } from "./find.js";
import { GameView } from "./game/game.js";
import { StartView } from "./game/start.js";
import { LookView } from "./look/look.js";
import { ChangesView } from "./out/changes.js";
import { ExportView } from "./out/export.js";
import { PrintView } from "./out/print.js";
import { RulesView } from "./rules.js";
import { StatisticsView } from "./statistics.js";
import { Status } from "./status.js";
import { TranslateView } from "./translate.js";

/** @type {[string, string, Function, boolean?][]} Name, label, view, and whether it starts a group. */
const VIEWS = [
  ["cards", "Cards", CardsView],
  ["table", "Table", TableView],
  ["rules", "Rules", RulesView],
  ["look", "Look", LookView],
  ["game", "Game", GameView],
  ["translate", "Translate", TranslateView],
  ["checks", "Checks", ChecksView, true],
  ["statistics", "Statistics", StatisticsView],
  ["changes", "Changes", ChangesView],
  ["print", "Print", PrintView, true],
  ["export", "Export", ExportView],
];
const KEYS = [
  ["/", "Search the cards"],
  ["N", "Add a card"],
  ["Arrows, Enter", "Move among the cards, and open one"],
  ["Shift + arrows", "Select several"],
  ["Alt + arrows", "Move the selected cards"],
  [shortcut("D"), "Duplicate"],
  ["Delete", "Delete the selected cards, or empty the selected cells"],
  ["Page Up, Page Down", "In an open card: the card before, or the next"],
  ["Esc", "Close the card"],
  [shortcut("S"), "Save what is typed, without leaving it"],
  [`${shortcut("Z")}, ${shortcut("Shift+Z")}`, "Undo, redo"],
  [shortcut("H"), "Find and replace"],
  [`${shortcut("B")}, ${shortcut("I")}`, "Bold, italic"],
  ["[[ and {", "In a text: name a card, or insert a value or symbol"],
  ["1 to 9", "Go to a view"],
];

const KeysDialog = ({ close }) =>
  html`<${Dialog} title="Keyboard" close=${close}>
    <dl class="body keys">
      ${KEYS.map(
        ([keys, does]) =>
          html`<dt>${does}</dt>
            <dd><kbd>${keys}</kbd></dd>`,
      )}
    </dl>
  <//>`;

function onKeyDown(event) {
  if (event.defaultPrevented || store.dialog || event.altKey) return;
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=color], [type=range])");
  // An input has an undo of its own, until what was typed in it is saved.
  const hasOwnUndo =
    isTyping && !event.target.matches(".field:not(.unsaved) [id^=field-], .source:not(.unsaved) textarea, select");
  const withControl = {
    s: saveAll,
    z: !hasOwnUndo && (event.shiftKey ? redo : undo),
    y: !hasOwnUndo && redo,
    h: store.game && (() => openDialog(FindDialog)),
  };
  const alone = !isTyping &&
    store.game && {
      "/": () => /** @type {HTMLElement | null} */ (document.querySelector("input[type=search]"))?.focus(),
      "?": () => openDialog(KeysDialog),
      ...Object.fromEntries(VIEWS.map(([name], index) => [index + 1, () => show(name)])),
    };
  const action = (event.ctrlKey || event.metaKey ? withControl : alone || {})[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}
addEventListener("keydown", onKeyDown);

function Navigation({ inert }) {
  const faults = allFindings().filter(({ severity }) => severity !== "notice");
  const worst = faults.some(({ severity }) => severity === "error") ? "error" : "warning";
  return html`<nav aria-label="Views" inert=${inert}>
    ${VIEWS.map(
      ([name, label, , startsGroup]) =>
        html`<button
          type="button"
          class=${classes(startsGroup && "apart")}
          aria-current=${view() === name ? "page" : undefined}
          aria-label=${label}
          onClick=${() => show(name)}
        >
          <${Icon} name=${name} /><span>${label}</span>
          ${name === "checks" && faults.length > 0 && html`<b class=${`badge ${worst}`}>${faults.length > 99 ? "99+" : faults.length}</b>`}
        </button>`,
    )}
  </nav>`;
}

function TopBar({ inert }) {
  const { game, history } = store;
  return html`<header class="top" inert=${inert}>
    <img src="/page/icon.svg" alt="" width="28" height="28" />
    <h1>${game?.name ?? "printkit"}</h1>
    ${(game || !store.isOnline) && html`<${Status} />`}
    <span class="spacer" />
    ${
      (game || history.undo || history.redo) &&
      html`<${Button}
          icon="undo"
          look="quiet"
          label=${history.undo ? `Undo: ${history.undo}` : "Undo"}
          keys=${shortcut("Z")}
          disabled=${!history.undo}
          onClick=${undo}
        />
        <${Button}
          icon="redo"
          look="quiet"
          label=${history.redo ? `Redo: ${history.redo}` : "Redo"}
          keys=${shortcut("Shift+Z")}
          disabled=${!history.redo}
          onClick=${redo}
        />`
    }
    ${
      game &&
      html`<${Button}
          icon="replace"
          look="quiet"
          label="Find and replace"
          keys=${shortcut("H")}
          onClick=${() => openDialog(FindDialog)}
        />
        <${Button}
          icon="keys"
          look="quiet roomy-only"
          label="Keyboard"
          keys="?"
          onClick=${() => openDialog(KeysDialog)}
        />
        <${Button} icon="download" look="primary roomy-only" onClick=${() => show("print")}>Get the PDF<//>`
    }
  </header>`;
}

function Broken() {
  const isInSight = ["checks", "print"].includes(view()) || store.route.section === "files";
  if (!store.broken.length || (isInSight && !store.stale)) return null;
  const more =
    store.broken.length > 1 &&
    html`<button type="button" class="link" onClick=${() => show("checks")}>${store.broken.length - 1} more</button>`;
  return html`<div class="banner" role="alert">
    <b
      >${store.stale ? "The files cannot be read, so these are the last good cards." : "This error stops the game from printing."}</b
    >
    <${Findings} findings=${store.broken.slice(0, 1)} more=${() => more} />
  </div>`;
}

function Toast() {
  const { toast } = store;
  const act = () => {
    update({ toast: null });
    toast?.action?.[1]();
  };
  return html`<div class="toasts" role="status">
    ${
      toast &&
      html`<div class=${classes("toast", toast.isError && "error")}>
        <p>${toast.text}${toast.hint && html`<small>${toast.hint}</small>`}</p>
        ${toast.action && html`<button type="button" onClick=${act}>${toast.action[0]}</button>`}
        <button type="button" aria-label="Dismiss" onClick=${() => update({ toast: null })}>
          <${Icon} name="close" />
        </button>
      </div>`
    }
  </div>`;
}

/** With no cards to show, a deck file that cannot be read is mended here. */
function Unreadable() {
  const file = store.broken[0].path;
  return html`<main class="view">
    <div class="banner" role="alert">
      <b>The game cannot be read yet.</b><${Findings} findings=${store.broken.slice(0, 3)} />
    </div>
    ${file?.endsWith(".toml") && html`<${SourceEditor} file=${file}><b>${file}</b><//>`}
  </main>`;
}

export function App() {
  const { game, route } = store;
  useEffect(() => {
    document.title = game ? `${game.name} · printkit` : "printkit";
  }, [game?.name]);
  if (!store.isReady || !store.catalogue) return null;
  const [name, label, View] = VIEWS.find(([each]) => each === view()) ?? VIEWS[0];
  const isCovered = Boolean(store.isNarrow && route.card && game);
  return html`<div class=${classes("app", !game && "starting")}>
    <${TopBar} inert=${isCovered} />
    ${game && html`<${Navigation} inert=${isCovered} />`}
    ${game && html`<main class="view" aria-label=${label} inert=${isCovered}><${Broken} /><${View} key=${name} /></main>`}
    ${game && route.card && html`<${Inspector} cardKey=${route.card} close=${() => go({ card: null })} />`}
    ${!game && (store.broken.length ? html`<${Unreadable} />` : html`<main class="view"><${StartView} /></main>`)}
    ${store.dialog && html`<${store.dialog} close=${() => update({ dialog: null })} />`}
    <${Toast} />
  </div>`;
}
