// A map that is being edited, with the elevation and the selection at each step of its history.

import { Draft } from "../work/draft.js";

/** @typedef {import("./edits.js").State} State */

/** @extends {Draft<State>} */
export class MapDraft extends Draft {
  /**
   * @param {import("../work/draft.js").Store} file
   * @param {import("../shell/editing.js").Stored} stored
   */
  constructor(file, stored) {
    super(file, stored, {
      contentOf: ({ map }) => map,
      stateOf: (map, old) => ({ map, elevation: old?.elevation ?? 0, selection: [] }),
      // Undo and redo both show a step on the elevation where it was made.
      wayBack: (left, { elevation }) => (elevation === left.elevation ? left : { ...left, elevation, selection: [] }),
    });
  }
}
