// The card with its boxes to select, drag and resize, beside the settings of the look or of one box.

import { inTurn, send, toastRefusal } from "../../core/edits.js";
import { drag, useAnswer, useViewport } from "../../core/hooks.js";
import { classes, html, useState } from "../../core/html.js";
import { boxRequest, KINDS, loadBoxes } from "../../core/kinds.js";
import { go } from "../../core/route.js";
import { store } from "../../core/store.js";
import { tell } from "../../core/unsaved.js";
import { Button } from "../../parts/controls.js";
import { Face, fitted, over } from "../../parts/face.js";
import { BoxForm, Layers, LookSettings, titleOf } from "./panels.js";
import { CardChooser, sampleCard } from "./sample.js";

const HANDLES = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
  [0.5, 0],
  [0, 0.5],
  [1, 0.5],
  [0.5, 1],
];
const SMALLEST = 0.02;
const NEW_BOXES = [
  ["text", "Text"],
  ["image", "Picture"],
  ["icon", "Icon"],
  ["shape", "Shape"],
];

/** `more` is a function, since a box has another id once the edits before this one are made. */
async function editBox(action, where, more = () => ({})) {
  try {
    await inTurn(async () => {
      tell(await send("/edit", { action, ...boxRequest(where), ...more() }));
      await loadBoxes(where.key, where.back);
    });
    return true;
  } catch (refusal) {
    toastRefusal(refusal);
    return false;
  }
}

/** The smallest box under a point, of those that show something. */
function boxAt(boxes, event) {
  const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
  const [across, down] = [(event.clientX - left) / width, (event.clientY - top) / height];
  const shows = ({ tag, isPainted }) => isPainted || ["text", "image", "icon", "shape", "card"].includes(tag);
  const holds = ({ bounds: [x, y, w, h] }) => across >= x && across <= x + w && down >= y && down <= y + h;
  const area = ({ bounds }) => bounds[2] * bounds[3];
  return boxes.reduce(
    (best, box, index) => (shows(box) && holds(box) && (best < 0 || area(box) <= area(boxes[best])) ? index : best),
    -1,
  );
}

function resized([x, y, width, height], handle, by) {
  const side = (start, length, edge, change) => {
    if (edge === 0.5) return [start, length];
    const next = Math.max(SMALLEST, length + (edge ? change : -change));
    return [edge ? start : start + length - next, next];
  };
  const [[left, across], [top, down]] = [side(x, width, handle[0], by[0]), side(y, height, handle[1], by[1])];
  return [left, top, across, down];
}

