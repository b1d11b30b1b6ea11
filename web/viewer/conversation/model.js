// A script's conversation as the daemon has explored it, and its lines in a language.

/**
 * @typedef {{file?: string | null, first?: number, last?: number, text?: string}} Part A part with nothing is computed.
 *
 * @typedef {object} Line
 * @property {"reply" | "option" | "message"} kind
 * @property {Part[]} parts
 * @property {"reached" | "unreachable" | "unknown"} state
 * @property {string | null} reason
 * @property {number | null} way
 * @property {number | null} line It is the line of the script's own source.
 *
 * @typedef {{text: string, holds: boolean}} Condition
 * @typedef {{line?: number, effect?: string, to?: string, when: Condition[]}} Item
 * @typedef {{name: string, entry: boolean, items: Item[]}} ConversationNode
 *
 * @typedef {object} Way
 * @property {string[]} calls
 * @property {number[]} choices They count from 1.
 * @property {number} seed
 * @property {{quantity: import("../../runtime/playthrough/quantities.js").Quantity, value: number, invented: boolean}[]} variables
 * @property {(import("../../runtime/presets.js").Stub & {typical: boolean})[]} answers
 *
 * @typedef {object} Conversation
 * @property {ConversationNode[]} nodes
 * @property {Line[]} lines
 * @property {Way[]} ways
 * @property {{code: string, message: string, node: string, way: number | null}[]} findings
 * @property {boolean} [opaque] The script is JavaScript, or bytecode that has no source form.
 *
 * @typedef {{label: string, text: string, audio: string, isFallback: boolean}} Wording
 */

/** No more of a range of messages are shown. */
const MOST_VARIANTS = 30;
export const PRIMARY_STATS = ["strength", "perception", "endurance", "charisma", "intelligence", "agility", "luck"];
export const GENDER = 34;

/** @type {(key: string) => Promise<Conversation>} */
export async function explore(key) {
  const response = await fetch(`@explore/${encodeURIComponent(key)}`).catch((cause) => {
    throw new Error("the daemon did not answer", { cause });
  });
  const body = await response.json().catch(() => ({}));
  if (response.ok && body.nodes) return body;
  throw new Error(body.message ?? `the daemon answered with status ${response.status}`);
}

/**
 * Loads the messages, and gives a function from a line to what it says. A line with a range of messages has several
 * wordings.
 * @param {import("../../client/index.js").Client} client
 * @param {Conversation} conversation
 * @param {string} language
 */
export async function wordingsIn(client, { lines }, language) {
  const files = new Set(lines.flatMap(({ parts }) => parts.flatMap(({ file }) => file ?? [])));
  const load = async (/** @type {string} */ key) => (client.has(key) ? client.load(key) : {});
  const versionsOf = (/** @type {string} */ file) =>
    Promise.all([language, "english"].map((one) => load(`text/${one}/${file}.msg`)));
  const loaded = new Map(
    await Promise.all([...files].map(async (file) => /** @type {const} */ ([file, await versionsOf(file)]))),
  );

  /** @type {(part: Part, offset: number) => Wording} */
  function word({ file, first, last = 0, text = "…" }, offset) {
    if (first === undefined) return { label: "", text, audio: "", isFallback: false };
    const number = Math.min(first + offset, last);
    const [own, english] = loaded.get(file ?? "")?.map((messages) => messages[number]) ?? [];
    const { text: found = `[no message ${number}]`, audio = "" } = own ?? english ?? {};
    return {
      label: `${file?.replace("dialog/", "") ?? "?"}:${number}`,
      text: found,
      audio,
      isFallback: !own && Boolean(english),
    };
  }
  return (/** @type {Line} */ { parts }) => {
    const variants = Math.min(Math.max(0, ...parts.map(({ first = 0, last = 0 }) => last - first)) + 1, MOST_VARIANTS);
    return Array.from({ length: variants }, (_, offset) => {
      const words = parts.map((part) => word(part, offset));
      const all = (/** @type {"label" | "audio"} */ field) =>
        words
          .map((one) => one[field])
          .filter(Boolean)
          .join(" + ");
      const [text, isFallback] = [words.map((one) => one.text).join(""), words.some((one) => one.isFallback)];
      return { label: all("label"), text, audio: all("audio"), isFallback };
    });
  };
}

/** @param {Condition} condition */
export const conditionText = ({ text, holds }) => (holds ? text : `not (${text})`);

/**
 * The stat that an answer of the engine is about, if the player has it to set.
 * @param {import("../../runtime/presets.js").Stub} answer
 */
export function playersStat({ name, arguments: [who, stat] }) {
  const isOwn = typeof stat === "number" && (stat in PRIMARY_STATS || stat === GENDER);
  return name === "get_critter_stat" && who === "player" && isOwn ? stat : undefined;
}

/**
 * Says in what a way's state differs from that of a new game.
 * @param {Way} way
 * @param {{name?: string}[]} globalNames
 */
export function stateOf({ calls, variables, answers, seed }, globalNames) {
  const names = variables.map(({ quantity: { kind, number = 0, name }, value }) => {
    return `${name ?? ((kind === "global" && globalNames[number]?.name) || `${kind}_var(${number})`)} = ${value}`;
  });
  const unusual = answers
    .filter(({ typical }) => !typical)
    .map((answer) => {
      const stat = playersStat(answer);
      const call = `${answer.name}${answer.arguments.length > 0 ? `(${answer.arguments.map((one) => one ?? "_").join(", ")})` : ""}`;
      return `${stat === undefined ? call : (PRIMARY_STATS[stat] ?? "gender")} = ${answer.value}`;
    });
  const events = calls.join() === "talk_p_proc" ? [] : [calls.join(", then ")];
  return [...names, ...unusual, ...(seed === 1 ? [] : [`seed ${seed}`]), ...events].join(", ") || "a new game";
}
