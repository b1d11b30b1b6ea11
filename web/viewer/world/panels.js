// What is beside the world map: its legend and towns, or the square or the town that is chosen.

import { messageMention } from "../shell/mentions.js";
import { h } from "../ui/dom.js";
import { seal } from "../ui/patch.js";
import { frameCanvas } from "../ui/thumbnail.js";
import { button, closeButton, count, section } from "../ui/widgets.js";
import { written } from "../ui/words.js";
import { VIEW_CORNER, interfaceArt, squareOf } from "./land.js";
import { AREAS, WORLD_MAP, entranceWords, fieldWords, messageIn, recordFields } from "./meanings.js";
import { frequencyLabel } from "./shading.js";
import { placed } from "./surface.js";

/** @typedef {import("../shell/context.js").Shared} Shared */
/** @typedef {import("./land.js").Land} Land */
/** @typedef {import("./land.js").Town} Town */
/** @typedef {import("./surface.js").Choose} Choose */

/** An entrance's button on a town map has about this size. */
const ENTRANCE_SIZE = { width: 25, height: 13 };
const [FIRST_ENTRANCE_MESSAGE, MESSAGES_AN_AREA] = [200, 10];

/** @type {(title: string, subtitle: string, choose: Choose) => HTMLElement} */
const heading = (title, subtitle, choose) =>
  h(
    "header",
    {},
    h("div", {}, h("h2", {}, title), h("div", { class: "faint" }, subtitle)),
    closeButton(() => choose({})),
  );

/** @type {(towns: Town[], choose: Choose) => HTMLElement | false} */
function townList(towns, choose) {
  const rows = towns.map(({ label, number }) =>
    h(
      "button",
      { type: "button", class: "spread", "data-key": number, onclick: () => choose({ area: number }) },
      h("span", { class: "name" }, label),
      h("span", { class: "faint" }, number),
    ),
  );
  return rows.length > 0 && section("Towns", h("div", { class: "choices" }, rows));
}

/**
 * @param {Shared} shared
 * @param {Land} land
 * @param {import("./surface.js").Look} look
 * @param {{choose: Choose, single: (value?: string) => void}} actions `single` dims the squares that have other values.
 */
export function overviewPanel({ client }, { tiles, towns }, { shades, only }, { choose, single }) {
  const legend = [...shades].map(([value, { label, color, squares }]) => {
    const onclick = () => single(value === only ? undefined : value);
    return h(
      "button",
      { type: "button", class: "spread", "data-key": value, "aria-pressed": String(value === only), onclick },
      h("span", { class: "dot", style: `background: ${color}` }),
      h("span", { class: "name" }, label),
      h("span", { class: "aside" }, count(squares, "square")),
    );
  });
  const artless = tiles.filter(({ sprite }) => !sprite).length;
  const notes = [
    ...[WORLD_MAP, AREAS].map((key) => !client.has(key) && `${key} is in no layer.`),
    artless > 0 && `The art of ${count(artless, "tile")} is in no layer.`,
    only !== undefined && !shades.has(only) && `No square has ${only}.`,
  ];
  return h(
    "div",
    {},
    h("header", {}, h("h2", {}, "World map")),
    notes.map((note) => note && h("p", { class: "faint" }, note)),
    only !== undefined && button("Show all squares", () => single()),
    legend.length > 0 && section("Legend", h("div", { class: "choices" }, legend)),
    townList(towns, choose),
  );
}

/** @type {(shared: Shared, encounter: import("../../client/types.js").WorldEncounter) => Promise<HTMLElement>} */
async function encounterCard(shared, encounter) {
  const { message, weight, limit, special, map } = encounter;
  const [parties, conditions, place] = await Promise.all(
    ["parties", "conditions", "map"].map((name) => fieldWords(shared, encounter, name)),
  );
  const facts = [`weight ${weight}`, special && "special", limit !== undefined && `at most ${count(limit, "time")}`];
  return h(
    "li",
    { class: "encounter" },
    h("div", {}, written([await messageMention(shared, "game/worldmap.msg", message)])),
    h("div", {}, written(parties)),
    conditions.length > 0 && h("div", {}, written(["if ", ...conditions])),
    h("div", { class: "faint" }, facts.filter(Boolean).join(" · "), map && written([" · on ", ...place])),
  );
}

