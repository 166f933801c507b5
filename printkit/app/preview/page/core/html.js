// Markup is written as tagged templates. What is put into one is always text, and never read as HTML.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
export { render } from "../vendor/preact.js";

const bound = htm.bind(h);
const known = new WeakMap();

/** A line break is a space, as it is in HTML. The library would drop it, even between two words. */
export function html(parts, ...values) {
  if (!known.has(parts))
    known.set(
      parts,
      parts.map((part) => part.replace(/>\s*\n\s*</g, "><").replace(/\s*\n\s*/g, " ")),
    );
  return bound(known.get(parts), ...values);
}

/** Class names, without those that are false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** As the `ref` of an element, it scrolls the element into sight when that appears. */
export const reveal = (element) => void element?.scrollIntoView({ block: "nearest" });
