// An editor for a whole text file. A clear text area lies over the coloured, numbered lines.

import { post } from "../core/api.js";
import { useAnswer } from "../core/hooks.js";
import { classes, html, useEffect, useMemo, useRef } from "../core/html.js";
import { KINDS, loadText } from "../core/kinds.js";
import { go } from "../core/route.js";
import { allFindings, store } from "../core/store.js";
import { typed } from "../core/unsaved.js";
import { shortcut } from "../core/words.js";
import { insert, MarkButtons, useCompletion } from "./completion.js";
import { Button, Spinner } from "./controls.js";
import { handlers, Trouble } from "./field.js";
import { Findings } from "./findings.js";

const MOST_LINES_COLOURED = 4000;
// The groups of each pattern are, in order: comments, structure, names that printkit fills in, and strings.
const COLOURS = {
  md: /(^```.*|<!--.*?-->)|(^#+ .*|\*\*.+?\*\*|^\s*(?:[-*]|\d+\.) )|(\[\[.+?\]\]|\{[^{}]+\})/g,
  j2: /(\{#.*?(?:#\}|$))|(<\/?[\w-]+|\/?>)|(\{[{%].*?[%}]\})|("[^"{]*")/g,
  toml: /(^\s*#.*)|(^\s*\[.*\])|(^\s*[\w."-]+(?=\s*=))|("(?:[^"\\]|\\.)*"|'[^']*')/g,
};

function coloured(line, pattern) {
  const parts = [];
  let done = 0;
  for (const match of pattern ? line.matchAll(pattern) : []) {
    parts.push(
      line.slice(done, match.index),
      html`<span class=${`colour-${match.findLastIndex(Boolean)}`}>${match[0]}</span>`,
    );
    done = match.index + match[0].length;
  }
  return [...parts, line.slice(done) || (done ? "" : " ")];
}

const offsetOf = (text, line) => text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);

/** The request that tries out what is typed in a file; null if nothing is. */
export function textDraft(file) {
  const { entry } = typed({ kind: "text", file });
  return entry ? KINDS.text.request(entry) : null;
}

/** `errors` are those that the view has met itself, while it drew the draft. */
export function SourceEditor({ file, errors = [], tools, children }) {
  const area = useRef(/** @type {any} */ (null));
  const input = typed({ kind: "text", file });
  const loaded = useAnswer(() => loadText(file), [file, store.changes]);
  const draft = textDraft(file);
  const checked = useAnswer(draft && (() => post("/check", draft)), [draft, store.changes], 400);
  const completion = useCompletion(area, null);
  const [ending, isReady] = [file.split(".").pop(), store.texts.has(file)];
  const isProse = ending === "md";
  const all = [...errors, ...(draft ? (checked.answer?.findings ?? []) : allFindings())].filter(
    ({ path }) => path === file,
  );
  const findings = [...new Map(all.map((finding) => [`${finding.line} ${finding.message}`, finding])).values()];

  function goTo(line) {
    const at = offsetOf(area.current.value, line);
    area.current.focus({ preventScroll: true });
    area.current.setSelectionRange(at, at);
    area.current.previousElementSibling.children[line - 1]?.scrollIntoView({ block: "center" });
  }
  useEffect(() => {
    if (!isReady || !store.route.line) return;
    goTo(Number(store.route.line));
    go({ line: null });
  }, [isReady, store.route.line]);

  function fix({ fix }) {
    const at = offsetOf(input.value, fix.line) + fix.column - 1;
    if (!input.value.startsWith(fix.old, at)) return;
    insert(area.current, fix.new, at, at + fix.old.length);
    input.save();
  }

  const marked = findings.map(({ line, severity }) => `${line} ${severity}`).join();
  const menuLine = completion.menu ? input.value.slice(0, completion.at).split("\n").length : 0;
  const lines = useMemo(() => {
    const each = input.value.split("\n");
    const pattern = each.length <= MOST_LINES_COLOURED && COLOURS[ending];
    return each.map((line, index) => {
      const finding = findings.find((found) => found.line === index + 1);
      const parts = [...coloured(line, pattern), menuLine === index + 1 && completion.menu];
      return html`<div class=${finding?.severity}>${parts}</div>`;
    });
  }, [input.value, marked, completion.menu]);

  const own = handlers(input, true);
  const withMarks = {
    onInput: (event) => [own.onInput(event), completion.look()],
    onBlur: (event) => [completion.close(), store.dialog || own.onBlur(event)],
    onKeyDown: (event) => [completion.onKeyDown(event), event.defaultPrevented || own.onKeyDown(event)],
  };
  const toLine = (finding) =>
    finding.line &&
    html`<button type="button" class="link" onClick=${() => goTo(finding.line)}>Line ${finding.line}</button>`;
  return html`<section class=${classes("source", isProse && "prose", draft && "unsaved")}>
    <div class="bar">
      ${children}${isProse && html`<${MarkButtons} area=${area}>${tools?.(area)}<//>`}<span class="spacer" />
      <${Button}
        look=${classes("small", draft && "primary")}
        disabled=${!draft}
        title=${shortcut("S")}
        onClick=${() => input.save()}
        >${draft ? "Save" : "Saved"}<//
      >
    </div>
    <${Trouble} input=${input} />
    <div class="scroll">
      ${
        isReady &&
        html`<div class="sheet">
          <div class="lines">${lines}</div>
          <textarea
            ref=${area}
            aria-label=${file}
            spellcheck=${isProse}
            autocapitalize="off"
            ...${own}
            ...${isProse && withMarks}
          />
        </div>`
      }
      ${!isReady && (loaded.refusal ? html`<${Findings} findings=${loaded.refusal.errors} isBrief />` : html`<${Spinner} />`)}
    </div>
    ${findings.length > 0 && html`<div class="below"><${Findings} findings=${findings} isBrief onFix=${fix} more=${toLine} /></div>`}
  </section>`;
}
