#include "cli/help/version.h"

#include "base/subprocess.h"
#include "collect/adb.h"
#include "platform/screen.h"
#include "symbols/debuginfod.h"

// Frees `place`, which is NULL for a part that is missing.
static void add_part(sc_buffer *out, const char *name, const char *purpose, char *place)
{
    sc_buffer_printf(out, "  %-14s%-30s%s\n", name, purpose, place ? place : "not found");
    free(place);
}

void sc_version_add(sc_buffer *out)
{
    sc_buffer_printf(out, "scorch " SC_VERSION "%s\nOptional parts:\n",
                     SC_IS_STATIC ? " (mostly static)" : "");
    const char *library = sc_debuginfod_find_library();
    add_part(out, "debuginfod", "fetching debug files", library ? sc_format("%s", library) : NULL);
    add_part(out, "ncursesw", "browsing in the terminal",
             sc_format("%s", sc_os_screen() ? "built in" : "left out"));
    add_part(out, "llvm-objdump", "annotating instructions", sc_subprocess_find("llvm-objdump"));
    add_part(out, "adb", "recording an Android device", sc_adb_find());
    add_part(out, "perf", "recording this machine", sc_subprocess_find("perf"));
}
