#include "platform/paths.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

#include "platform/posix/shared.h"

bool sc_os_status_of(const char *path, sc_os_status *out)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *out = sc_posix_status(&status);
    return true;
}

bool sc_os_status_of_link(const char *path, sc_os_status *out)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    *out = sc_posix_status(&status);
    return true;
}

bool sc_os_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool sc_os_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

bool sc_os_may_run(const char *path)
{
    return access(path, X_OK) == 0;
}

void sc_os_set_modified(const char *path, int64_t time_s)
{
    utime(path, &(struct utimbuf){(time_t)time_s, (time_t)time_s});
}

bool sc_os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool sc_os_remove(const char *path)
{
    return unlink(path) == 0;
}

bool sc_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool sc_os_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

sc_os_folder *sc_os_folder_open(const char *path)
{
    return (sc_os_folder *)opendir(path);
}

const char *sc_os_folder_next(sc_os_folder *folder)
{
    const struct dirent *entry = readdir((DIR *)folder);
    return entry ? entry->d_name : NULL;
}

void sc_os_folder_close(sc_os_folder *folder)
{
    closedir((DIR *)folder);
}

char *sc_os_real_path(const char *path)
{
    return realpath(path, NULL);
}

char *sc_os_path_for_programs(const char *path)
{
    return strdup(path);
}

size_t sc_os_root_size(const char *path)
{
    return *path == '/';
}

bool sc_os_is_remote(const char *path)
{
    (void)path;
    return false;
}
