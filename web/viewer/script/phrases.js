// What a script says, kept in a form that follows the language and the message files. A script often joins messages
// into one string before it says them, so that string is taken apart again into the messages that it looked up.

/** @typedef {import("../../runtime/index.js").Call} Call */
/** @typedef {{call: Call, isPlaced: boolean}} Lookup A lookup is placed once it has been found in some line. */

/**
 * @typedef {object} Reading
 * @property {string} text
 * @property {boolean} [isFallback] The language lacks some of it, which is taken from English.
 * @property {boolean} [isOld] The script reworked a message that has changed since, so the text is as it was said.
 */

/** @typedef {() => Reading} Phrase */

const LOOKUPS = ["message_str", "message_str_game"];
/** @type {Record<string, number | undefined>} These functions say the argument at this position. */
const SPOKEN = { display_msg: 0, float_msg: 1, gsay_reply: 1, gsay_option: 1, gsay_message: 1, giq_option: 2 };
const KEPT = 300;
/** A shorter message that belongs to an earlier line would be found in later ones by chance. */
const LEAST_REUSED_LENGTH = 4;
const ENGLISH = "text/english/";

export class Phrases {
  /** A missing message is warned of when the script asks for it, and not again each time that it is drawn. */
  isRereading = false;

  /** @type {Map<string, any>} These are the message files that the engine has loaded. */
  #files = new Map();
  /** @type {Lookup[]} These were made since the script last said something. */
  #fresh = [];
  /** @type {Lookup[]} A script may keep a message in a variable and say it later. */
  #earlier = [];
  /** @type {Map<string, Phrase>} */
  #said = new Map();
  #languageOf;
  #lookUp;

  /**
   * @param {() => string} languageOf
   * @param {(call: Call) => string} lookUp It repeats a lookup without recording it.
   */
  constructor(languageOf, lookUp) {
    this.#languageOf = languageOf;
    this.#lookUp = lookUp;
  }

  /**
   * Gives a client for the engine, through which the message files are seen as the engine has them.
   * @param {import("../../client/index.js").Client} client
   */
  observe(client) {
    return {
      has: (/** @type {string} */ key) => client.has(key) || (this.#files.delete(key), false),
      load: async (/** @type {string} */ key) => {
        const value = await client.load(key);
        if (key.startsWith("text/")) this.#files.set(key, value);
        return value;
      },
    };
  }

  /** @param {Call} call It has only just begun, so its result is read later. */
  note(call) {
    if (LOOKUPS.includes(call.name) && this.#fresh.push({ call, isPlaced: false }) > KEPT) this.#fresh.shift();
    const text = call.args[SPOKEN[call.name] ?? -1];
    if (typeof text !== "string") return;
    this.#said.delete(text);
    this.#said.set(text, this.#takeApart(text));
    if (this.#said.size > KEPT) this.#said.delete(this.#said.keys().next().value ?? "");
    [this.#earlier, this.#fresh] = [[...this.#fresh, ...this.#earlier].slice(0, KEPT), []];
  }

  /**
   * @param {{text: string, number?: number}} line A reply or an option that has a number looks up its own text.
   * @returns {Phrase}
   */
  of(line) {
    const { text, number } = line;
    if (number === undefined) return this.#said.get(text) ?? (() => ({ text }));
    return () => this.#reread(number, () => line.text);
  }

  /**
   * @param {string} said
   * @returns {Phrase}
   */
  #takeApart(said) {
    const fresh = this.#fresh;
    const reusable = this.#earlier.filter(
      ({ call, isPlaced }) => !isPlaced || call.result?.length >= LEAST_REUSED_LENGTH,
    );
    const candidates = [...fresh, ...reusable].filter(({ call }) => call.result && said.includes(call.result));
    /** @type {(string | Call)[]} */
    const pieces = [said];
    // The longest goes first, because one message may be part of another.
    for (const lookup of candidates.sort((a, b) => b.call.result.length - a.call.result.length)) {
      const { result } = lookup.call;
      const at = pieces.findIndex((piece) => typeof piece === "string" && piece.includes(result));
      const piece = pieces[at];
      if (typeof piece !== "string") continue;
      const start = piece.indexOf(result);
      pieces.splice(at, 1, piece.slice(0, start), lookup.call, piece.slice(start + result.length));
      lookup.isPlaced = true;
    }
    const hasOwnWords = pieces.some((piece) => typeof piece === "string" && /\p{L}/u.test(piece));
    const again = (/** @type {Call} */ call) => this.#reread(call.args[1], () => this.#lookUp(call));
    return () => {
      const readings = pieces.map((piece) =>
        typeof piece === "string" ? { text: piece, isFallback: false } : again(piece),
      );
      const lost = fresh.filter(({ call, isPlaced }) => !isPlaced && (hasOwnWords || call.result === ""));
      return {
        text: readings.map(({ text }) => text).join(""),
        isFallback: readings.some(({ isFallback }) => isFallback),
        isOld: lost.some(({ call }) => again(call).text !== call.result),
      };
    };
  }

  /** @type {(number: number, read: () => string) => Reading} */
  #reread(number, read) {
    this.isRereading = true;
    const text = read();
    this.isRereading = false;
    const own = `text/${this.#languageOf()}/`;
    const isFallback = [...this.#files].some(
      ([key, messages]) =>
        key.startsWith(ENGLISH) &&
        messages[number]?.text === text &&
        !this.#files.get(key.replace(ENGLISH, own))?.[number],
    );
    return { text, isFallback };
  }
}
