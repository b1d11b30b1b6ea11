// Follows the guides in a browser. Their test and `tools/take-pictures.js` both use these steps.

import fs from "node:fs";
import { staticHost } from "../client/static-host.js";
import { Project, repository } from "../support/project.js";

/** The code blocks of a language in a guide. */
export function blocks(guide, language) {
  const page = fs.readFileSync(repository(`docs/guides/${guide}.md`), "utf8");
  return [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((found) => found[1]);
}

export const block = (guide, language) => blocks(guide, language)[0];

/** A copy of the sample, set up as the modder's guide does it. */
export function startMod(context) {
  const project = new Project(context);
  fs.cpSync(repository("sample"), project.folder, { recursive: true });
  project.run("init");
  project.build();
  return project;
}

export function makeMistake(project) {
  const script = "scripts_src/keeper.ssl";
  project.write(script, project.read(script).replace("narrate(103)", "narrate(104)"));
}

export async function changeConversation(project, page, daemon) {
  await page.goto(`${daemon}/#/maps/camp.map`);
  await page.locator(".view canvas").first().waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("keeper.ssl");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Talk" }).click();
  const conversation = page.getByRole("region", { name: "Conversation" });
  await conversation.getByText("I am Maren").waitFor();
  const [file, line] = ["text/english/dialog/keeper.msg", block("modding", "text").trim()];
  project.write(file, project.read(file).replace(/\{110\}.*/, line));
  await conversation.getByText(line.slice("{110}{}{".length, -1)).waitFor();
}

export async function openClient(context, page, daemon) {
  const html = block("client", "html").replace("</script>", () => `${block("client", "js")}</script>`);
  const site = new Project(context, { "index.html": html.replaceAll("http://127.0.0.1:7013", daemon) });
  await page.goto(await staticHost(context, site.folder));
  await page.getByText("You reach Ember Rest").waitFor();
  await page.waitForFunction(
    () => document.querySelector("canvas").getContext("2d").getImageData(400, 240, 1, 1).data[3],
  );
}

export async function openArtifact(context, project, page) {
  const site = new Project(context);
  fs.cpSync(project.path("out"), site.folder, { recursive: true });
  fs.cpSync(repository("web"), site.path("@web"), { recursive: true });
  fs.copyFileSync(repository("web/index.html"), site.path("index.html"));
  await page.goto(`${await staticHost(context, site.folder)}#/art/scenery/`);
  await page.locator(".view").getByText("campfire").first().waitFor();
}
