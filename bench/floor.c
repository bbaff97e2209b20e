// The least that any reader must do: map a recording and intern each raw call chain, on one thread.
// It trusts its input, which is an uncompressed file whose events share one layout without READ.
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>

#include "base/cursor.h"
#include "base/file.h"
#include "base/keys.h"

enum { ATTRS_AT = 24, DATA_AT = 40, DATA_SIZE_AT = 48, SAMPLE_TYPE_AT = 24, WORD = 8 };

static const uint64_t fields_before_chain = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP |
                                            PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR |
                                            PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID |
                                            PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD;

int main(int argc, char **argv)
{
    sc_span file;
    if (argc != 2 || sc_file_map(argv[1], &file)) {
        fputs("usage: floor RECORDING\n", stderr);
        return 2;
    }
    const char *attr = file.data + sc_load_u64(file.data + ATTRS_AT);
    uint64_t before = sc_load_u64(attr + SAMPLE_TYPE_AT) & fields_before_chain;
    size_t chain_at =
        sizeof(struct perf_event_header) + WORD * (size_t)__builtin_popcountll(before);
    const char *record = file.data + sc_load_u64(file.data + DATA_AT);
    const char *end = record + sc_load_u64(file.data + DATA_SIZE_AT);

    sc_keys chains = {0};
    uint64_t samples = 0;
    for (; record < end; record += sc_load_u16(record + offsetof(struct perf_event_header, size))) {
        if (sc_load_u32(record) != PERF_RECORD_SAMPLE)
            continue;
        const char *chain = record + chain_at;
        sc_keys_number(&chains, chain + WORD, WORD * sc_load_u64(chain));
        samples++;
    }
    printf("%" PRIu64 " samples, %zu distinct chains\n", samples, chains.list.count);
    return 0;
}
