// The daemon's index, which says who defines and uses a thing. `vaultbake refs` asks the same one.

/**
 * @typedef {object} Reference
 * @property {"define" | "write" | "read" | "use"} role
 * @property {string | null} key It is the asset that does it. A definition in a header has none.
 * @property {string} file
 * @property {number} [line]
 * @property {string} [text]
 * @property {number} [elevation]
 * @property {number} [hex]
 * @property {number} [times] This many objects of a map use the thing, and the place is that of the first.
 * @property {string} [field]
 * @property {string} [procedure]
 * @property {"stores" | "adds" | "sets-bits" | "clears-bits" | "compares" | "tests-bits"} [action]
 * @property {number} [value]
 * @property {boolean} [dead]
 */

/**
 * @typedef {object} Answer
 * @property {Reference[]} references
 * @property {number} unresolved This many uses have a computed number, and so may mean the thing.
 * @property {number} unread The uses of this many assets are unknown.
 * @property {string[]} uses If the thing is an asset, it leads to these keys.
 * @property {string} [message] The mod neither defines nor uses the thing, and this says so.
 */

const NOT_FOUND = 404;

/** @type {(thing: string) => Promise<Answer>} */
async function ask(thing) {
  const response = await fetch(`@refs/${encodeURIComponent(thing)}`).catch((cause) => {
    throw new Error("the daemon did not answer", { cause });
  });
  const body = await response.json().catch(() => ({}));
  if (response.ok && body.references) return body;
  if (response.status === NOT_FOUND && body.message)
    return { references: [], unresolved: 0, unread: 0, uses: [], ...body };
  throw new Error(body.message ?? `the index answered with status ${response.status}`);
}

export class References {
  /** A static host has no index. */
  isOffered;
  /** @type {Map<string, Promise<Answer>>} */
  #answers = new Map();

  /** @param {import("../../client/index.js").Client} client */
  constructor(client) {
    this.isOffered = client.connected;
    client.on("diagnostics", () => this.forget());
  }

  /** @param {string} thing It is what `vaultbake refs` takes, such as a key or `gvar:12`. */
  of(thing) {
    const answer = this.#answers.get(thing) ?? ask(thing);
    this.#answers.set(thing, answer);
    answer.catch(() => this.#answers.get(thing) === answer && this.#answers.delete(thing));
    return answer;
  }

  /**
   * This is `of` for a caller that can do without. It gives nothing on a static host, and while the daemon is away.
   * @param {string} thing
   */
  async ifThere(thing) {
    if (!this.isOffered) return undefined;
    return this.of(thing).catch((error) => (error.cause ? undefined : Promise.reject(error)));
  }

  /** A save that changes no output sends no event, though it may move lines. So answers last only as long as a view. */
  forget() {
    this.#answers.clear();
  }
}

/** @type {(answer: Answer) => Map<string, Reference[]>} Each asset that uses the thing has its places, by key. */
export function byUser({ references }) {
  const users = new Map();
  for (const reference of references) {
    const { role, key } = reference;
    if (role === "define" || !key) continue;
    if (!users.get(key)?.push(reference)) users.set(key, [reference]);
  }
  return new Map([...users.keys()].sort().map((key) => [key, users.get(key)]));
}
