// What the game calls prototypes and scripted critters.

import { inLanes } from "./lanes.js";

const SCRIPT_LIST = "scripts/scripts.lst";
const FIRST_SCRIPT_NAME = 101;
/** The folders that people search most are read first. */
const PROTO_FOLDERS = ["critters", "items", "scenery", "misc", "walls", "tiles"];

export class Names {
  /** Whether some names have yet to be read. */
  isReading = false;

  /** @type {Map<string, string>} */
  #ofScripts = new Map();
  /** @type {Map<string, {file?: string, name: string | null}>} Each name is kept with the output that it came from. */
  #ofProtos = new Map();
  #isBehind = false;
  #client;
  #onNews;

  /**
   * @param {import("../../client/index.js").Client} client
   * @param {() => void} onNews
   */
  constructor(client, onNews) {
    this.#client = client;
    this.#onNews = onNews;
  }

  /** @param {string | null | undefined} key */
  get(key) {
    return (key && (this.#ofProtos.get(key)?.name || this.#ofScripts.get(key))) || undefined;
  }

  /** Reads what has changed. What cannot be read now is tried again at the next call. */
  async update() {
    this.#isBehind = true;
    if (this.isReading) return;
    this.isReading = true;
    while (this.#isBehind) {
      this.#isBehind = false;
      await this.#readScripts().catch(console.error);
      await this.#readProtos().catch(console.error);
    }
    this.isReading = false;
    this.#onNews();
  }

  async #readScripts() {
    const client = this.#client;
    const language = client.languages().find((one) => one === "english") ?? client.languages()[0];
    /** @type {string[]} */
    const names = (client.has(SCRIPT_LIST) && (await client.load(SCRIPT_LIST)).names) || [];
    const texts = await client.messages("game/scrname.msg", language);
    const named = names.map((name, line) => [`scripts/${name}.int`, texts?.[FIRST_SCRIPT_NAME + line]?.text]);
    this.#ofScripts = new Map(/** @type {[string, string][]} */ (named.filter(([, text]) => text)));
  }

  /** Only its own record knows a prototype's name, which depends on its message, its script and the config's language. */
  async #readProtos() {
    const client = this.#client;
    for (const key of this.#ofProtos.keys()) if (!client.has(key)) this.#ofProtos.delete(key);
    const unread = client.keys("proto").filter((key) => this.#ofProtos.get(key)?.file !== client.entry(key)?.file);
    const rankOf = (/** @type {string} */ key) => PROTO_FOLDERS.indexOf(key.split("/")[1]);
    for (const rank of [...PROTO_FOLDERS.keys(), -1]) {
      const keys = unread.filter((key) => rankOf(key) === rank);
      await inLanes(keys, async (key) => {
        const file = client.entry(key)?.file;
        if (file) this.#ofProtos.set(key, { file, name: Object.values(await client.load(key))[0].name });
      });
      if (keys.length > 0) this.#onNews();
    }
  }
}
