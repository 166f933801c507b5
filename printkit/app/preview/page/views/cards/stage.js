// The open card's picture. A picture can be dropped on it, and dragged to frame it.

import { editWithFiles } from "../../core/card-actions.js";
import { drag } from "../../core/hooks.js";
import { classes, html } from "../../core/html.js";
import { store } from "../../core/store.js";
import { typed } from "../../core/unsaved.js";
import { useDrop } from "../../parts/drop.js";
import { fitted, over, Picture } from "../../parts/face.js";

const NUDGE = 0.02;

/** The part of the picture that shows. Its middle is the focus, as shares of the whole picture. */
function Framing({ card, art: { window: shown, whole } }) {
  const input = typed({ kind: "card", key: card.key, field: "printkit.focus" });
  const reach = [0, 1].map((axis) => shown[axis + 2] / whole[axis + 2] / 2);
  if (reach.every((half) => half > 0.495)) return null;
  const saved = [0, 1].map((axis) => (shown[axis] - whole[axis]) / whole[axis + 2] + reach[axis]);
  const now = input.entry?.to.match(/[\d.]+/g)?.map((percent) => Number(percent) / 100) ?? saved;

  /** By shares of the card. */
  function shift(...by) {
    const focus = by.map((share, axis) =>
      Math.max(reach[axis], Math.min(1 - reach[axis], now[axis] - share / whole[axis + 2])),
    );
    input.type(focus.map((share) => `${Math.round(100 * share)}%`).join(" "));
  }
  function onPointerDown(event) {
    const { width, height } = event.currentTarget.parentNode.getBoundingClientRect();
    drag(
      event,
      (across, down) => shift(across / width, down / height),
      () => input.save(),
    );
  }
  function onKeyDown(event) {
    const step = { ArrowLeft: [-NUDGE, 0], ArrowRight: [NUDGE, 0], ArrowUp: [0, -NUDGE], ArrowDown: [0, NUDGE] }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    shift(...step);
  }
  return html`<button
    type="button"
    class="framing"
    style=${over(shown)}
    aria-label="Frame the picture: drag it, or use the arrow keys"
    onPointerDown=${onPointerDown}
    onKeyDown=${onKeyDown}
    onBlur=${() => input.save()}
  >
    <span>Drag to frame</span>
  </button>`;
}

export function Stage({ card, face, art }) {
  const drop = useDrop((files) => editWithFiles("add-pictures", files, { key: card.key }));
  // In a wide window it stands beside the form, and else above it.
  const isBeside = innerWidth >= 1180;
  const across = isBeside ? Math.min(420, innerWidth * 0.21) : Math.min(340, innerWidth - 48);
  const width = fitted(card.shape, across, innerHeight * (isBeside ? 0.62 : 0.34));
  const canFrame = art?.window && !card.locked && !store.route.back && !store.route.guides;
  return html`<div class=${classes("stage canvas", drop.isOver && "over")} ...${drop.handlers}>
    <${Picture} face=${face} shape=${card.shape} width=${width} alt=${`${card.name}, as it prints`}>
      ${canFrame && html`<${Framing} card=${card} art=${art} />`}
    <//>
  </div>`;
}
