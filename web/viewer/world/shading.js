// The ways to colour the world map's squares, each by one of their fields.

/** @typedef {import("./land.js").Land} Land */
/** @typedef {"terrain" | "table" | "morning" | "afternoon" | "night"} ShadedField */
/** @typedef {{label: string, color: string, squares: number}} Shade */

const FREQUENCY_COLORS = {
  none: "#3a424d",
  rare: "#3f7fb5",
  uncommon: "#4fae7b",
  common: "#d9c34a",
  frequent: "#e5833a",
  forced: "#dc4545",
};

/** @type {[RegExp, string][]} A mod names its own terrains, and these are the names that suggest a colour. */
const TERRAIN_COLORS = [
  [/^(ocean|sea|water)$/, "#3c6ea8"],
  [/^desert$/, "#c2a468"],
  [/^mountains?$/, "#7d5a44"],
  [/^city$/, "#9298a1"],
  [/^forest$/, "#4b8a4f"],
];

/** Each next hue is as far as can be from those before it. */
const GOLDEN_ANGLE = 137.5;
const distinctColor = (/** @type {number} */ at) => `hsl(${(at * GOLDEN_ANGLE) % 360} 50% ${40 + (at % 3) * 10}%)`;

/**
 * The shade of each value that some square has, in the order of a legend.
 * @param {Land} land
 * @param {ShadedField} field
 * @returns {Map<string, Shade>}
 */
export function shadesOf({ world, squares }, field) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const square of squares) counts.set(square[field], (counts.get(square[field]) ?? 0) + 1);
  /** @type {(value: string, label: string, color: string) => [string, Shade]} */
  const shade = (value, label, color) => [value, { label, color, squares: counts.get(value) ?? 0 }];
  if (field === "terrain" || field === "table") {
    const suggested = (/** @type {string} */ name) =>
      field === "terrain" ? TERRAIN_COLORS.find(([pattern]) => pattern.test(name))?.[1] : undefined;
    const names = [...counts.keys()].sort();
    return new Map(names.map((name, at) => shade(name, name || "not given", suggested(name) ?? distinctColor(at))));
  }
  const used = Object.entries(FREQUENCY_COLORS).filter(([frequency]) => counts.has(frequency));
  return new Map(used.map(([frequency, color]) => shade(frequency, frequencyLabel(world, frequency), color)));
}

/** @type {(world: Land["world"], frequency: string) => string} */
export const frequencyLabel = (world, frequency) =>
  `${frequency}, ${world?.frequencies[/** @type {keyof typeof FREQUENCY_COLORS} */ (frequency)]}%`;
