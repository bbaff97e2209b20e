// Talking to one Android device through adb.
#ifndef SC_COLLECT_ADB_H
#define SC_COLLECT_ADB_H

#include "base/subprocess.h"
#include "base/words.h"

typedef enum {
    SC_SU_UNTRIED,
    SC_SU_NONE,
    SC_SU_DASH_C, // su -c SCRIPT, as Magisk's and KernelSU's.
    SC_SU_AOSP,   // su USER PROGRAM..., as a userdebug build's.
} sc_su_kind;

typedef struct {
    char *program;
    char *serial;
    bool is_root; // adbd itself.
    sc_su_kind su;
    sc_subprocess last; // The command that ran last, with what it printed.
} sc_adb;

static inline bool sc_adb_has_root(const sc_adb *adb)
{
    return adb->is_root || adb->su > SC_SU_NONE;
}

// Finds adb, and the device called `serial`, or $ANDROID_SERIAL, or else the only one.
SC_MUST_USE sc_error *sc_adb_init(sc_adb *adb, const char *serial);
void sc_adb_deinit(sc_adb *adb);

// Whether a device is attached, in any state, or is named by $ANDROID_SERIAL.
bool sc_adb_expects_device(void);

// The path of adb, from PATH or else the Android SDK, to be freed; or NULL.
char *sc_adb_find(void);
// The Android SDK's folder, to be freed. It may not exist.
SC_NEVER_NULL char *sc_android_sdk_folder(void);

// These run a command of adb's, or one in the device's shell, and tell whether it succeeded. Ctrl-C
// does not reach them. `sc_adb_shell` quotes every word.
bool sc_adb_run(sc_adb *adb, const char *const *argv);
bool sc_adb_shell(sc_adb *adb, const char *const *argv);
// These go through su if that is how there is root; without root they run all the same.
bool sc_adb_shell_as_root(sc_adb *adb, const char *const *argv);
bool sc_adb_write_as_root(sc_adb *adb, const char *path, const char *text);
// Lets adbd read a file that su made.
bool sc_adb_hand_over(sc_adb *adb, const char *path);
// Waits a limited time for the device to come back after adbd has restarted.
bool sc_adb_reconnect(sc_adb *adb);

// What the last command printed, trimmed. Valid until the next command.
SC_NEVER_NULL const char *sc_adb_reply(sc_adb *adb);
// What a command in the shell prints, or "" if it fails. Valid until the next command.
SC_NEVER_NULL const char *sc_adb_ask(sc_adb *adb, const char *const *argv);
// "<text>: <what the last command complained of>".
SC_NEVER_NULL SC_PRINTF(2, 3) sc_error *sc_adb_error(const sc_adb *adb, const char *format, ...);

// Starts a script in the shell, as `sc_adb_shell_as_root` would, without waiting.
SC_MUST_USE sc_error *sc_adb_start_as_root(const sc_adb *adb, const char *script,
                                           sc_subprocess *out);

#endif
