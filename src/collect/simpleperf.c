#include "collect/simpleperf.h"

#include <glob.h>

#include "base/file.h"

static char *path_in_ndk(const char *ndk, sc_arch arch)
{
    return sc_format("%s/simpleperf/bin/android/%s/simpleperf", ndk, sc_arch_name(arch));
}

// That of the newest NDK in the SDK, to be freed, or NULL.
static char *find_in_sdk(sc_arch arch)
{
    char *sdk = sc_android_sdk_folder();
    char *ndks = sc_format("%s/ndk/*", sdk);
    char *pattern = path_in_ndk(ndks, arch);
    glob_t matches = {0};
    char *found = glob(pattern, 0, NULL, &matches) == 0
                      ? sc_format("%s", matches.gl_pathv[matches.gl_pathc - 1])
                      : NULL;
    globfree(&matches);
    free(pattern);
    free(ndks);
    free(sdk);
    return found;
}

static char *find_installed(sc_arch arch)
{
    for (const char *const *name = SC_ARGV("ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"); *name; name++) {
        const char *ndk = getenv(*name);
        char *path = ndk ? path_in_ndk(ndk, arch) : NULL;
        if (path && sc_file_is_regular(path))
            return path;
        free(path);
    }
    return find_in_sdk(arch);
}

// Frees `source`.
static sc_error *push(sc_device *device, char *source, const char **out)
{
    const char *path = sc_device_path(device, "simpleperf");
    sc_error *error = NULL;
    if (!sc_file_is_regular(source))
        error = sc_error_create(SC_ERROR_SYSTEM,
                                "%s: no such file; check --simpleperf or --ndk_path", source);
    else if (!sc_adb_run(&device->adb, SC_ARGV("push", source, path)) ||
             !sc_adb_shell(&device->adb, SC_ARGV("chmod", "a+x", path)))
        error = sc_adb_error(&device->adb, "%s: cannot push it", source);
    else
        *out = path;
    free(source);
    return error;
}

static bool can_run(sc_device *device, const char *program, const char **out)
{
    *out = program;
    return sc_adb_shell(&device->adb, SC_ARGV("which", program));
}

sc_error *sc_simpleperf_provide(sc_device *device, const char **out)
{
    const sc_device_options *options = &device->request->device;
    bool may_push = !options->skip_push;
    if (may_push && options->simpleperf)
        return push(device, sc_format("%s", options->simpleperf), out);
    if (may_push && options->ndk_path)
        return push(device, path_in_ndk(options->ndk_path, device->arch), out);
    if (can_run(device, "simpleperf", out))
        return NULL;
    char *installed = may_push ? find_installed(device->arch) : NULL;
    if (installed)
        return push(device, installed, out);
    if (can_run(device, SC_DEVICE_TMP "/simpleperf", out))
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM,
                           "device %s: has no simpleperf; name one for %s with --simpleperf PATH "
                           "or --ndk_path DIR%s",
                           device->adb.serial, sc_arch_name(device->arch),
                           may_push ? "" : ", and leave out -sb");
}
