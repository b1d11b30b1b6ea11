// The daemon's `/@edit` routes, through which the viewer changes sources.

/** @typedef {{json: any, etag?: string}} Stored A file that does not exist yet has no tag. */

const HEADERS = { "X-Vaultbake-Edit": "1" };
const JSON_HEADERS = { ...HEADERS, "Content-Type": "application/json" };
const CHANGED_ON_DISK = 412;

/** False on a static host too. */
export async function isEditingOn() {
  const answer = await fetch("@edit", { cache: "no-store" });
  return (await answer.json().catch(() => ({}))).editing === true;
}

/**
 * Throws the daemon's reason for a refusal.
 * @param {Response} answer
 */
async function accepted(answer) {
  if (!answer.ok) throw new Error((await answer.json().catch(() => ({}))).message ?? `status ${answer.status}`);
  return answer;
}

/** @param {Response} answer */
const etagOf = async (answer) => (await accepted(answer)).headers.get("ETag") ?? "";

/** @param {{key: string, from: string, to: string}} request Of an item of a decompiled script. */
export async function rename(request) {
  await accepted(await fetch("@edit/rename", { method: "POST", headers: JSON_HEADERS, body: JSON.stringify(request) }));
}

/** An asset's source file, as editable JSON. */
export class SourceFile {
  #url;

  /** @param {string} key */
  constructor(key) {
    this.#url = `@edit/file/${key.split("/").map(encodeURIComponent).join("/")}`;
  }

  /** @returns {Promise<Stored>} */
  async read() {
    const answer = await fetch(this.#url, { headers: HEADERS, cache: "no-store" });
    return { etag: await etagOf(answer), json: await answer.json() };
  }

  /**
   * @param {Stored} stored With the tag of the file that it replaces.
   * @returns {Promise<Stored | undefined>} Nothing if the file is no longer that one.
   */
  async write({ json, etag }) {
    /** @type {Record<string, string>} */
    const condition = etag === undefined ? { "If-None-Match": "*" } : { "If-Match": etag };
    const headers = { ...JSON_HEADERS, ...condition };
    const answer = await fetch(this.#url, { method: "PUT", headers, body: JSON.stringify(json) });
    return answer.status === CHANGED_ON_DISK ? undefined : { json, etag: await etagOf(answer) };
  }
}
