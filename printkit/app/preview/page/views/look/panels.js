// The forms beside the card: the look's settings, one box's attributes, and the list of boxes.

import { html } from "../../core/html.js";
import { wordsOf } from "../../core/kinds.js";
import { openFile } from "../../core/route.js";
import { store } from "../../core/store.js";
import { typed } from "../../core/unsaved.js";
import { asInput, labelOf } from "../../core/words.js";
import { Button, Labelled, Select } from "../../parts/controls.js";
import { Field } from "../../parts/field.js";
import { Icon } from "../../parts/icons.js";

const TAGS = { card: "The whole card", image: "Picture" };
const LABELS = {
  color: "Colour",
  back_color: "Back",
  fill: "Background",
  stroke: "Border",
  "stroke-width": "Border width",
  leading: "Line height",
  tracking: "Letter spacing",
  radius: "Corners",
  at: "Placed from",
  front: "In front",
  name: "Icon",
  valign: "Vertically",
  kind: "Shape",
  src: "Picture",
  size: "Size (pt)",
};
const CHOICES = {
  align: ["start", "center", "end"],
  valign: ["top", "middle", "bottom"],
  case: ["none", "upper", "lower", "small-caps"],
  fit: ["cover", "contain", "stretch"],
  kind: ["rectangle", "ellipse", "diamond", "hexagon", "star", "triangle"],
  at: ["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"],
};
const WIDGETS = {
  font: "font",
  color: "color",
  fill: "color",
  stroke: "color",
  bold: "boolean",
  italic: "boolean",
  front: "boolean",
  name: "picture",
  src: "picture",
};
const TEXT = ["font", "size", "color", "bold", "italic", "align", "case", "leading", "tracking"];
const OWN = { text: TEXT, image: ["src", "fit", "color"], icon: ["name", "color"], shape: ["kind"] };

export const titleOf = ({ tag, part, field }) => (part || field ? labelOf(part || field) : (TAGS[tag] ?? labelOf(tag)));
const Group = ({ title, children }) =>
  children.length > 0 &&
  html`<h3>${title}</h3>
    <div class="fields">${children}</div>`;

export function LookSettings() {
  const { look, fields, types } = store.game;
  const setting = ({ name, type, about }) => {
    const props = {
      color: { widget: "color" },
      font: { widget: "font" },
      boolean: { widget: "boolean" },
      icon: { widget: "picture", prefix: "", takesFiles: false },
      field: {
        widget: "choice",
        choices: [["-", "Nothing"], ...fields.map((field) => [field.name, field.label])],
        placeholder: "Guessed",
      },
    }[type];
    return html`<${Field}
      key=${name}
      where=${{ kind: "setting", path: ["look", name] }}
      label=${LABELS[name] ?? labelOf(name)}
      title=${about}
      placeholder=${asInput(look.values[name]) || (type === "color" ? "By type" : "")}
      ...${props}
    />`;
  };
  const ofKind = (...kinds) => look.settings.filter(({ type }) => kinds.includes(type)).map(setting);
  const typeColor = ({ name, color }) =>
    html`<${Field}
      key=${name}
      where=${{ kind: "setting", path: ["types", name, "color"] }}
      label=${name}
      widget="color"
      placeholder=${color}
    />`;
  return html`<h2>${look.isBundled ? labelOf(look.name) : "Your look"}</h2>
    <${Group} title="Colours" children=${ofKind("color")} />
    <${Group} title="Colours of the types" children=${types.slice(0, 40).map(typeColor)} />
    <${Group} title="Lettering" children=${ofKind("font", "number")} />
    <${Group} title="Which field goes where" children=${ofKind("field")} />
    <${Group} title="Other" children=${ofKind("icon", "text", "boolean")} />`;
}

/** A value that the template works out shows as its result, until something else is typed over it. */
function Attribute({ box, where, name }) {
  const isWorkedOut = box.typed[name]?.includes("{");
  const own = { ...where, field: name };
  const more = name === "name" ? { prefix: "", takesFiles: false } : {};
  return html`<${Field}
    where=${own}
    label=${LABELS[name] ?? labelOf(name)}
    widget=${name in CHOICES ? "choice" : WIDGETS[name]}
    choices=${CHOICES[name]}
    isWide=${WIDGETS[name] === "picture"}
    placeholder=${asInput(box.shown[name]) || (isWorkedOut ? "Automatic" : "")}
    title=${isWorkedOut && !typed(own).entry ? box.typed[name] : undefined}
    ...${more}
  />`;
}

