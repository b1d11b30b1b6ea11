// Puts the viewer's page together.

import { connect } from "../client/index.js";
import { Catalog } from "./shell/catalog.js";
import { errorOverlay } from "./shell/overlay.js";
import { page } from "./shell/page.js";
import { sidebar } from "./shell/sidebar.js";
import { statusBar } from "./shell/status.js";
import { h } from "./ui/dom.js";
import { notice } from "./ui/widgets.js";

try {
  const client = await connect(new URL(".", location.href));
  const catalog = new Catalog(client);
  const main = h("main", {}, page(client, catalog), errorOverlay(client));
  document.body.replaceChildren(sidebar(client, catalog), main, statusBar(client, catalog));
} catch (error) {
  document.body.replaceChildren(notice("The assets cannot be loaded", String(error)));
}
