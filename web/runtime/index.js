// The script runtime's public names.

export { describe, describeCall } from "./describe.js";
export { createEngine } from "./engine.js";
export { implemented, traced } from "./recording.js";
export { Float, ScriptError } from "./ssl.js";
export { withWorld } from "./world/index.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {import("./ssl.js").Script} Script */
/** @typedef {import("./dialogue.js").Turn} Turn */
/** @typedef {import("./recording.js").Call} Call */
