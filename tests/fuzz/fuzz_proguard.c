// ProGuard and R8 mappings. The first line holds names to look up, and the rest is the mapping.
#include "binary/retrace.h"
#include "fuzz.h"

enum { LINES_TRIED = 6 };

static void retrace_lines(const sc_proguard *proguard, sc_span name)
{
    sc_mapped_method method;
    sc_span owner;
    if (!sc_proguard_find(proguard, name, &method) || !sc_span_split_last(name, '.', &owner, &name))
        return;
    for (uint32_t line = 0; line < LINES_TRIED; line++) {
        sc_retraced found;
        sc_retrace(&method, name, line, line % 3, &found);
        for (size_t i = 0; i < found.count; i++) {
            touch(found.frames[i].method);
            touch(sc_proguard_source_file(proguard, found.frames[i].class_name));
        }
    }
}

FUZZ_TARGET(input)
{
    sc_span names = sc_span_next_field(&input, '\n');
    sc_proguard *proguard = sc_proguard_create();
    sc_buffer original = {0};
    if (succeeded(sc_proguard_add_text(proguard, input))) {
        for (sc_span name; (name = sc_span_next_word(&names)).size;) {
            retrace_lines(proguard, name);
            bool synthesized;
            original.count = 0;
            require(sc_proguard_rename(proguard, name, false, &original, &synthesized) ==
                        sc_proguard_rename(proguard, name, true, &original, &synthesized),
                    "asking for overloads does not change whether a name is known");
        }
    }
    sc_buffer_deinit(&original);
    sc_proguard_destroy(proguard);
}
