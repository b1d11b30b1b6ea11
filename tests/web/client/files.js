// Game files, written from the formats' descriptions and not by our own encoders.

const words = (values) => Buffer.from(Int32Array.from(values).buffer).swap32();
const shorts = (values) => Buffer.from(Int16Array.from(values).buffer).swap16();

export const [RED, GREEN, BLUE, GRAY, WHITE, SLIME_TWIN, SLIME] = [1, 2, 3, 4, 5, 6, 229];

/**
 * These are the colours as they show on screen. `SLIME_TWIN` has the colour that `SLIME` starts with, and does not
 * cycle.
 */
export const COLORS = {
  [RED]: [252, 0, 0],
  [GREEN]: [0, 252, 0],
  [BLUE]: [0, 0, 252],
  [GRAY]: [128, 128, 128],
  [WHITE]: [252, 252, 252],
  [SLIME_TWIN]: [0, 108, 0],
};

export const palette = () =>
  Buffer.from(Array.from({ length: 256 }, (_, index) => (COLORS[index] ?? [0, 0, 0]).map((value) => value / 4)).flat());

/** A frame of one index, or of `paint(x, y)`. */
export function frame(width, height, paint, step = [0, 0]) {
  const at = (_, index) => (typeof paint === "number" ? paint : paint(index % width, Math.floor(index / width)));
  const pixels = Buffer.from(Array.from({ length: width * height }, at));
  return Buffer.concat([shorts([width, height]), words([pixels.length]), shorts(step), pixels]);
}

/** `directions` is one list of frames, or six. */
export function frm(directions, { shift = [0, 0], fps = 10 } = {}) {
  const data = directions.map((frames) => Buffer.concat(frames));
  const offset = (_, direction) => (data.length === 1 ? 0 : Buffer.concat(data.slice(0, direction)).length);
  return Buffer.concat([
    words([4]),
    shorts([fps, 0, directions[0].length, ...Array(6).fill(shift[0]), ...Array(6).fill(shift[1])]),
    words([...Array.from({ length: 6 }, offset), Buffer.concat(data).length]),
    ...data,
  ]);
}

export const still = (width, height, paint, options) => frm([[frame(width, height, paint)]], options);

function record({ tile = -1, x = 0, y = 0, frame = 0, rotation = 0, fid, pid, flags = 0, inventory = [] }, elevation) {
  const head = [0, tile, x, y, 0, 0, frame, rotation, fid, flags, elevation, pid, -1, 0, 0, 0, -1, -1];
  const tail = Array(pid >> 24 === 1 ? 10 : 0).fill(0);
  const carried = inventory.flatMap((item) => [item.quantity, ...record(item, elevation)]);
  return [...head, inventory.length, inventory.length, 0, 0, ...tail, ...carried];
}

/** Each elevation is `{floor, roof, objects}`, with tiles by square. `script` is a 1-based line of `scripts.lst`. */
export function map(elevations, { start = 20100, script = 0 } = {}) {
  const absent = [2, 4, 8].slice(elevations.length).reduce((sum, flag) => sum + flag, 0);
  const squares = elevations.flatMap(({ floor = {}, roof = {} }) =>
    Array.from({ length: 10_000 }, (_, square) => ((roof[square] ?? 1) << 16) | (floor[square] ?? 1)),
  );
  const lists = [0, 1, 2].map((elevation) => elevations[elevation]?.objects ?? []);
  const objects = lists.flatMap((list, elevation) => [list.length, ...list.flatMap((one) => record(one, elevation))]);
  return Buffer.concat([
    words([20, 0, 0, 0, 0, start, 0, 0, 0, script, absent, 1, 0, 0, 0, ...Array(44).fill(0)]),
    words([...squares, 0, 0, 0, 0, 0, lists.flat().length, ...objects]),
  ]);
}

const wallProto = (number, fid) => words([0x0300_0000 | number, number * 100, fid, 0, 0, 0, 0, -1, 0]);

export const wall = (line, fields) => ({ pid: 0x0300_0001, fid: 0x0300_0000 | line, ...fields });

/**
 * A small game. Hex 20100, where the map starts, is centred on (4016, 1810); square 5050's art is at (3952, 1800).
 * The lines of `walls.lst` are red, blue, slime and one that no layer has.
 */
export function game(objects = [wall(0, { tile: 20100 })]) {
  return {
    "config.toml": 'layers = ["mod"]\n',
    "mod/color.pal": palette(),
    "mod/art/tiles/tiles.lst": "none.frm\nblank.frm\ngray.frm\nwhite.frm\n",
    "mod/art/tiles/gray.frm": still(80, 36, GRAY),
    "mod/art/tiles/white.frm": still(80, 36, WHITE),
    "mod/art/walls/walls.lst": "red.frm\nblue.frm\nslime.frm\nabsent.frm\n",
    "mod/art/walls/red.frm": still(11, 20, RED),
    "mod/art/walls/blue.frm": still(11, 20, BLUE),
    "mod/art/walls/slime.frm": still(10, 10, (x) => (x < 5 ? SLIME : SLIME_TWIN)),
    "mod/proto/walls/walls.lst": "00000007.pro\n",
    "mod/proto/walls/00000007.pro": wallProto(1, 0x0300_0000),
    "mod/text/english/game/pro_wall.msg": "{100}{}{Brick wall}\n{101}{}{It is red.}\n",
    "mod/maps/town.map": map([{ floor: { 5050: 2 }, roof: { 5050: 3 }, objects }, { floor: { 5050: 3 } }]),
  };
}
