// A ready-made character, with its biography. A biography by itself has the same page.

import { live } from "../shell/context.js";
import { messageMention } from "../shell/mentions.js";
import { fill, h } from "../ui/dom.js";
import { fields, spaced } from "../ui/fields.js";
import { patch } from "../ui/patch.js";
import { link, section } from "../ui/widgets.js";
import { written } from "../ui/words.js";

/** @import { Biography, Character } from "../../client/types.js" */

/** The name of trait 0 is this message. */
const [TRAIT_NAMES, FIRST_TRAIT] = ["game/trait.msg", 100];

/** @param {import("../shell/context.js").Context} context */
export function show(context) {
  const { client, key, root } = context;
  const body = h("div");
  /** @type {(other: string, kind: string) => any} */
  const loadOfKind = (other, kind) => (client.entry(other)?.kind === kind ? client.load(other) : undefined);

  async function gather() {
    /** @type {Character | undefined} */
    const character = await loadOfKind(key.replace(/\.bio$/, ".gcd"), "character");
    /** @type {Biography | undefined} */
    const biography = await loadOfKind(key.replace(/\.gcd$/, ".bio"), "biography");
    const traits = (character?.traits ?? []).map((trait) => messageMention(context, TRAIT_NAMES, FIRST_TRAIT + trait));
    return { character, biography, traits: await Promise.all(traits) };
  }

  fill(root, h("div", { class: "scroll prose" }, body));
  return live(context, gather, ({ character, biography, traits }) => {
    const story = biography && section("Biography", h("pre", {}, biography.lines.join("\n")));
    if (!character) return patch(body, story);
    const skills = Object.keys(character.skills);
    const choices = {
      tagged_skills: character.tagged_skills.map((skill) => spaced(skills[skill] ?? `skill ${skill}`)),
      traits: traits.length > 0 ? h("div", {}, ...traits.map((trait) => h("div", {}, written([trait])))) : [],
      character_points: character.character_points,
      biography: link(client, character.biography),
    };
    const groups = { Stats: character.base_stats, Bonuses: character.bonus_stats, "Skill points": character.skills };
    const boxes = Object.entries(groups).map(([title, group]) => section(title, fields(client, group)));
    return patch(
      body,
      h("div", { class: "hero" }, h("h2", {}, character.name)),
      story,
      h("div", { class: "boxes" }, section("Choices", fields(client, choices)), boxes),
    );
  })();
}