function Overlay({ boxes, where, select }) {
  const [hovered, hover] = useState(-1);
  const [dragged, setDragged] = useState(/** @type {number[] | null} */ (null));
  const box = boxes[where.index];

  function follow(event, index, handle) {
    const { width, height } = event.target.closest(".overlay").getBoundingClientRect();
    const [x, y, ...size] = boxes[index].bounds;
    let rect = boxes[index].bounds;
    const move = (across, down) => {
      const by = [across / width, down / height];
      rect = handle ? resized(boxes[index].bounds, handle, by) : [x + by[0], y + by[1], ...size];
      setDragged(rect);
    };
    drag(event, move, async (hasMoved) => {
      if (hasMoved) await editBox("set-box", { ...where, index }, () => ({ rect, resized: Boolean(handle) }));
      setDragged(null);
    });
  }
  function onPointerDown(event) {
    const under = boxAt(boxes, event);
    // A press on what lies inside the selected box drags that box.
    const index = box?.isPlaced && event.target.closest(".selected") ? where.index : under;
    select(index);
    if (boxes[index]?.isPlaced) follow(event, index, null);
  }
  function onKeyDown(event) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const nudged = () => {
      const [x, y, width, height] = store.boxes.list[where.index].bounds;
      const [across, down] = step.map((sign) => sign * 0.008);
      return {
        rect: event.shiftKey ? [x, y, width + across, height + down] : [x + across, y + down, width, height],
        resized: event.shiftKey,
      };
    };
    if (step && box?.isPlaced) editBox("set-box", where, nudged);
    else if (event.key === "Escape") select(-1);
    else if (box && (event.key === "Delete" || event.key === "Backspace"))
      editBox("remove-box", where).then((isDone) => isDone && select(-1));
    else return;
    event.preventDefault();
  }
  const grip = (handle) =>
    html`<i
      class="handle"
      style=${{ left: `${100 * handle[0]}%`, top: `${100 * handle[1]}%` }}
      data-handle=${handle.join(" ")}
      onPointerDown=${(event) => [event.stopPropagation(), follow(event, where.index, handle)]}
    />`;
  return html`<span
    class="overlay"
    tabindex="0"
    role="application"
    aria-label="The card's boxes. Arrow keys move a placed box, and with Shift resize it."
    onPointerDown=${onPointerDown}
    onPointerMove=${(event) => hover(boxAt(boxes, event))}
    onPointerLeave=${() => hover(-1)}
    onKeyDown=${onKeyDown}
  >
    ${!dragged && boxes[hovered] && hovered !== where.index && html`<span class="outline" style=${over(boxes[hovered].bounds)} />`}
    ${boxes.map((other) => box && other !== box && other.id === box.id && html`<span class="outline alike" style=${over(other.bounds)} />`)}
    ${box && html`<span class=${classes("outline selected", box.isPlaced && "placed")} style=${over(dragged ?? box.bounds)}><b>${titleOf(box)}</b>${box.isPlaced && HANDLES.map(grip)}</span>`}
  </span>`;
}

export function Design() {
  const { route } = store;
  const [card, port, back] = [sampleCard(), useViewport(), route.back ?? ""];
  useAnswer(() => loadBoxes(card.key, back), [card.key, back, store.changes]);
  const boxes = store.boxes.of === `${card.key} ${back}` ? store.boxes.list : [];
  const where = { kind: "box", key: card.key, back, index: route.box ? Number(route.box) : -1 };
  const select = (index) => go({ box: index < 0 ? null : index, sample: card.key });
  const entry = [...store.unsaved.values()].findLast(
    ({ kind, path, key }) =>
      (kind === "box" && key === card.key) || (kind === "setting" && ["look", "types"].includes(path[0])),
  );

  async function add(tag) {
    if (await editBox("add-box", where, () => ({ tag }))) select(store.boxes.list.length - 1);
  }
  const actions = {
    select,
    set: (more) => editBox("set-box", where, () => more),
    remove: () => editBox("remove-box", where).then((isDone) => isDone && select(-1)),
  };
  return html`<div class="split design">
    <div
      class="canvas easel"
      ref=${port.ref}
      onPointerDown=${(event) => event.target === event.currentTarget && select(-1)}
    >
      <div class="chooser" role="group" aria-label="Add a box">
        ${NEW_BOXES.map(([tag, label]) => html`<${Button} icon=${tag} look="quiet" label=${`Add a box: ${label}`} onClick=${() => add(tag)}>${label}<//>`)}
      </div>
      <${Face}
        card=${card}
        side=${{ back }}
        draft=${entry && KINDS[entry.kind].request(entry)}
        width=${fitted(card.shape, port.width - 64, port.height - 150)}
        alt=${card.name}
      >
        <${Overlay} boxes=${boxes} where=${where} select=${select} />
      <//>
      <${CardChooser}
        ><${Button}
          icon="flip"
          look="quiet"
          label="Show the back"
          aria-pressed=${Boolean(back)}
          onClick=${() => go({ back: !back, box: null })}
      /><//>
    </div>
    <aside class="scroll padded settings" aria-label="Settings">
      ${boxes[where.index] ? html`<${BoxForm} boxes=${boxes} where=${where} ...${actions} />` : html`<${LookSettings} />`}
      <${Layers} boxes=${boxes} index=${where.index} select=${select} />
    </aside>
  </div>`;
}
