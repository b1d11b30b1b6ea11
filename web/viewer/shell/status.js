// The bar at the foot of the page.

import { fill, flash, h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { href } from "../ui/route.js";
import { count, link, spacer } from "../ui/widgets.js";

/** @param {import("./context.js").Shared} shared */
export function statusBar({ client, catalog }) {
  const [state, news, problems] = [
    h("span", { class: "state" }),
    h("span"),
    h("a", { href: href("", { view: "problems" }) }),
  ];
  const wasLive = client.connected;

  function update() {
    // What could not be loaded is tried again at each build and reconnection, and says so if it fails again.
    if (client.connected) news.querySelector(".error")?.remove();
    const name = client.connected ? "live" : wasLive ? "lost" : "static";
    const words = { live: "Watching", lost: "Waiting for the daemon", static: "Not watching" };
    fill(state, `${words[name]} · ${count(catalog.keys.length, "asset")}`).dataset.state = name;
    const tallies = ["error", "warning"].map((severity) => {
      const number = client.diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
      return h("span", { class: number > 0 && severity }, count(number, severity));
    });
    patch(problems, tallies);
  }

  client.on("change", ({ changed, removed }) => {
    const others = changed.length + removed.length - 1;
    const first = changed.length > 0 ? link(client, changed[0]) : `${removed[0]} (removed)`;
    const line = [
      new Date().toLocaleTimeString(),
      " ",
      first,
      others > 0 && ` and ${others.toLocaleString("en")} more`,
    ];
    fill(news, flash(h("span", {}, line)));
  });
  client.on("error", (error) => {
    console.error(error);
    fill(news, h("span", { class: "error" }, error.message));
  });
  client.on("diagnostics", update);
  client.on("connection", update);
  update();
  return h("footer", {}, state, news, spacer(), problems);
}
