// Keeps Pixi's sprites in step with the game.

import { Container, Sprite, Texture } from "pixi.js";
import { drawOrder, hexCenter, ROOF_HEIGHT, squareAt, squareCorner } from "../../web/client/index.js";

/** @typedef {import("./game.js").GameObject} GameObject */

const BLANK_TILE = 1;

/** @type {(sprite: Sprite, texture?: Texture) => void} */
function show(sprite, texture = Texture.EMPTY) {
  sprite.texture = texture;
  sprite.anchor.copyFrom(texture.defaultAnchor ?? { x: 0, y: 0 });
}

export class Scene {
  #floor = new Container({ eventMode: "none" });
  #objects = new Container({ sortableChildren: true });
  #roof = new Container({ eventMode: "none", y: -ROOF_HEIGHT });
  root = new Container({ children: [this.#floor, this.#objects, this.#roof] });
  /** @type {Map<Sprite, string>} */
  #tileArt = new Map();
  /** @type {Map<GameObject, Sprite>} */
  #sprites = new Map();
  #art;
  #game;

  /**
   * @param {import("./art.js").Art} art
   * @param {import("./game.js").Game} game
   */
  constructor(art, game) {
    this.#art = art;
    this.#game = game;
  }

  /** Makes a sprite for each tile and object of the game's map. */
  build() {
    const { map, level } = this.#game;
    for (const layer of this.root.children) layer.removeChildren().forEach((sprite) => sprite.destroy());
    this.#tileArt.clear();
    /** @type {(layer: Container, tiles: number[]) => void} */
    const lay = (layer, tiles) =>
      tiles.forEach((tile, square) => {
        if (tile !== BLANK_TILE)
          this.#tileArt.set(layer.addChild(new Sprite(squareCorner(square))), map.tile_art[tile]);
      });
    lay(this.#floor, level.floor);
    lay(this.#roof, level.roof);
    this.#sprites = new Map(level.objects.map((object) => [object, this.#objects.addChild(new Sprite())]));
  }

  /** @param {unknown} sprite */
  objectOf(sprite) {
    return [...this.#sprites].find((pair) => pair[1] === sprite)?.[0];
  }

  /** @param {{width: number, height: number}} screen */
  update(screen) {
    const { player, level } = this.#game;
    if (!player) return;
    for (const [sprite, key] of this.#tileArt) show(sprite, this.#art.frames(key)[0]?.texture);

    const feet = hexCenter(player.tile);
    const indoors = level.roof[squareAt(feet.x, feet.y)] !== BLANK_TILE;
    this.#roof.visible = !indoors;
    drawOrder([...this.#sprites.keys()]).forEach((object, order) => {
      const sprite = /** @type {Sprite} */ (this.#sprites.get(object));
      const frame = this.#art.frames(object.art, object.rotation)[object.frame];
      if (!frame) return;
      show(sprite, frame.texture);
      // The sheet has each frame's travel built in. This game moves the object itself, so it takes that out.
      const { x, y } = hexCenter(object.tile);
      sprite.position.set(x + object.x - frame.travel.x, y + object.y - frame.travel.y);
      sprite.zIndex = order;
      sprite.alpha = indoors && object.type === "wall" ? 0.35 : 1;
      sprite.eventMode = this.#game.canUse(object) ? "static" : "none";
      sprite.cursor = "pointer";
    });

    const floor = this.#floor.getLocalBounds();
    const zoom = Math.max(1, Math.floor(Math.min(screen.width / floor.width, screen.height / floor.height / 1.3)));
    this.root.scale.set(zoom);
    this.root.pivot.set(Math.round(floor.x + floor.width / 2), Math.round(floor.y + floor.height * 0.4));
    this.root.position.set(screen.width >> 1, screen.height >> 1);
  }
}
