// Cutting a recording down to one program.
#include "base/file.h"
#include "fuzz.h"
#include "recording/excerpt.h"

#define PATH "fuzz_excerpt.data"
#define PATTERN "^child$"

static bool file_holds(sc_span bytes)
{
    sc_buffer content = {0};
    bool holds =
        succeeded(sc_file_read(PATH, &content)) && sc_span_equal(sc_buffer_span(&content), bytes);
    sc_buffer_deinit(&content);
    return holds;
}

FUZZ_TARGET(input)
{
    FILE *file = fopen(PATH, "wb");
    require(file && fwrite(input.data, 1, input.size, file) == input.size && fclose(file) == 0,
            "the input is stored");
    if (!succeeded(sc_excerpt_keep_processes(PATH, PATTERN))) {
        require(file_holds(input), "what cannot be cut is left as it is");
        return;
    }
    sc_buffer cut = {0};
    require(succeeded(sc_file_read(PATH, &cut)) && cut.count <= input.size,
            "an excerpt is no longer");
    require(succeeded(sc_excerpt_keep_processes(PATH, PATTERN)) && file_holds(sc_buffer_span(&cut)),
            "an excerpt is a whole recording, with nothing left to cut");
    sc_buffer_deinit(&cut);
}
