// A map, and beside it what is known of the map or of the object that was clicked.

import { live, numberParam } from "../shell/context.js";
import { fill, h } from "../ui/dom.js";
import { shortcuts } from "../ui/keys.js";
import { patch } from "../ui/patch.js";
import { toolbar } from "../ui/widgets.js";
import { MapCanvas } from "./canvas.js";
import { edgesOverlay } from "./edges.js";
import { objectPanel, spatialPanel } from "./object-panel.js";
import { summaryPanel } from "./summary-panel.js";

/** @import { GameMap, MapObject, MapScript } from "../../client/types.js" */

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, params, root, signal } = context;
  const canvas = new MapCanvas(context);
  const [panel, details] = [h("aside", { class: "panel", "aria-label": "Inspector" }), h("div")];
  /** @type {GameMap} */
  let map;
  /** @type {MapObject | undefined} */
  let selected;
  /** @type {MapScript | undefined} */
  let spatial;
  /** @type {string | undefined} */
  let shown;
  const objects = () => map.elevations[canvas.elevation].objects;

  const summary = summaryPanel(context, (placed) => {
    canvas.reveal(placed);
    if (placed.pid === undefined) select(undefined, placed.record);
    else select(placed.record);
  });
  const refreshPanel = live(
    context,
    async () => {
      const object = selected;
      if (!object) return spatial && spatialPanel(context, spatial, select);
      const neighbors = objects().filter((other) => other.tile === object.tile && other !== object);
      return objectPanel(context, object, neighbors, select);
    },
    (content) => {
      // A save redraws the same subject, and leaves the reader where they were.
      const subject = selected && `${selected.id} ${selected.pid}`;
      if (subject !== shown) panel.scrollTop = 0;
      shown = subject;
      summary.element.hidden = content !== undefined;
      patch(details, content);
    },
  );

  /**
   * @param {MapObject} [object]
   * @param {MapScript} [script] A spatial script is selected in place of an object.
   */
  function select(object, script) {
    [selected, spatial] = [object, script];
    canvas.selection = object ? [object] : script ? [{ tile: script.tile ?? -1 }] : [];
    params.set({ object: object && objects().indexOf(object), spatial: script?.sid });
    return refreshPanel();
  }

  canvas.onElevation = () => select();
  canvas.onPointer = ({ type, x, y, hex }) => {
    if (type !== "click") return;
    // Hidden objects and those with no pixels are reached by their hex. Another click goes one deeper.
    const stack = [...new Set([...canvas.renderer.objectsAt(x, y), ...objects().filter(({ tile }) => tile === hex)])];
    select(stack[(stack.indexOf(selected) + 1) % stack.length]);
  };
  shortcuts(signal, { Escape: () => map && select() });

  context.watch(key, (loaded) => {
    const isFirst = !map;
    canvas.map = map = loaded;
    summary.show(map);
    return select(
      isFirst ? objects()[numberParam(context, "object") ?? -1] : selected && successor(selected, objects()),
      map.scripts.find(({ sid }) => sid === numberParam(context, "spatial")),
    );
  });
  fill(
    root,
    toolbar(canvas.controls, edgesOverlay(context, canvas)),
    h("div", { class: "split" }, canvas.element, fill(panel, summary.element, details)),
  );
  return client.load(key);
}

/**
 * Finds the same object in a newer save. Ids repeat, so it goes by what still agrees.
 * @param {MapObject} old
 * @param {MapObject[]} objects
 */
function successor(old, objects) {
  const alike = objects.filter(({ pid }) => pid === old.pid);
  return (
    alike.find(({ id, tile }) => id === old.id && tile === old.tile) ??
    alike.find(({ id }) => id === old.id) ??
    alike.find(({ tile }) => tile === old.tile)
  );
}
