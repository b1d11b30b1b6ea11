// Tests a draft under random edits, saves, lost answers and another program's changes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../../web/viewer/work/draft.js";
import { seeded } from "../support/random.js";

/** A file that answers as the daemon does. Each version names the `author` whose work it grew from. */
class Disk {
  text = JSON.stringify({ author: 0 });
  isAway = false;
  losesAnswer = false;
  overwritten = [];

  async read() {
    if (this.isAway) throw new Error("no answer", { cause: "away" });
    return this.text === undefined ? {} : { json: JSON.parse(this.text), etag: this.text };
  }

  async write({ json, etag }) {
    const [old, text] = [await this.read(), JSON.stringify(json)];
    if (etag !== old.etag) return text === old.etag ? text : undefined;
    if (old.json && old.json.author !== json.author) this.overwritten.push(old.json);
    this.text = text;
    if (this.losesAnswer) throw new Error("no answer", { cause: "lost" });
    return text;
  }
}

test("a draft loses no edit, overwrites nobody's work, and is saved when it says so", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    const [{ pick, chance }, disk] = [seeded(seed), new Disk()];
    const draft = new Draft(disk, await disk.read(), { contentOf: (json) => json, stateOf: (json) => json });
    for (let step = 1; step <= 60; step++) {
      const [before, wasDirty] = [draft.content, draft.isDirty];
      const action = pick(["edit", "edit", "save", "save", "undo", "redo", "discard", "change", "delete"]);
      [disk.isAway, disk.losesAnswer] = [chance(0.1), chance(0.3)];
      if (action === "edit") draft.set({ ...before, step });
      else if (action === "change") disk.text = JSON.stringify({ author: step });
      else if (action === "delete") disk.text = undefined;
      else await draft[action]();
      disk.isAway = false;
      await draft.refresh();

      const where = `seed ${seed}, step ${step}, ${action}`;
      assert.deepEqual(disk.overwritten, [], where);
      if (!draft.isDirty && draft.standing === "same") assert.equal(JSON.stringify(draft.content), disk.text, where);
      if (JSON.stringify(draft.content) === disk.text) assert.notEqual(draft.standing, "changed", where);
      if (wasDirty && ["change", "delete"].includes(action)) assert.equal(draft.content, before, where);
    }
  }
});
