// A talking head that speaks one line, with its mouth moving as the game would move it.

import { live } from "../shell/context.js";
import { eachFrame, fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { frameCanvas } from "../ui/thumbnail.js";
import { count, link, segments } from "../ui/widgets.js";

/** @import { Lips, Messages } from "../../client/types.js" */
/** @typedef {import("../shell/context.js").Context} Context */
/** @typedef {keyof Lips["head"]} Mood */

/** @type {[Mood, string][]} */
const MOODS = [
  ["good", "Good"],
  ["neutral", "Neutral"],
  ["bad", "Bad"],
];
/** These are offsets in the header of a published WAV. */
const [CHANNELS_AT, RATE_AT] = [22, 24];

/** @param {Context} context */
export function show(context) {
  const { client, key, params, root, signal } = context;
  const audio = h("audio", { controls: true });
  const head = h("canvas", { class: "talking-head", role: "img", "aria-label": "Talking head", hidden: true });
  const [line, now, facts] = [h("blockquote"), h("p", { class: "faint" }), h("p", { class: "faint" })];
  const mood = () => MOODS.find(([name]) => name === params.get("mood"))?.[0] ?? "neutral";
  /** @type {Awaited<ReturnType<typeof gather>> | undefined} */
  let loaded;
  /** @type {Lips["cues"][number] | undefined | null} It is null when the head has to be drawn again. */
  let shown = null;

  async function gather() {
    /** @type {Lips} */
    const lips = await client.load(key);
    const art = lips.head[mood()];
    const [sprite, wav, words] = await Promise.all([
      client.entry(art)?.kind === "sprite" ? client.sprite(art) : undefined,
      /** @type {Promise<Uint8Array<ArrayBuffer>> | undefined} */ (
        client.has(lips.sound) ? client.load(lips.sound) : undefined
      ),
      wordsOf(context, lips.sound),
    ]);
    const header = wav && new DataView(wav.buffer);
    const samplesASecond = header ? header.getUint16(CHANNELS_AT, true) * header.getUint32(RATE_AT, true) : 0;
    return { lips, art, sprite, wav, words, samplesASecond };
  }

  const update = live(context, gather, (fresh) => {
    if (fresh.wav !== loaded?.wav) {
      URL.revokeObjectURL(audio.src);
      if (fresh.wav) audio.src = URL.createObjectURL(new Blob([fresh.wav], { type: "audio/wav" }));
    }
    [loaded, shown, audio.hidden, head.hidden] = [fresh, null, !fresh.wav, !fresh.sprite];
    fill(line, fresh.words).hidden = !fresh.words;
    const parts = [link(client, fresh.lips.sound), " · ", link(client, fresh.art)];
    const lacks = (!fresh.wav || !fresh.sprite) && ". To see it speak, add the base game as `install`.";
    fill(facts, `${count(fresh.lips.cues.length, "phoneme")} · `, parts, lacks);
  });

  eachFrame(signal, () => {
    if (!loaded) return;
    const { lips, sprite, samplesASecond } = loaded;
    // Before and after its line, the game shows the head's first frame.
    const cue = audio.ended
      ? undefined
      : lips.cues.findLast(({ sample }) => sample < audio.currentTime * samplesASecond);
    if (cue === shown) return;
    shown = cue;
    if (sprite) frameCanvas(sprite, sprite.frame(0, cue?.frame ?? 0), 0, head);
    fill(now, cue ? `Phoneme ${cue.phoneme}, frame ${cue.frame}` : "At rest");
  });
  shortcuts(signal, { " ": () => loaded?.wav && (audio.paused ? audio.play() : audio.pause()) });
  signal.addEventListener("abort", () => URL.revokeObjectURL(audio.src));
  const moods = segments("Mood", MOODS, mood(), (chosen) => (params.set({ mood: chosen }), update()));
  fill(root, h("div", { class: "scroll prose sound" }, head, line, audio, moods.element, now, facts));
  return update();
}

/**
 * The text of a message that names this speech. Only the daemon's index can find it.
 * @type {(context: Context, sound: string) => Promise<string | undefined>}
 */
async function wordsOf({ client, references }, sound) {
  const users =
    (await references.ifThere(sound))?.references.flatMap(({ key }) => (key?.endsWith(".msg") ? key : [])) ?? [];
  const file = users.find((key) => key.startsWith("text/english/")) ?? users[0];
  /** @type {Messages} */
  const messages = file ? await client.load(file) : {};
  return Object.values(messages).find(({ audio }) => sound.endsWith(`/${audio.trim().toLowerCase()}.acm`))?.text;
}
