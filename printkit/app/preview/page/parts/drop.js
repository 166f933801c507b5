// Files that are dropped or chosen, with those inside folders.

import { useState } from "../core/html.js";

const MOST_FILES = 5000;
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

async function gather(entry, found) {
  if (entry.name.startsWith(".") || found.length > MOST_FILES) return;
  if (entry.isFile) {
    found.push({ name: entry.fullPath, file: await new Promise((resolve, reject) => entry.file(resolve, reject)) });
    return;
  }
  const reader = entry.createReader();
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return;
    for (const inner of entries) await gather(inner, found);
  }
}

const named = (files) => [...files].map((file) => ({ name: file.webkitRelativePath || file.name, file }));

async function dropped({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return named(files);
  const found = [];
  for (const entry of entries) await gather(entry, found);
  return found;
}

/** The handlers of an element that takes files, and whether some are over it. */
export function useDrop(onFiles) {
  const [isOver, setOver] = useState(false);
  const handlers = {
    onDragOver(event) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    async onDrop(event) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(false);
      const files = await dropped(event.dataTransfer);
      if (files.length) onFiles(files);
    },
  };
  return { isOver, handlers };
}

/** @param {{ accept?: string, multiple?: boolean, webkitdirectory?: boolean }} kind */
export function chooseFiles(kind, onFiles) {
  const input = Object.assign(document.createElement("input"), { type: "file", ...kind });
  input.addEventListener("change", () => input.files?.length && onFiles(named(input.files)));
  input.click();
}

export const PICTURES = ".png,.jpg,.jpeg,.webp,.svg,.gif,.tif,.tiff,.bmp,.avif";

// A file that misses its mark must not replace the page.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => hasFiles(event) && event.preventDefault());
