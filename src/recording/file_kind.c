#include "recording/file_kind.h"

#include "base/unpack.h"
#include "recording/format.h"

bool sc_file_is_recording(sc_span head)
{
    static const char unwritten[SC_FILE_HEADER_SIZE];
    sc_span header = sc_span_head(head, sizeof unwritten);
    return sc_span_starts_with(head, "PERFILE2") ||
           sc_span_equal(header, (sc_span){unwritten, sizeof unwritten});
}

static bool is_text(sc_span head)
{
    for (size_t i = 0; i < head.size; i++) {
        unsigned char c = (unsigned char)head.data[i];
        if (c < '\t' || (c > '\r' && c < ' ' && c != '\x1b'))
            return false;
    }
    return true;
}

static const char *describe(sc_span head)
{
    static const struct {
        const char *magic;
        const char *description;
    } kinds[] = {
        {"2ELIFREP",
         "this is a big-endian recording, which scorch does not read; use `perf report`"},
        {"PERFFILE", "this recording is from a perf older than 3.2; use `perf report`"},
        {"\xfd\x37zXZ", "this is an xz file, not a recording; unpack it with `unxz`, or pipe it in "
                        "with `xzcat FILE | scorch report -i -`"},
        {"BZh", "this is a bzip2 file, not a recording; unpack it with `bunzip2`"},
        {"PK\x03\x04", "this is a zip file, not a recording; unpack it with `unzip`"},
        {"PK\x05\x06",
         "this is an empty zip file, not a recording; `unzip -l` lists nothing in it"},
        {"\x7f\x45LF", "this is an ELF file, not a recording; record it with `scorch record -- "
                       "PROGRAM`, or give its folder to --symdir"},
    };
    if (!head.size)
        return "the file is empty; record again, as with `scorch record`, and check for free space";
    for (size_t i = 0; i < SC_COUNT(kinds); i++)
        if (sc_span_starts_with(head, kinds[i].magic))
            return kinds[i].description;
    if (sc_span_equal(head, sc_span_head(sc_span_of("PERFILE2"), head.size)))
        return "the file is cut short inside its header; copy or record it again";
    if (sc_is_packed(head))
        return "this is compressed twice; unpack it once, with `gunzip` or `unzstd`";
    if (is_text(head))
        return "this is text, such as a report, not a recording; read it with `less`, and give "
               "scorch the perf.data that `simpleperf record` or `perf record` wrote";
    return "this is not a recording; give the perf.data that `simpleperf record` or `perf record` "
           "wrote";
}

sc_error *sc_file_kind_error(sc_span head)
{
    return sc_error_create(SC_ERROR_UNSUPPORTED, "%s", describe(head));
}
