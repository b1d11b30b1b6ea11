// Three quests of real mods, as playthroughs. The variables name checkouts of the Unofficial Patch and of Fallout et Tu.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { Project, needs, repository } from "../support/project.js";

const MEAL = `# The Den: take Mom's meal to Smitty, on the other side of town.

enter denbus2
talk dcmom
choose 410
choose 321
choose 396
expect item PID_SMITTY_MEAL
expect GVAR_DEN_SMITTY_DELIVER = state_smitty_deliver_in_progress

enter denbus1
talk dcsmitty
choose 247
expect reply 320
choose 321
expect no item PID_SMITTY_MEAL
expect item PID_STIMPAK = 1
expect experience = EXP_SMITTY_MEAL_GIVEN

enter denbus2
talk dcmom
expect reply 485
choose 486
choose 303
expect GVAR_DEN_SMITTY_DELIVER = state_smitty_deliver_reward_given
`;

const ANTIDOTE = `# Shady Sands: Razlo makes an antidote from a tail, and it cures Jarvis.

enter shadyw
give PID_SCORPION_TAIL
talk razlo
choose 146
expect reply 162
expect end
expect no item PID_SCORPION_TAIL
expect experience = EXP_MAKE_ANTIDOTE

use PID_ANTIDOTE on jarvis
expect message 117
expect no item PID_ANTIDOTE
expect experience = 750
`;

const TANDI = `# Tandi is kidnapped, the player talks Garl into letting her go, and her father pays.

set intelligence = 7
set charisma = 10
set speech = 120
set GVAR_RADSCORPION_SEED = 2

# She is taken a day after the player has come back from the caves.
enter shadyw
wait 90000
enter shadyw
expect GVAR_TANDI_HIRELING_STATUS = 1
talk aradesh
choose 229
choose 232
choose 236
expect item PID_SPEAR
wait 1

enter raiders
wait 1
talk garl
choose 133
choose 141
expect reply 145
wait 1
expect party = 1

enter shadyw
wait 1
expect party = 0
expect experience = 1050  # 400 for her return, and the rest for the raiders who were spared.
talk aradesh
expect reply 242
choose 244
expect money = 500
expect GVAR_TANDI_RESCUE = 2
`;

const MODS = [
  { variable: "VAULTBAKE_UPU", folder: ".", data: "data", sources: "scripts_src", quests: [MEAL] },
  {
    variable: "VAULTBAKE_FO1IN2",
    folder: "Fallout2/Fallout1in2",
    data: "mods/fo1_base",
    sources: "Mapper/source/scripts",
    quests: [ANTIDOTE, TANDI],
  },
];

for (const { variable, folder, data, sources, quests } of MODS) {
  test(`the quests of ${variable} play to their ends`, needs(variable), (context) => {
    const inMod = (...parts) => JSON.stringify(path.join(repository(process.env[variable]), folder, ...parts));
    const project = new Project(context, {
      "config.toml": `layers = [${inMod(data)}, ${inMod(sources)}]\nexclude = ["template", "text/[!e]*"]
        [scripts]\ninclude = [${inMod(sources, "headers")}]\nselect = "listed"`,
      ...Object.fromEntries(quests.map((text, at) => [`playthroughs/${at}.play`, text])),
    });
    const { stdout, stderr } = project.run("test", "playthroughs");
    assert.ok(stdout.includes(`${quests.length} passed, 0 failed`), stderr);
  });
}
