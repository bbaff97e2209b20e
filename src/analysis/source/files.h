// Finds the source files that debug information names, and reads them.
#ifndef SC_ANALYSIS_SOURCE_FILES_H
#define SC_ANALYSIS_SOURCE_FILES_H

#include "base/array.h"
#include "base/error.h"
#include "base/names.h"

typedef struct {
    sc_text_list folders;  // Searched by file name.
    sc_text_list rewrites; // Each "OLD=NEW": a folder of the build, and where it is now.
} sc_source_options;

typedef struct {
    const char *path; // On this machine, or else as recorded.
    bool is_readable;
    int64_t modified_s;
    SC_ARRAY(sc_span) lines; // Each with its line end.
} sc_source_file;

typedef struct sc_source_files sc_source_files;

// `options` must outlive the result.
SC_MUST_USE sc_error *sc_source_files_create(const sc_source_options *options,
                                             sc_source_files **out);
void sc_source_files_destroy(sc_source_files *files);

// Every spelling of a path gives the same object, which lasts as long as `files`. `root` is a
// folder in which `scorch archive` may have put the source, or NULL.
SC_NEVER_NULL const sc_source_file *
sc_source_files_find(sc_source_files *files, const sc_name *recorded_path, const char *root);

// The text of a line, counted from 1, without trailing white space. Empty if there is no such line.
sc_span sc_source_line(const sc_source_file *file, uint64_t number);

// How an annotated copy starts. A search of the folders never takes such a copy for the source.
#define SC_ANNOTATED_FILE_START "/* [file] "

#endif
