// Walking and creating trees of folders.
#ifndef SC_BASE_FOLDER_H
#define SC_BASE_FOLDER_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/keys.h"

// Appends the path of every regular file under `root`, which starts each path, in byte order of the
// names. Links are followed, cycles end, and a subfolder that cannot be read is listed itself.
SC_MUST_USE sc_error *sc_folder_list_files(const char *root, sc_arena *arena, sc_text_list *out);

// Appends the path of everything directly in `folder`, in reverse byte order of the names. False,
// with errno set, if it cannot be read.
bool sc_folder_list_backwards(const char *folder, sc_arena *arena, sc_text_list *out);

// Notes a file in `visited`. False if it was there already, under any path.
bool sc_file_is_first_visit(sc_keys *visited, const char *path);

// Notes a path that need not exist. False if the file system takes an earlier one for the same.
bool sc_file_take_place(sc_keys *places, sc_span path);

// Creates the folders that a file at `path` needs.
SC_MUST_USE sc_error *sc_folder_create_parents(const char *path);

#endif
