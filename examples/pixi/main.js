// A game client for the sample. docs/clients/engines.md says how to start it.

import { Application, TextureSource } from "pixi.js";
import { connect, hexAt } from "../../web/client/index.js";
import { Art } from "./art.js";
import { say } from "./engine.js";
import { Game, WALKING } from "./game.js";
import { Scene } from "./scene.js";

const MAP = "maps/camp.map";

const options = new URLSearchParams(location.search);
const client = await connect(options.get("assets") ?? "http://127.0.0.1:7013").catch((error) => {
  say("No assets. Run: vaultbake watch --listen 127.0.0.1:7013");
  throw error;
});

TextureSource.defaultOptions.scaleMode = "nearest";
export const app = new Application();
await app.init({ resizeTo: window, background: "#14161c", roundPixels: true });
document.body.prepend(app.canvas);

const art = new Art(client);
export const game = new Game(client, art, options.get("language") ?? "english");
export const scene = new Scene(art, game);
await game.engine.$newGame();

client.watch(MAP, async (map) => {
  await art.load([...(client.entry(MAP)?.imports ?? []), WALKING]);
  await game.enter(MAP, map);
  scene.build();
});
client.on("change", ({ changed }) => Promise.all([art.reload(changed), game.engine.$refresh(changed)]));
client.on("diagnostics", (all) => all.forEach(({ file, message }) => say(`${file}: ${message}`)));

app.stage.addChild(scene.root);
app.stage.eventMode = "static";
app.stage.hitArea = app.screen;
app.stage.on("pointertap", (event) => {
  const { x, y } = event.getLocalPosition(scene.root);
  const object = scene.objectOf(event.target);
  return object ? game.use(object) : game.walkTo(hexAt(x, y));
});
app.ticker.add(({ deltaMS, lastTime }) => {
  game.engine.$advance(deltaMS / 1000);
  art.cycle(lastTime);
  scene.update(app.screen);
});
