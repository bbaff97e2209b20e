#include "collect/ndk.h"

#include <glob.h>

#include "base/file.h"
#include "collect/adb.h"

void sc_ndk_add_simpleperf(sc_words *paths, const char *ndk, sc_arch arch)
{
    sc_words_printf(paths, "%s/simpleperf/bin/android/%s/simpleperf", ndk, sc_arch_name(arch));
}

static void add_if_there(sc_words *paths, const char *ndk, sc_arch arch)
{
    if (!ndk)
        return;
    sc_ndk_add_simpleperf(paths, ndk, arch);
    if (!sc_file_is_regular(paths->list.items[paths->list.count - 1]))
        paths->list.count--;
}

void sc_ndk_add_installed(sc_words *paths, sc_arch arch)
{
    add_if_there(paths, getenv("ANDROID_NDK_HOME"), arch);
    add_if_there(paths, getenv("ANDROID_NDK_ROOT"), arch);
    char *sdk = sc_android_sdk_folder();
    char *pattern = sc_format("%s/ndk/*", sdk);
    glob_t ndks = {0};
    if (glob(pattern, 0, NULL, &ndks) == 0)
        for (size_t i = ndks.gl_pathc; i-- > 0;)
            add_if_there(paths, ndks.gl_pathv[i], arch);
    globfree(&ndks);
    free(pattern);
    free(sdk);
}
