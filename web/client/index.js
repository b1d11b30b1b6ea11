// The public face of the client library.

export { connect } from "./client.js";
export { paletteAt } from "./cycling.js";
export { drawOrder } from "./draw/order.js";
export { MapRenderer } from "./draw/renderer.js";
export {
  ROOF_HEIGHT,
  hexAt,
  hexCenter,
  hexDirection,
  hexDistance,
  hexNeighbor,
  squareAt,
  squareCorner,
} from "./geometry.js";

/** @typedef {import("./client.js").Client} Client */
/** @typedef {import("./types.js").ManifestEntry} Entry */
/** @typedef {import("./client.js").Diagnostic} Diagnostic */
/** @typedef {import("./client.js").Change} Change */
/** @typedef {import("./draw/renderer.js").Camera} Camera */
/** @typedef {import("./draw/scene.js").DrawnMap} DrawnMap */
/** @typedef {import("./draw/scene.js").DrawnObject} DrawnObject */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./geometry.js").Rectangle} Rectangle */
/** @typedef {import("./sprite.js").Frame} Frame */
/** @typedef {import("./sprite.js").Sprite} Sprite */
