// Runs in Node and in the page, so that a frame need not travel between them.

/** Sums up where a picture's opaque pixels are and what colours they have. */
export function digest(width, height, [left, top], colorAt) {
  let [count, hash, low] = [0, 0, null];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const color = colorAt(y * width + x);
      if (!color) continue;
      count++;
      low ??= [left + x, top + y];
      for (const value of [left + x, top + y, ...color]) hash = Math.imul(hash ^ value, 16777619) + 1;
    }
  }
  return `${count} pixels from ${low}, hash ${hash}`;
}
