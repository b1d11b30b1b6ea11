// Puts the viewer's page together.

import { connect } from "../client/index.js";
import { Catalog } from "./shell/catalog.js";
import { errorOverlay } from "./shell/overlay.js";
import { page } from "./shell/page.js";
import { References } from "./shell/references.js";
import { sidebar } from "./shell/sidebar.js";
import { statusBar } from "./shell/status.js";
import { h } from "./ui/dom.js";
import { notice } from "./ui/widgets.js";
import { Memory } from "./work/memory.js";

const RETRY_MS = 2000;

async function connectPatiently() {
  for (;;) {
    try {
      return await connect(new URL(".", location.href));
    } catch (error) {
      document.body.replaceChildren(notice("The assets cannot be loaded", `${error}. Trying again…`));
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}

const client = await connectPatiently();
const shared = { client, catalog: new Catalog(client), memory: new Memory(), references: new References(client) };
const main = h("main", {}, page(shared), errorOverlay(client));
document.body.replaceChildren(sidebar(shared), main, statusBar(shared));
