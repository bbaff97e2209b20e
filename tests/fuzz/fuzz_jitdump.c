// The jit-PID.dump files of runtimes.
#include "binary/jit_lines.h"
#include "binary/jitdump.h"
#include "fuzz.h"

FUZZ_TARGET(input)
{
    sc_jit_codes codes = {0};
    succeeded(sc_jitdump_parse(input, &codes));
    for (size_t i = 0; i < codes.count; i++) {
        const sc_jit_code *code = &codes.items[i];
        touch(code->name);
        touch(code->instructions);
        touch(code->eh_frame);
        sc_span file;
        uint32_t line;
        if (sc_jit_code_line(code, code->address + code->size / 2, &file, &line) ==
            SC_JIT_LINE_FOUND) {
            require(file.size, "a line has a file");
            touch(file);
        }
    }
    SC_ARRAY_DEINIT(&codes);
}
