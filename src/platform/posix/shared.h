// What the files of this folder share with each other, and with those of Linux and macOS.
#ifndef SC_PLATFORM_POSIX_SHARED_H
#define SC_PLATFORM_POSIX_SHARED_H

#include <sys/stat.h>

#include "platform/files.h"

sc_os_status sc_posix_status(const struct stat *status);
// madvise, for all the pages that the bytes touch, whatever their size.
void sc_posix_advise(const void *bytes, size_t size, int advice);

#endif
