// A folder of results in which only the files that an earlier run wrote are replaced or removed.
// A manifest in the folder lists them.
#ifndef SC_OUTPUT_ANNOTATE_OWN_FOLDER_H
#define SC_OUTPUT_ANNOTATE_OWN_FOLDER_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/keys.h"
#include "base/writer.h"

// Start with the first two fields, and zeros.
typedef struct {
    const char *path;
    sc_writer *writer; // Opened for each file in turn, so that an interruption can clean up.
    sc_keys names;     // Paths within the folder.
    SC_ARRAY(sc_buffer) contents; // By name.
    sc_keys places;         // The names and their folders, as the file system tells them apart.
    SC_ARRAY(bool) is_file; // By place.
} sc_own_folder;

// Plans a file, and returns its contents to be filled in before the next is planned. Whatever
// `wanted_name` is, the file lies within the folder and apart from the others.
SC_NEVER_NULL sc_buffer *sc_own_folder_add(sc_own_folder *folder, const char *wanted_name);

// Writes the planned files and removes those of the last run that are not among them. If anything
// else is in the way of one, nothing is changed.
SC_MUST_USE sc_error *sc_own_folder_write(const sc_own_folder *folder);
void sc_own_folder_deinit(sc_own_folder *folder);

#endif