/** @type {(shared: Shared, land: Land, square: import("./land.js").PlacedSquare, choose: Choose) => Promise<HTMLElement>} */
export async function squarePanel(shared, land, square, choose) {
  const { world, towns } = land;
  const { column, row, place, tile } = square;
  const table = world?.tables.find(({ name }) => name === square.table);
  const terrain = world?.terrains.find(({ name }) => name === square.terrain);
  const record = {
    terrain: square.terrain,
    difficulty: terrain?.difficulty,
    table: square.table,
    morning: frequencyLabel(world, square.morning),
    afternoon: frequencyLabel(world, square.afternoon),
    night: frequencyLabel(world, square.night),
    // The game goes by the terrain only if the table names no map.
    maps: table?.maps.length ? table.maps : terrain?.maps,
    outdoorsman: tile.encounter_difficulty || undefined,
    fill: square.fill === "no_fill" ? undefined : square.fill,
    art_index: tile.art_index,
    mask: tile.mask,
  };
  const encounters = await Promise.all((table?.encounters ?? []).map((one) => encounterCard(shared, one)));
  return h(
    "div",
    { "data-key": place },
    heading(`Square ${column}, ${row}`, place, choose),
    await recordFields(shared, record),
    townList(
      towns.filter((town) => squareOf(land, town) === square),
      choose,
    ),
    section(count(encounters.length, "encounter"), h("ul", {}, encounters)),
  );
}

/** @type {(shared: Shared, town: Town) => Promise<HTMLElement | undefined>} */
async function townMap(shared, { art_index, entrances }) {
  const sprite = await interfaceArt(shared, art_index);
  if (!sprite) return undefined;
  const marks = entrances.map(({ x, y }, number) => {
    const style = placed({ x: x - VIEW_CORNER.x, y: y - VIEW_CORNER.y, ...ENTRANCE_SIZE }, sprite.frame());
    return x !== -1 && y !== -1 && h("span", { style }, h("kbd", {}, number));
  });
  return h("div", { class: "town-map" }, seal(frameCanvas(sprite, sprite.frame()), sprite), marks);
}

/** @type {(shared: Shared, land: Land, town: Town, choose: Choose) => Promise<HTMLElement>} */
export async function townPanel(shared, land, town, choose) {
  const { number, label, name, name_message, size, known, locked, x, y, art_index, label_art_index } = town;
  const record = { shown_as: name_message, position: [x, y], size, known, locked, art_index, label_art_index };
  const entrances = town.entrances.map(async (entrance, at) => {
    const message = FIRST_ENTRANCE_MESSAGE + MESSAGES_AN_AREA * number + at;
    const title = await messageMention(shared, "game/worldmap.msg", message);
    const words = [...(title.isMissing ? [] : [title, "\n"]), ...(await entranceWords(shared, entrance))];
    return h("li", { class: "entrance" }, h("kbd", {}, at), written(words));
  });
  const square = squareOf(land, town);
  const whereabouts = square
    ? button(`Square ${square.column}, ${square.row}`, () => choose({ square: `${square.column},${square.row}` }))
    : land.squares.length > 0 && h("span", { class: "faint" }, "It lies on no square.");
  return h(
    "div",
    { "data-key": number },
    heading(label, `Area ${number} · ${name}`, choose),
    await townMap(shared, town),
    section(count(entrances.length, "entrance"), h("ul", {}, await Promise.all(entrances))),
    section("Area", await recordFields(shared, record, { shown_as: messageIn("game/map.msg") })),
    h("p", {}, whereabouts),
  );
}
