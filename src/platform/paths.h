// Files and folders by name. A call that fails returns false or NULL and sets errno.
//
// Paths are UTF-8, and "/" parts them on every system. A name that Windows forbids, such as "a:b",
// "what?" or "aux.c", is stored there with stand-in characters, and listed as it was given.
#ifndef SC_PLATFORM_PATHS_H
#define SC_PLATFORM_PATHS_H

#include "platform/files.h"

bool sc_os_status_of(const char *path, sc_os_status *out);
// A link is SC_OS_OTHER.
bool sc_os_status_of_link(const char *path, sc_os_status *out);
bool sc_os_exists(const char *path);
bool sc_os_may_write(const char *path);
bool sc_os_may_run(const char *path);
void sc_os_set_modified(const char *path, int64_t time_s);

// Whatever was at `to` is replaced in one step.
bool sc_os_rename(const char *from, const char *to);
// It may be called when the process is being cut short.
bool sc_os_remove(const char *path);
bool sc_os_make_folder(const char *path);
bool sc_os_remove_folder(const char *path);

typedef struct sc_os_folder sc_os_folder;

sc_os_folder *sc_os_folder_open(const char *path);
// The names in any order, "." and ".." among them, and then NULL. Each is valid until the next.
const char *sc_os_folder_next(sc_os_folder *folder);
void sc_os_folder_close(sc_os_folder *folder);

// Absolute, without links, and parted by "/". To be freed.
char *sc_os_real_path(const char *path);
// The path as another program must be given it. To be freed.
char *sc_os_path_for_programs(const char *path);
// The size of a leading "/", "C:/" or "//server/share/"; 0 for a relative path.
size_t sc_os_root_size(const char *path);
// Whether merely looking for it would call on another machine or a device, as "//server/share"
// does on Windows. A path out of a recording or a binary must not.
bool sc_os_is_remote(const char *path);

#endif
