// A sound's waveform, and a player.

import { eachFrame, fill, h, penOf } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { count } from "../ui/widgets.js";

const [WIDTH, HEIGHT] = [1600, 400];

/** @param {import("../shell/context.js").Context} context */
export function show({ client, key, root, signal, watch }) {
  const [audio, facts, playhead] = [
    h("audio", { controls: true }),
    h("p", { class: "faint" }),
    h("div", { class: "playhead" }),
  ];
  const wave = h("canvas", { width: WIDTH, height: HEIGHT });
  wave.addEventListener("click", ({ offsetX }) => {
    audio.currentTime = (offsetX / wave.clientWidth) * (audio.duration || 0);
    audio.play();
  });

  watch(key, async (/** @type {Uint8Array<ArrayBuffer>} */ bytes) => {
    // It plays from memory, since a player can seek in a file only if its host serves ranges.
    URL.revokeObjectURL(audio.src);
    audio.src = URL.createObjectURL(new Blob([bytes], { type: "audio/wav" }));
    const rate = new DataView(bytes.buffer).getUint32(24, true);
    const sound = await new OfflineAudioContext(1, 1, 22_050).decodeAudioData(bytes.slice().buffer);
    const link = h("a", { href: client.url(client.entry(key)?.file ?? ""), download: true }, "WAV");
    fill(facts, `${sound.duration.toFixed(2)} s · ${count(sound.numberOfChannels, "channel")} · ${rate} Hz · `, link);
    drawWave(penOf(wave), sound);
  });
  eachFrame(signal, () => (playhead.style.left = `${(100 * audio.currentTime) / (audio.duration || 1)}%`));
  shortcuts(signal, { " ": () => (audio.paused ? audio.play() : audio.pause()) });
  signal.addEventListener("abort", () => URL.revokeObjectURL(audio.src));
  fill(root, h("div", { class: "scroll prose sound" }, h("div", { class: "wave" }, wave, playhead), audio, facts));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {AudioBuffer} sound
 */
function drawWave(pen, sound) {
  const lane = HEIGHT / sound.numberOfChannels;
  pen.reset();
  pen.fillStyle = "#f08fb4";
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    const samples = sound.getChannelData(channel);
    for (let x = 0; x < WIDTH; x++) {
      const span = samples.subarray((x * samples.length) / WIDTH, ((x + 1) * samples.length) / WIDTH + 1);
      const [low, high] = [span.reduce((a, b) => Math.min(a, b), 0), span.reduce((a, b) => Math.max(a, b), 0)];
      pen.fillRect(x, (channel + (1 - high) / 2) * lane, 1, Math.max(((high - low) / 2) * lane, 1));
    }
  }
}
