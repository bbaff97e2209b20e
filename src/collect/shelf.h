// Files that stay on a device, so that the next recording need not push them again.
#ifndef SC_COLLECT_SHELF_H
#define SC_COLLECT_SHELF_H

#include "collect/device.h"

#define SC_SHELF SC_DEVICE_TMP "/scorch"

typedef struct {
    const char *source; // On this machine.
    const char *name;
} sc_shelved_file;

// Makes `folder`, which lies in SC_SHELF, hold these files and no others. Pushes only those whose
// bytes are not there yet.
SC_MUST_USE sc_error *sc_shelf_stock(sc_device *device, const char *folder,
                                     const sc_shelved_file *files, size_t count);

#endif
