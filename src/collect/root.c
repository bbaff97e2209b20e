#include "collect/root.h"

#include "platform/clock.h"

enum { PAUSE_MS = 250, RESTART_CHECKS = 20 };

bool sc_root_read_user(sc_adb *adb)
{
    if (!sc_adb_shell(adb, SC_ARGV("whoami")))
        return false;
    adb->is_root = strcmp(sc_adb_reply(adb), "root") == 0;
    return true;
}

static bool su_works(sc_adb *adb, sc_su_kind kind)
{
    adb->su = kind;
    if (sc_adb_shell_as_root(adb, SC_ARGV("whoami")) && strcmp(sc_adb_reply(adb), "root") == 0)
        return true;
    adb->su = SC_SU_NONE;
    return false;
}

bool sc_root_try_su(sc_adb *adb)
{
    if (sc_adb_has_root(adb) || adb->su != SC_SU_UNTRIED)
        return sc_adb_has_root(adb);
    if (su_works(adb, SC_SU_DASH_C))
        return true;
    // Any other refusal may have been the user's, who should not be asked twice.
    return sc_span_contains(sc_buffer_span(&adb->last.errors), "-c") && su_works(adb, SC_SU_AOSP);
}

// adb's status says nothing of the result, and the old adbd may still answer for a moment.
void sc_root_restart_adbd(sc_adb *adb, bool as_root)
{
    if (!sc_adb_run(adb, SC_ARGV(as_root ? "root" : "unroot")) ||
        strstr(sc_adb_reply(adb), "cannot") || strstr(sc_adb_reply(adb), "disabled"))
        return;
    for (int check = 0; check < RESTART_CHECKS && sc_adb_reconnect(adb); check++) {
        if (sc_root_read_user(adb) && adb->is_root == as_root)
            return;
        sc_sleep_ms(PAUSE_MS);
    }
}
