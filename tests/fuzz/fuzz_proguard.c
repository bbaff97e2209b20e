// ProGuard and R8 mappings. The first line holds names to look up, and the rest is the mapping.
#include "binary/proguard.h"
#include "fuzz.h"

FUZZ_TARGET(input)
{
    sc_span names = sc_span_next_field(&input, '\n');
    sc_proguard *proguard = sc_proguard_create();
    sc_buffer original = {0};
    if (succeeded(sc_proguard_add_text(proguard, input))) {
        for (sc_span name; (name = sc_span_next_word(&names)).size;) {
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
