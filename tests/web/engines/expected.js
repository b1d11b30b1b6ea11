// What the game would draw, read straight from FRM and PAL files.

import fs from "node:fs";
import { digest } from "./digest.js";

/** The digest of each frame by direction, placed about the centre of the hex. `files` is one FRM, or a split set. */
export function expectedFrames(files, paletteFile, { isTile = false } = {}) {
  const palette = fs.readFileSync(paletteFile);
  const color = (index) => {
    const channels = [...palette.subarray(index * 3, index * 3 + 3)];
    return [...channels.map((value) => (Math.max(...channels) > 63 ? 0 : value * 4)), 255];
  };
  return [0, 1, 2, 3, 4, 5].map((direction) => {
    const frm = fs.readFileSync(files[direction] ?? files[0]);
    let at = 62 + frm.readUInt32BE(34 + direction * 4);
    let [x, y] = [frm.readInt16BE(10 + direction * 2), frm.readInt16BE(22 + direction * 2)];
    return Array.from({ length: frm.readUInt16BE(8) }, () => {
      const [width, height] = [frm.readUInt16BE(at), frm.readUInt16BE(at + 2)];
      [x, y] = [x + frm.readInt16BE(at + 8), y + frm.readInt16BE(at + 10)];
      const pixels = frm.subarray(at + 12, (at += 12 + width * height));
      const corner = isTile ? [0, 0] : [x - (width >> 1), y - height + 1];
      return digest(width, height, corner, (index) => pixels[index] && color(pixels[index]));
    });
  });
}
