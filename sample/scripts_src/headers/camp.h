/* What every script of the camp needs. Each defines NAME as its own SCRIPT_ number. */
#ifndef CAMP_H
#define CAMP_H

#include "ids.h"

#define QUEST_UNKNOWN       (0)
#define QUEST_ACCEPTED      (1)
#define QUEST_FIRE_FED      (2)
#define QUEST_THANKED       (3)

#define quest               global_var(GVAR_FIRE_QUEST)
#define set_quest(stage)    set_global_var(GVAR_FIRE_QUEST, stage)
#define add_map_var(n, by)  set_map_var(n, map_var(n) + (by))

#define line(n)             message_str(NAME, n)
#define narrate(n)          display_msg(line(n))
#define carries(pid)        (obj_is_carrying_obj_pid(dude_obj, pid) > 0)

#endif
