// Small things about text.

export const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });
export const counted = (number, noun, plural = `${noun}s`) => `${figure(number)} ${number === 1 ? noun : plural}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
export const labelOf = (name) => capitalised(name.replace(/^(--|printkit\.|fields\.)/, "").replace(/[-_]/g, " "));
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
export const shortcut = (key) => (/Mac|iPad/.test(navigator.platform) ? `⌘${key}` : `Ctrl+${key}`);

export const fileSize = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

export function languageName(tag) {
  try {
    return new Intl.DisplayNames(["en"], { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

/** A value of the deck file, as the text of an input. */
export function asInput(value) {
  if (value === null || value === undefined) return "";
  if (!Array.isArray(value)) return typeof value === "object" ? asToml(value) : String(value);
  if (value.some((item) => typeof item === "object")) return asToml(value);
  const isShort = value.every((item) => !/,/.test(item) && String(item).length < 24);
  return isShort ? value.join(", ") : `${value.join("\n")}\n`;
}

function asToml(value) {
  if (Array.isArray(value)) return `[${value.map(asToml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const keyOf = (key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
  return `{ ${Object.entries(value)
    .map(([key, item]) => `${keyOf(key)} = ${asToml(item)}`)
    .join(", ")} }`;
}

/**
 * The rows and cells that a spreadsheet puts on the clipboard.
 * @param {string} text
 */
export function parseCells(text) {
  const cell = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;
  const source = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  /** @type {string[][]} */
  const rows = [[]];
  for (let match = cell.exec(source); match; match = match[3] ? cell.exec(source) : null) {
    // A spreadsheet adds quotes only where it must, so any others were typed.
    const isQuoted = match[1] !== undefined && /[\t\n"]/.test(match[1]);
    rows[rows.length - 1].push(isQuoted ? match[1].replaceAll('""', '"') : (match[2] ?? `"${match[1]}"`));
    if (match[3] === "\n") rows.push([]);
  }
  return rows;
}

/** @param {string[][]} rows */
export function writeCells(rows) {
  const written = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => row.map(written).join("\t")).join("\n");
}
