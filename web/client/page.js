// Reads a sprite's PNG as palette indices. A browser's own decoder gives only colours, and two
// indices can share a colour when just one of them cycles.

/**
 * @typedef {object} Page
 * @property {Uint8Array} indices The pixel at (x, y) is at `y * stride + x`.
 * @property {number} stride
 * @property {Uint8Array} palette It has 256 RGBA entries.
 */

const INDEXED_8_BIT = [8, 3, 0, 0, 0].join();

/**
 * Takes pages as vaultbake writes them: indexed, with no filters.
 * @param {Uint8Array<ArrayBuffer>} png
 * @param {string} name Error messages call the page by this.
 * @returns {Promise<Page>}
 */
export async function decodePage(png, name) {
  const view = new DataView(png.buffer, png.byteOffset, png.byteLength);
  /** @type {Record<string, Uint8Array<ArrayBuffer>[]>} */
  const chunks = { IDAT: [], PLTE: [], tRNS: [] };
  for (let at = 8; at + 12 <= png.length; at += 12 + view.getUint32(at)) {
    const type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    chunks[type]?.push(png.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const refusal = new Error(`${name} is not a page as vaultbake wrote it; does the host recompress images?`);
  if (png.subarray(24, 29).join() !== INDEXED_8_BIT || chunks.PLTE.length === 0) throw refusal;

  const inflated = new Blob(chunks.IDAT).stream().pipeThrough(new DecompressionStream("deflate"));
  const rows = new Uint8Array(await new Response(inflated).arrayBuffer());
  // Each row starts with its filter type.
  const stride = view.getUint32(16) + 1;
  for (let at = 0; at < rows.length; at += stride) if (rows[at] !== 0) throw refusal;

  const palette = new Uint8Array(256 * 4);
  for (let index = 0; index < 256; index++) {
    palette.set(chunks.PLTE[0].subarray(index * 3, index * 3 + 3), index * 4);
    palette[index * 4 + 3] = chunks.tRNS[0]?.[index] ?? 255;
  }
  return { indices: rows.subarray(1), stride, palette };
}
