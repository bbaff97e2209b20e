// From a line of an obfuscated method to the methods and lines that it was made of.
#ifndef SC_BINARY_RETRACE_H
#define SC_BINARY_RETRACE_H

#include "binary/proguard.h"

enum { SC_MOST_RETRACED = 64 };

// The spans last as long as the mapping and the method's name.
typedef struct {
    sc_span class_name;
    sc_span method;
    uint32_t line; // 0 if it has none.
} sc_original_frame;

typedef struct {
    sc_original_frame frames[SC_MOST_RETRACED]; // The innermost first.
    size_t count;                               // 0 unless exactly one method has the line.
    bool is_synthesized;                        // Of the outermost.
    bool is_outline; // Code that several callers had in common. Its line is theirs to interpret.
} sc_retraced;

// `name` is the method's own obfuscated name. `outline_line` is the line of the outline that it is
// calling, or 0.
void sc_retrace(const sc_mapped_method *method, sc_span name, uint32_t line, uint32_t outline_line,
                sc_retraced *out);

#endif
