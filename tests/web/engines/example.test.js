// The Pixi client in examples/, played with the mouse.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { hexCenter } from "../../../web/client/index.js";
import { still } from "../client/files.js";
import { staticHost } from "../client/static-host.js";
import { describeInBrowser, oneBrowser } from "../support/browser.js";
import { Project, repository } from "../support/project.js";

const openPage = oneBrowser();
const ART = { keeper: "keeperaa", door: "door", chest: "chest", fire: "campfire", barrel: "barrel" };

async function start(context, query = "") {
  const project = Project.sample(context);
  const url = `${await staticHost(context, repository())}/examples/pixi/index.html?assets=${await project.serve()}`;
  const page = await openPage(context, url + query, { viewport: { width: 760, height: 520 } });
  await page.locator("#log p").nth(1).waitFor();
  const main = await page.evaluateHandle(() => import("./main.js"));
  // Frames are slow without a GPU, so the tests draw one only when they look or click.
  const draw = () => main.evaluate(({ app }) => void app.ticker.update());
  await main.evaluate(({ app }) => app.stop());
  await page.waitForFunction(({ scene }) => scene.root.children[0].children.length > 0, main);

  const { objects } = project.json("maps/camp.map").elevations[0];
  const hexOf = (name) => objects.findLast(({ art }) => art.endsWith(`/${ART[name]}.frm`)).tile;
  const onScreen = (hex, up) =>
    main.evaluate(({ scene }, point) => ({ ...scene.root.toGlobal(point) }), {
      ...hexCenter(hex),
      y: hexCenter(hex).y - up,
    });
  const idle = () => page.waitForFunction(({ game }) => !game.busy, main);
  const click = async (hex, up = 10) => {
    await idle();
    await draw();
    const { x, y } = await onScreen(hex, up);
    await page.mouse.click(x, y);
  };
  const look = async (hex, up, size) => {
    await draw();
    const { x, y } = await onScreen(hex, up);
    return (await page.screenshot({ clip: { x, y, width: size, height: size } })).toString("base64");
  };
  const logged = (text) => page.locator("#log p:last-child", { hasText: text }).waitFor();
  return { project, page, main, hexOf, click, idle, look, logged };
}

async function until(condition) {
  for (const deadline = Date.now() + 60_000; !(await condition());) assert.ok(Date.now() < deadline, `${condition}`);
}

describeInBrowser("the Pixi example", () => {
  test("the sample's quest plays to its end", async (context) => {
    const { page, main, hexOf, click, logged } = await start(context);
    const answer = (text) => page.getByRole("button", { name: text }).click();
    // The player crosses a hex in a frame or two.
    await page.evaluate(async () => ((await import("./art.js")).Art.prototype.fps = () => 200));

    await click(hexOf("door"));
    await logged("The door is locked.");
    await click(hexOf("keeper"));
    await answer("I need a bed");
    await answer("fair price");
    await page.getByText("Then you will want the key.").waitFor();
    assert.equal(await main.evaluate(({ game }) => game.engine.global_var(0)), 0, "gsay_end has not returned");
    await answer("I will not be long.");
    await logged("Maren hands you a brass key.");

    await click(hexOf("door"));
    await click(hexOf("chest"));
    await logged("+2 Apple");
    await click(hexOf("fire"));
    await logged("You put a log on.");
    await click(hexOf("keeper"));
    await answer("Thank you, Maren.");
    await logged("Maren turns back to the fire.");
    assert.equal(await main.evaluate(({ game }) => game.engine.global_var(0)), 3);
    assert.deepEqual(await main.evaluate(({ game }) => [...game.engine.$stubCounts.keys()]), []);
  });

  test("the figure walks, the fire cycles, and saves show without a reload", async (context) => {
    const { project, page, main, hexOf, click, idle, look, logged } = await start(context, "&language=russian");
    await logged("Вы приходите в Тихий Огонёк");

    const goal = (await main.evaluate(({ game }) => game.player.tile)) + 400 - 2;
    const empty = await look(goal, 40, 4);
    await click(goal, 0);
    await idle();
    assert.equal(await main.evaluate(({ game }) => game.player.tile), goal);
    await until(async () => (await look(goal, 40, 4)) !== empty);

    const flame = await look(hexOf("fire"), 40, 16);
    await until(async () => (await look(hexOf("fire"), 40, 16)) !== flame);

    const barrel = await look(hexOf("barrel"), 10, 4);
    project.write("sample/art/scenery/barrel.frm", still(20, 30, 170));
    await until(async () => (await look(hexOf("barrel"), 10, 4)) !== barrel);

    const map = project.inspect("sample/maps/camp.map");
    const painted = await look(hexOf("barrel"), 10, 4);
    map.elevations[0].objects = map.elevations[0].objects.filter(({ tile }) => tile !== hexOf("barrel"));
    project.write("edited.json", JSON.stringify(map));
    project.run("encode", "edited.json", "-o", "edited.map");
    fs.renameSync(project.path("edited.map"), project.path("sample/maps/camp.map"));
    await until(async () => (await look(hexOf("barrel"), 10, 4)) !== painted);
    assert.equal(await main.evaluate(({ game }) => game.player.tile), goal, "the player stays put");

    const script = project.path("sample/scripts_src/door.ssl");
    fs.writeFileSync(script, fs.readFileSync(script, "utf8").replace("narrate(100)", 'display_msg("<b>Barred</b>")'));
    await until(async () => {
      await click(hexOf("door"));
      await idle();
      return (await page.locator("#log p:last-child").textContent()) === "<b>Barred</b>";
    });
  });
});
