// Dex images, standard and compact, with their lines.
#include "binary/dex_lines.h"
#include "fuzz.h"

enum { MOST_METHODS = 64 };

static void check_method(const sc_dex *dex, const sc_dex_method *method)
{
    sc_buffer name = {0};
    sc_dex_add_name(dex, method, &name);
    const sc_dex_method *found = sc_dex_find_named(dex, method->address, sc_buffer_span(&name));
    require(!found || found->address == method->address, "a method is found where it starts");
    sc_buffer_deinit(&name);
    sc_dex_lines lines = {0};
    sc_dex_read_lines(dex, method, &lines);
    for (size_t i = 0; i < SC_MIN(lines.count, (size_t)MOST_METHODS); i++) {
        const sc_dex_line *row = &lines.items[i];
        require(row->address - method->address < method->size, "a line is within its method");
        require(!i || row[-1].address <= row->address, "lines are in order of address");
        touch(row->file);
        (void)sc_dex_line_of_inline_call(dex, method, row->line);
    }
    SC_ARRAY_DEINIT(&lines);
}

FUZZ_TARGET(input)
{
    // The offset of an image in its container comes from a recording.
    const uint64_t offsets[] = {0, 8, input.size, UINT64_MAX};
    for (size_t i = 0; i < SC_COUNT(offsets); i++) {
        sc_dex *dex;
        if (!succeeded(sc_dex_open(input, offsets[i], &dex)))
            continue;
        size_t count;
        const sc_dex_method *methods = sc_dex_all_methods(dex, &count);
        for (size_t j = 0; j < SC_MIN(count, (size_t)MOST_METHODS); j++)
            check_method(dex, &methods[j]);
        touch(sc_dex_r8_marker(dex));
        sc_dex_close(dex);
    }
}
