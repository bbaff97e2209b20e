#include "symbols/trampoline.h"

#include "symbols/generated_code.h"

// The stubs of other sizes, from later versions, push the frame pointer.
enum { SIZE_WITHOUT_ENDBR = 11 };

bool sc_python_trampoline_at(const sc_mapping *mapping, uint64_t ip, uint64_t *out_left)
{
    if (mapping->module->key.kind != SC_BINARY_SYMBOL_MAP)
        return false;
    sc_hit hit = sc_generated_code_at(mapping, ip);
    *out_left = hit.vaddr + hit.size - ip;
    return hit.name && *out_left <= hit.size &&
           (hit.size == SIZE_WITHOUT_ENDBR || hit.size == SC_LONGEST_PYTHON_TRAMPOLINE) &&
           sc_span_starts_with(sc_hit_name(hit), "py::");
}
