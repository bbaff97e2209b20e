// The original names of obfuscated Java methods, from ProGuard and R8 mapping files.
#ifndef SC_BINARY_PROGUARD_H
#define SC_BINARY_PROGUARD_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/lines.h"

typedef struct sc_proguard sc_proguard;

SC_NEVER_NULL sc_proguard *sc_proguard_create(void);
void sc_proguard_destroy(sc_proguard *proguard);

// Files add up. A line that cannot be understood is an error that gives its number.
SC_MUST_USE sc_error *sc_proguard_add_file(sc_proguard *proguard, const char *path);
SC_MUST_USE sc_error *sc_proguard_add_text(sc_proguard *proguard, sc_span text);

// Appends the original of "package.Class.method", which has no signature. False, with the outputs
// untouched, if no file lists the class. Where several methods were given this name, the last one
// listed is taken, or with `all_overloads` each of them: "Class.first|second". `*synthesized` tells
// whether the compiler made the method up. Thread-safe once every file is added.
bool sc_proguard_rename(const sc_proguard *proguard, sc_span method_name, bool all_overloads,
                        sc_buffer *out, bool *synthesized);

// What the files say about the lines of an obfuscated method, for binary/retrace.h.
typedef struct {
    sc_span class_name; // The original.
    sc_span entries;    // The text from the method's first line to its last; empty if it has none.
    sc_span map_id;     // That of the file; may be empty.
} sc_mapped_method;

// False if no file lists the class.
bool sc_proguard_find(const sc_proguard *proguard, sc_span method_name, sc_mapped_method *out);
// The name that a `sourceFile` comment gives for an original class; empty if none does.
sc_span sc_proguard_source_file(const sc_proguard *proguard, sc_span class_name);

// The comments that follow a line, as one text. `lines` moves past them.
sc_span sc_proguard_take_comments(sc_lines *lines);
// The value of a member of the JSON in such comments, if it is a string; otherwise empty.
sc_span sc_proguard_comment_text(sc_span comments, const char *quoted_key);

#define SC_R8_SYNTHESIZED "com.android.tools.r8.synthesized"

#endif
