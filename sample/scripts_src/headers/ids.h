/* The numbers by which scripts name things. */
#ifndef IDS_H
#define IDS_H

// Lines of scripts/scripts.lst
#define SCRIPT_CAMP         (1)
#define SCRIPT_KEEPER       (2)
#define SCRIPT_DOOR         (3)
#define SCRIPT_CAMPFIRE     (4)

// Lines of proto/items/items.lst
#define PID_KEY             (2)
#define PID_FIREWOOD        (3)
#define PID_APPLE           (4)

// data/vault13.gam
#define GVAR_FIRE_QUEST     (0)
#define GVAR_NIGHTS_OWED    (1)

// maps/camp.gam
#define MVAR_VISITS         (0)
#define MVAR_LOGS_BURNING   (1)

#endif
