// Getting root on a device, only where it is needed: restarting adbd drops a debugger's connection
// and every port forward.
#ifndef SC_COLLECT_ROOT_H
#define SC_COLLECT_ROOT_H

#include "collect/adb.h"

// Reads who the shell's user is. False if it does not answer.
bool sc_root_read_user(sc_adb *adb);
// Looks for a su that works, once. Tells whether `sc_adb_has_root` now holds.
bool sc_root_try_su(sc_adb *adb);
// Restarts adbd as root or as the shell user, if it allows that.
void sc_root_restart_adbd(sc_adb *adb, bool as_root);

#endif
