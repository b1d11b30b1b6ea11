// A map, and beside it what is known of the map or of the object that was clicked.

import { hexCenter } from "../../client/index.js";
import { live, numberParam } from "../shell/context.js";
import { arrange, fill, h, shortcuts } from "../ui/dom.js";
import { toolbar } from "../ui/widgets.js";
import { MapCanvas } from "./canvas.js";
import { objectPanel } from "./object-panel.js";
import { summaryPanel } from "./summary-panel.js";

/** @import { GameMap, MapObject } from "../../client/types.js" */

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, params, root, signal } = context;
  const canvas = new MapCanvas(context);
  const panel = h("aside", { class: "panel", "aria-label": "Inspector" });
  /** @type {GameMap} */
  let map;
  /** @type {MapObject | undefined} */
  let selected;
  /** @type {string | undefined} */
  let shown;
  const objects = () => map.elevations[canvas.elevation].objects;

  const summary = summaryPanel(context, (object, elevation) => {
    canvas.elevation = elevation;
    canvas.look(hexCenter(object.tile));
    select(object);
  });
  const refreshPanel = live(
    context,
    async () => {
      const object = selected;
      if (!object) return summary.element;
      const neighbors = objects().filter((other) => other.tile === object.tile && other !== object);
      return objectPanel(context, object, neighbors, select);
    },
    (content) => {
      // A save redraws the same subject, and leaves the reader where they were.
      const subject = selected && `${selected.id} ${selected.pid}`;
      if (subject !== shown) panel.scrollTop = 0;
      shown = subject;
      arrange(panel, [content]);
    },
  );

  /** @param {MapObject} [object] */
  function select(object) {
    selected = object;
    canvas.selection = object ? [object] : [];
    params.set({ object: object && objects().indexOf(object) });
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
    );
  });
  fill(root, toolbar(canvas.controls), h("div", { class: "split" }, canvas.element, panel));
  return client.load(key);
}

/**
 * The same object in a newer save. Ids repeat, so it goes by what still agrees.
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
