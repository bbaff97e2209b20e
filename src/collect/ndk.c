#include "collect/ndk.h"

#include "base/file.h"
#include "base/folder.h"
#include "collect/adb.h"
#include "platform/environment.h"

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
    add_if_there(paths, sc_os_variable("ANDROID_NDK_HOME"), arch);
    add_if_there(paths, sc_os_variable("ANDROID_NDK_ROOT"), arch);
    char *sdk = sc_android_sdk_folder();
    char *folder = sc_format("%s/ndk", sdk);
    sc_arena arena = {0};
    sc_text_list ndks = {0};
    sc_folder_list_backwards(folder, &arena, &ndks);
    for (size_t i = 0; i < ndks.count; i++)
        add_if_there(paths, ndks.items[i], arch);
    SC_ARRAY_DEINIT(&ndks);
    sc_arena_deinit(&arena);
    free(folder);
    free(sdk);
}
