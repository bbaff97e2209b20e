// Talking to one Android device through adb.
#ifndef SC_COLLECT_ADB_H
#define SC_COLLECT_ADB_H

#include "base/subprocess.h"
#include "collect/words.h"

typedef struct {
    char *program;
    char *serial;
    sc_subprocess last; // The command that ran last, with what it printed.
} sc_adb;

typedef enum { SC_ADB_REPLACE, SC_ADB_APPEND } sc_adb_write_mode;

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
// Writes a line to a file on the device.
bool sc_adb_write(sc_adb *adb, const char *path, sc_adb_write_mode mode, const char *line);
// Waits a limited time for the device to come back after adbd has restarted.
bool sc_adb_reconnect(sc_adb *adb);

// What the last command printed, trimmed. Valid until the next command.
SC_NEVER_NULL const char *sc_adb_reply(sc_adb *adb);
// What a command in the shell prints, or "" if it fails. Valid until the next command.
SC_NEVER_NULL const char *sc_adb_ask(sc_adb *adb, const char *const *argv);
// "<text>: <what the last command complained of>".
SC_NEVER_NULL SC_PRINTF(2, 3) sc_error *sc_adb_error(const sc_adb *adb, const char *format, ...);

// Starts a command in the shell without waiting. The first line of its output is its pid there.
SC_MUST_USE sc_error *sc_adb_start(const sc_adb *adb, const char *const *argv, sc_subprocess *out);

#endif
