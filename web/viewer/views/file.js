// A file that was passed through: its text, or its first bytes.

import { Code } from "../script/code.js";
import { fill, h } from "../ui/dom.js";
import { nameOf } from "../ui/route.js";
import { count, segments, spacer, toolbar } from "../ui/widgets.js";

const MOST_TEXT_BYTES = 256 * 1024;
const MOST_DUMPED_BYTES = 16 * 1024;
const BYTES_A_LINE = 16;
/** @type {[string, string][]} */
const READINGS = [
  ["utf-8", "UTF-8"],
  ["windows-1252", "cp1252"],
  ["windows-1251", "cp1251"],
  ["windows-1250", "cp1250"],
  ["bytes", "Bytes"],
];

/** @param {import("../shell/context.js").Context} context */
export function show({ client, key, params, root, watch }) {
  const [code, facts] = [new Code(undefined, { isPlain: true }), h("span", { class: "faint" })];
  const readings = segments("Read as", READINGS, "", (reading) => (params.set({ as: reading }), update()));
  let bytes = new Uint8Array();

  function update() {
    const [reading] = READINGS.find(([name]) => name === params.get("as")) ?? [bytes.includes(0) ? "bytes" : "utf-8"];
    const part = bytes.subarray(0, reading === "bytes" ? MOST_DUMPED_BYTES : MOST_TEXT_BYTES);
    const download = h("a", { href: client.url(client.entry(key)?.file ?? ""), download: nameOf(key) }, "Download");
    readings.show(reading);
    code.show(reading === "bytes" ? dump(part) : new TextDecoder(reading).decode(part));
    const cut = part.length < bytes.length && `The first ${part.length.toLocaleString("en")} of `;
    fill(facts, cut, count(bytes.length, "byte"), " · ", download);
  }

  watch(key, (loaded) => ((bytes = loaded), update()));
  fill(root, toolbar(readings.element, spacer(), facts), code.element);
}

/** @param {Uint8Array} bytes */
function dump(bytes) {
  const lines = [];
  for (let offset = 0; offset < bytes.length; offset += BYTES_A_LINE) {
    const line = [...bytes.subarray(offset, offset + BYTES_A_LINE)];
    const digits = line.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
    const letters = line.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·")).join("");
    lines.push(`${offset.toString(16).padStart(6, "0")}  ${digits.padEnd(3 * BYTES_A_LINE)} ${letters}`);
  }
  return lines.join("\n");
}
