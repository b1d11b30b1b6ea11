// The daemon's `/@edit` routes, through which the viewer changes sources.

/**
 * A file that does not exist has no tag. One that cannot be read has only `damage`, which says why.
 * @typedef {{json?: any, etag?: string, damage?: string}} Stored
 */

const HEADERS = { "X-Vaultbake-Edit": "1" };
const JSON_HEADERS = { ...HEADERS, "Content-Type": "application/json" };
const [NOT_FOUND, CHANGED_ON_DISK, UNREADABLE] = [404, 412, 422];

/**
 * When no answer comes, the error has a `cause`, which a refusal has not.
 * @param {string} url
 * @param {RequestInit} [options]
 */
const ask = (url, options) =>
  fetch(url, { cache: "no-store", ...options }).catch((cause) => {
    throw new Error("the daemon did not answer", { cause });
  });

/** Asks whether the daemon allows editing. A static host never does. */
export async function isEditingOn() {
  return (await (await ask("@edit")).json().catch(() => ({}))).editing === true;
}

/**
 * @param {Response} answer
 * @returns {Promise<string>}
 */
const reasonOf = async (answer) => (await answer.json().catch(() => ({}))).message ?? `status ${answer.status}`;

/**
 * Returns the answer, or throws the daemon's reason if it is a refusal.
 * @param {Response} answer
 */
async function accepted(answer) {
  if (!answer.ok) throw new Error(await reasonOf(answer));
  return answer;
}

/**
 * Renames an item of a decompiled script.
 * @param {{key: string, from: string, to: string}} request
 */
export async function rename(request) {
  await accepted(await ask("@edit/rename", { method: "POST", headers: JSON_HEADERS, body: JSON.stringify(request) }));
}

/**
 * Asks the daemon for one of its other actions, and gives the JSON of the answer.
 * @param {string} action
 * @param {string} [key] It is the asset that the action is about.
 * @param {unknown} [body]
 */
export async function act(action, key, body = {}) {
  const headers = { ...JSON_HEADERS, ...(key && { "X-Vaultbake-Key": encodeURIComponent(key) }) };
  return (await accepted(await ask(`@edit/${action}`, { method: "POST", headers, body: JSON.stringify(body) }))).json();
}

/** An asset's source file, as editable JSON. */
export class SourceFile {
  #url;
  #original;

  /**
   * @param {string} key
   * @param {string} [original] A new file that is a copy of this asset also gets the files that belong to it.
   */
  constructor(key, original) {
    this.#url = `@edit/file/${key.split("/").map(encodeURIComponent).join("/")}`;
    this.#original = original;
  }

  /** @returns {Promise<Stored>} */
  async read() {
    const answer = await ask(this.#url, { headers: HEADERS });
    if (answer.status === NOT_FOUND) return {};
    if (answer.status === UNREADABLE) return { damage: await reasonOf(answer) };
    return { json: await (await accepted(answer)).json(), etag: answer.headers.get("ETag") ?? "" };
  }

  /**
   * Gives the file's new tag, or nothing if the file is neither the one with that tag nor already as wanted.
   * @param {Stored} stored It has the tag of the file that it replaces.
   */
  async write({ json, etag }) {
    /** @type {Record<string, string>} */
    const headers = { ...JSON_HEADERS, ...(etag === undefined ? { "If-None-Match": "*" } : { "If-Match": etag }) };
    if (etag === undefined && this.#original) headers["X-Vaultbake-Copy-Of"] = encodeURIComponent(this.#original);
    const answer = await ask(this.#url, { method: "PUT", headers, body: JSON.stringify(json) });
    if (answer.status !== CHANGED_ON_DISK) await accepted(answer);
    if (answer.ok) this.#original = undefined;
    return answer.headers.get("ETag") ?? undefined;
  }
}