function Shows({ box, where, set }) {
  const words = box.tag === "text" ? wordsOf(box) : null;
  const own =
    box.tag === "text"
      ? [
          ["name", "Name"],
          ["type", "Type"],
          ["text", "Text"],
          ["flavor", "Flavour"],
          ["count", "Copies"],
        ]
      : [["image", "The card's picture"]];
  const fields = [...own, ...store.game.fields.map(({ key, label }) => [key, label])];
  const value = words !== null ? "-" : (fields.find(([key]) => key.replace("fields.", "") === box.field)?.[0] ?? "");
  const choices = [
    ...(value ? [] : [["", "Automatic"]]),
    ...fields,
    ...(box.tag === "text" ? [["-", "Fixed words"]] : []),
  ];
  return html`<${Labelled} label="Shows"
      ><${Select}
        value=${value}
        choices=${choices}
        onPick=${(key) => set(key === "-" ? { words: "Text" } : { field: key })}
    /><//>
    ${words !== null && html`<${Field} where=${{ ...where, field: "words" }} label="Words" />`}`;
}

export function BoxForm({ boxes, where, select, set, remove }) {
  const box = boxes[where.index];
  const known = store.catalogue.attributes[box.tag];
  const parent = boxes.findLastIndex(({ depth }, index) => index < where.index && depth < box.depth);
  const groups = {
    own: OWN[box.tag] ?? ["font", "size", "color"],
    box: ["fill", "stroke", "radius", "opacity"],
    spacing: ["padding", "margin", ...(box.tag in OWN ? [] : ["gap"])],
    place:
      box.tag === "card"
        ? []
        : box.isPlaced
          ? ["x", "y", "width", "height", "at", "rotate", "front"]
          : ["width", "height", "rotate"],
  };
  const inputs = (names) =>
    names
      .filter((name) => known.includes(name))
      .map((name) => html`<${Attribute} key=${`${where.index} ${name}`} box=${box} where=${where} name=${name} />`);
  const shown = Object.values(groups).flat();
  return html`<div class="row heading">
      <${Button} icon="left" look="quiet" label="Back to the look's settings" onClick=${() => select(-1)} />
      <h2>${titleOf(box)}</h2>
      <span class="spacer" />
      <${Button}
        icon="up"
        look="quiet"
        label="Select the box round it"
        disabled=${parent < 0}
        onClick=${() => select(parent)}
      />
      <${Button} icon="trash" look="quiet" label="Remove the box" disabled=${parent < 0} onClick=${remove} />
    </div>
    <div class="fields">
      ${["text", "image"].includes(box.tag) && html`<${Shows} box=${box} where=${where} set=${set} />`}${inputs(groups.own)}
    </div>
    <${Group} title="Box" children=${inputs(groups.box)} />
    <${Group} title="Spacing, in mm" children=${inputs(groups.spacing)} />
    <${Group} title="Place and size, in mm" children=${inputs(groups.place)} />
    ${parent >= 0 && !box.isPlaced && html`<p class="muted">This box makes room for its neighbours. <button type="button" class="link" onClick=${() => set({ rect: box.bounds, resized: true })}>Place it freely</button> to drag and resize it.</p>`}
    <details>
      <summary>All attributes</summary>
      <div class="fields">${inputs(known.filter((name) => !shown.includes(name)))}</div>
    </details>
    ${box.file && html`<p class="place"><button type="button" class="link" onClick=${() => openFile(box.file, box.line)}>${box.file}, line ${box.line}</button></p>`}`;
}

export function Layers({ boxes, index, select }) {
  return html`<details class="layers">
    <summary>All boxes</summary>
    ${boxes.map((box, number) => html`<button type="button" aria-pressed=${number === index} style=${{ paddingLeft: `${12 * box.depth - 4}px` }} onClick=${() => select(number)}><${Icon} name=${box.tag} />${titleOf(box)}</button>`)}
  </details>`;
}
