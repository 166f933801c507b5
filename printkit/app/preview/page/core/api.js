// Requests to the server.

/** What the server would not do, and why. */
export class Refused extends Error {
  /** @param {import("./types").Refusal} refusal */
  constructor({ errors, canForce }) {
    super(errors[0]?.message);
    this.errors = errors;
    this.canForce = canForce;
  }
}

const refusal = (code, message, hint) =>
  new Refused({ errors: [/** @type {any} */ ({ code, severity: "error", message, hint, related: [] })] });

async function answerTo(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw refusal("offline", "printkit has stopped", "Run printkit preview again. What you typed is kept.");
  });
  if (response.status === 409) throw new Refused(await response.json());
  if (!response.ok) throw refusal("failed", "that could not be done", "Reload the page, and try again.");
  return response.json();
}

/**
 * @param {string} path
 * @param {Record<string, any>} [query]
 * @returns {Promise<any>}
 */
export function ask(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return answerTo(given.length ? `${path}?${new URLSearchParams(given)}` : path);
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export function post(path, body) {
  return answerTo(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

/**
 * Sends files to wait for an edit, and gives the name of their batch.
 * @param {{ name: string, file: File }[]} files
 */
export async function upload(files) {
  const batch = crypto.getRandomValues(new Uint32Array(2)).join("");
  for (const { name, file } of files) {
    if (file.size > 100e6) throw refusal("limit", `${file.name} is larger than 100 MB`, "Use a smaller file.");
    const headers = { "Content-Type": "application/octet-stream" };
    await answerTo(`/upload?${new URLSearchParams({ batch, name })}`, { method: "POST", headers, body: file });
  }
  return batch;
}

/** @param {string} address */
export function download(address) {
  Object.assign(document.createElement("a"), { href: address, download: "" }).click();
}
