// Forms for the tables of a deck file. They are made from its keys, so a new key appears by itself.

import { edit, inTurn, send } from "../../core/edits.js";
import { colorOf } from "../../core/filter.js";
import { html, useState } from "../../core/html.js";
import { settingAt } from "../../core/kinds.js";
import { store } from "../../core/store.js";
import { asInput, labelOf } from "../../core/words.js";
import { Button, Dialog, Form, Labelled, openDialog } from "../../parts/controls.js";
import { Field } from "../../parts/field.js";
import { Icon } from "../../parts/icons.js";

const RENAMED = ["types", "terms", "keywords", "values", "symbols", "icons"];
const LABELS = { color: "Colour", flavor: "Flavour", image: "Picture" };
const OF_A_REQUIREMENT = [
  { name: "message", about: "What must hold, in your own words.", required: true },
  { name: "where", about: "The cards that it is about, such as type=Key. Empty for all." },
  { name: "count", about: "How many copies of them there must be, such as 3 or >=2." },
  { name: "each", about: "Or what must be true of each, such as cost<=5." },
];
const request = (action, given) => inTurn(() => send("/edit", { action, ...given }));

function Input({ form, path, plain, label }) {
  const isIconName = form.name === "icon";
  const choices =
    { template: store.catalogue.looks.map(({ name }) => name) }[form.name] ??
    (form.widget === "font" ? store.catalogue.fonts : form.choices);
  const placeholder = path[0] === "types" && form.name === "color" ? colorOf(path[1]) : undefined;
  const more = isIconName && form.widget === "picture" ? { prefix: "" } : {};
  return html`<${Field}
    where=${{ kind: "setting", path, plain }}
    label=${label ?? LABELS[form.name] ?? labelOf(form.name)}
    about=${form.about}
    widget=${form.widget}
    choices=${choices}
    placeholder=${placeholder}
    ...${more}
  />`;
}

/** The keys that a table is known to have, and those of the user's own that it does have. */
export function TableForm({ form, path }) {
  const simple = form.keys.filter(({ widget }) => !["table", "tables"].includes(widget));
  const plain = form.orPlain ? form.keys[0].name : undefined;
  const own =
    form.others && form.others.widget !== "table"
      ? Object.keys(settingAt(path) ?? {}).filter((name) => !form.keys.some((key) => key.name === name))
      : [];
  return html`<div class="fields">
    ${simple.map((key) => html`<${Input} key=${key.name} form=${key} path=${[...path, key.name]} plain=${plain} />`)}
    ${own.map((name) => html`<${Input} key=${name} form=${form.others} path=${[...path, name]} label=${name} />`)}
  </div>`;
}

function RenameDialog({ path, close }) {
  return html`<${Dialog} title=${`Rename ${path[1]}`} close=${close}>
    <${Form} verb="Rename" close=${close} onSubmit=${({ name }) => request("rename-entry", { path, name })}>
      <${Labelled} label="New name" about="It is changed on every card and in the rules too."
        ><input name="name" required autocomplete="off" defaultValue=${path[1]}
      /><//>
    <//>
  <//>`;
}

function EntryButtons({ path, title }) {
  const value = settingAt(path);
  const rename = () => openDialog(({ close }) => html`<${RenameDialog} path=${path} close=${close} />`);
  return html`${RENAMED.includes(path[0]) && html`<${Button} icon="pencil" look="quiet" label=${`Rename ${title}`} onClick=${rename} />`}
    <${Button}
      icon="trash"
      look="quiet"
      label=${`Remove ${title}`}
      disabled=${value === null}
      onClick=${() => edit("remove-entry", { path, from: value }, `Removed ${title}`)}
    />`;
}

function Entry({ form, path, title, startsOpen, children }) {
  const [isOpen, setOpen] = useState(startsOpen);
  if (form.widget !== "table") {
    const own = {
      ...form,
      widget: path[0] === "icons" ? "picture" : asInput(settingAt(path)).length > 60 ? "long" : form.widget,
    };
    return html`<div class="panel entry plain">
      <${Input} form=${own} path=${path} label=${title} /><${EntryButtons} path=${path} title=${title} />
    </div>`;
  }
  const value = settingAt(path);
  const summary = asInput(
    typeof value === "object"
      ? (value?.means ?? value?.reminder ?? value?.reason ?? value?.label ?? value?.icon)
      : value,
  );
  return html`<section class="panel entry" aria-label=${title}>
    <header>
      <button type="button" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>
        <${Icon}
          name=${isOpen ? "down" : "right"}
        />${path[0] === "types" && html`<i class="dot" style=${{ background: colorOf(title) }} />`}<b>${title}</b
        ><span class="muted">${summary}</span>
      </button>
      <${EntryButtons} path=${path} title=${title} />
    </header>
    ${isOpen && html`<div class="inside">${children ?? html`<${TableForm} form=${form} path=${path} />`}</div>`}
  </section>`;
}

function AddDialog({ section, noun, close, onAdded }) {
  const isList = section.widget === "tables";
  const form = isList ? section.item : section.others;
  const required =
    form.widget === "table"
      ? form.keys.filter((key, index) => key.required || (form.orPlain && index === 0))
      : [{ name: "", about: "" }];
  const asked = section.name === "require" ? OF_A_REQUIREMENT : required;
  async function add({ " name": name, ...values }) {
    await request("add-entry", {
      path: [section.name],
      name,
      values: Object.fromEntries(Object.entries(values).map(([key, text]) => [key.slice(1), text])),
    });
    onAdded(name);
  }
  return html`<${Dialog} title=${`Add a ${noun}`} close=${close}>
    <${Form} verb="Add" close=${close} onSubmit=${add}>
      ${!isList && html`<${Labelled} label="Name"><input name=" name" required autocomplete="off" /><//>`}
      ${asked.map((key) => html`<${Labelled} label=${labelOf(key.name || "value")} about=${key.about}><input name=${`.${key.name}`} required=${key.required} autocomplete="off" /><//>`)}
    <//>
  <//>`;
}

/** A table of named entries, or a list of tables. `inside` can add to an entry's form. */
export function Entries({ section, noun, inside }) {
  const [added, setAdded] = useState(null);
  const { settings, types, fields } = store.game;
  const isList = section.widget === "tables";
  // A type or a field that only the cards name has a form too.
  const undeclared =
    { types: types.map(({ name }) => name), fields: fields.map(({ name }) => name) }[section.name] ?? [];
  const names = isList
    ? [...(settings[section.name] ?? []).keys()]
    : [...new Set([...Object.keys(settings[section.name] ?? {}), ...undeclared])];
  const titleOf = (name) =>
    isList ? asInput(Object.values(settings[section.name][name])[0]) || `${noun} ${name + 1}` : name;
  const add = () =>
    openDialog(
      ({ close }) => html`<${AddDialog} section=${section} noun=${noun} close=${close} onAdded=${setAdded} />`,
    );
  return html`${names.map(
      (name) =>
        html`<${Entry}
          key=${`${name} ${name === added}`}
          form=${isList ? section.item : section.others}
          path=${[section.name, name]}
          title=${titleOf(name)}
          startsOpen=${names.length === 1 || name === added}
          children=${inside?.(name)}
        />`,
    )} <${Button} icon="plus" onClick=${add}>Add a ${noun}<//>`;
}
