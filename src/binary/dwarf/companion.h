// The other files that a file's DWARF needs for the names and the inlined calls of its functions.
#ifndef SC_BINARY_DWARF_COMPANION_H
#define SC_BINARY_DWARF_COMPANION_H

#include "binary/elf/elf.h"

typedef enum {
    SC_COMPANION_SHARED,  // What dwz found in several files.
    SC_COMPANION_SPLIT,   // The .dwo file of one unit, from -gsplit-dwarf.
    SC_COMPANION_PACKAGE, // A .dwp file, which has them all. No file names it.
} sc_companion_kind;

// The texts are those in the file that needs it, and last as long.
typedef struct {
    sc_companion_kind kind;
    const char *path;     // May be relative.
    const char *folder;   // Of the compilation, for a .dwo file; may be NULL.
    sc_build_id build_id; // Of a shared file.
} sc_companion;

// Takes a file that may be the wanted one, and says whether it is.
typedef struct {
    bool (*take)(void *context, const sc_elf *file);
    void *context;
} sc_companion_taker;

// Offers files until one is taken. Any thread may call it, and the files must outlive the map.
typedef struct {
    void (*search)(const void *context, const sc_companion *wanted, sc_companion_taker taker);
    const void *context;
} sc_companion_finder;

// The path joined with the folder, to be freed.
SC_NEVER_NULL char *sc_companion_path(const sc_companion *companion);

// False if the file refers to no shared file.
bool sc_companion_shared_by(const sc_elf *elf, sc_companion *out);
// That file, or NULL if it is not found or there is none.
const sc_elf *sc_companion_find_shared(const sc_elf *elf, sc_companion_finder finder);

#endif
