// A small mod, written as real ones are: its meaning lies in macros.

import fs from "node:fs";
import { Project, repository } from "../support/project.js";
import { Editor } from "./editor.js";

export const FERRY = "src/river/ferry.ssl";
export const GUARD = "src/river/guard.ssl";
export const COMMON = "src/headers/common.h";
export const IDS = "src/headers/ids.h";
export const MESSAGES = "data/text/english/dialog/ferry.msg";
export const LIST = "data/scripts/scripts.lst";

/** This is "Её паром" in cp1251. Its first two bytes happen to be one character of UTF-8 as well. */
export const RUSSIAN_BYTES = Buffer.from([0xc5, 0xb8, 0x20, 0xef, 0xe0, 0xf0, 0xee, 0xec]);

const FILES = {
  "config.toml": 'layers = ["data", "src"]\n',
  [LIST]: "ferry.int ; The ferryman # local_vars=1\nguard.int ; A guard\n",
  "data/data/vault13.gam": "GAME_GLOBAL_VARS:\nGVAR_RAIN :=0;\nGVAR_FARE :=5;\n",
  "data/data/maps.txt": "[Map 000]\nlookup_name=River Bank\nmap_name=bank\n",
  "data/data/city.txt":
    "[Area 00]\narea_name=River\nworld_pos=1,1\nstart_state=On\nsize=Small\ntownmap_art_idx=-1\nentrance_0=On,1,1,River Bank,-1,-1,0\n",
  [MESSAGES]: "{100}{}{Five caps, *friend*.}\n{101}{}{Here you are.}\n{110}{}{Rain.}\n{111}{}{Sun.}\n",
  "data/text/russian/dialog/ferry.msg": Buffer.concat([Buffer.from("{100}{}{"), RUSSIAN_BYTES, Buffer.from("}\n")]),
  [IDS]: `#ifndef IDS_H
#define IDS_H
// What the crossing costs.
#define GVAR_FARE (1)
#define GVAR_RAIN (0) // It is raining.
#define PID_FIRST (1)
#define PID_SECOND (PID_FIRST + 1)
#define SCRIPT_FERRY (1)
#define SCRIPT_GUARD (2)
#define MAP_BANK (0)
#endif
`,
  "src/headers/extra.h": "#define TOLL (7)\n",
  [COMMON]: `#include "ids.h"
variable visits;
#define mstr(x) message_str(NAME, x)
#define Reply(x) gsay_reply(NAME, x)
#define Option(text, node) giq_option(1, NAME, text, node, 50)
#define Leave(text) Option(text, Goodbye)
#define spawn_here(what) create_object_sid(what, tile_num(self_obj), 0, -1)
#define count_of(who) who##_count
#define show(name) display_msg(#name)
#ifdef DEBUG
#define trace(text) debug_msg(text)
#else
#define trace(text) noop
#endif
`,
  [FERRY]: `#define NAME SCRIPT_FERRY
#include "../headers/common.h"

procedure start;
procedure Greet;
procedure Goodbye;
procedure charge(variable amount, variable times := 1);

export variable passengers;
variable boat_count;
variable label;

procedure start begin
   visits += 1;
   count_of(boat) := 2;
   show(label);
   label := spawn_here(PID_SECOND);
end

procedure talk_p_proc begin
   call Greet;
end

procedure Greet begin
   Reply(100);
   Option(101, Greet);
   Leave(101);
   display_msg(mstr(random(110, 111)));
   call charge(global_var(GVAR_FARE));
end

procedure Goodbye begin
   load_map(MAP_BANK, 0);
end

// Takes the fare.
procedure charge(variable amount, variable times) begin
   variable total := amount * times;
   trace("total " + total);
#ifdef CHEAP
   total := 0;
#endif
   set_global_var(GVAR_FARE, total);
   passengers += boat_count;
end
`,
  [GUARD]: `#define NAME SCRIPT_GUARD
#include "../headers/common.h"

import variable passengers;
procedure start;
procedure Goodbye;

procedure start begin
   variable total := visits + passengers;
   if global_var(GVAR_FARE) > total then set_global_var(GVAR_RAIN, 1);
   gsay_option(SCRIPT_FERRY, 101, Goodbye, 50);
   Leave("Bye.");
end

procedure Goodbye begin
end
`,
};

export function riverMod(context, files = {}) {
  const project = new Project(context, { ...FILES, ...files });
  for (const part of ["color.pal", "art/items", "proto/items", "text/english/game/pro_item.msg"]) {
    fs.cpSync(repository("sample", part), project.path("data", part), { recursive: true });
  }
  return project;
}

/** Starts a server on the mod, with the ferryman's script open. */
export async function editing(context, files, parameters) {
  const project = riverMod(undefined, files);
  const editor = await Editor.start(context, project.folder, parameters);
  context.after(() => project.close());
  editor.open(FERRY);
  return { project, editor };
}
