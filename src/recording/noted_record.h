// A record of the kernel's, with what it takes to put it in order and to tell whose it is.
#ifndef SC_RECORDING_NOTED_RECORD_H
#define SC_RECORDING_NOTED_RECORD_H

#include "base/array.h"
#include "recording/record.h"

typedef struct {
    uint64_t time_ns;
    const char *body;
    uint64_t offset;
    uint32_t pid; // These four are set only if it `is_plain_sample`.
    uint32_t tid;
    uint32_t cpu;
    uint16_t attr;
    uint16_t size;
    uint16_t misc;
    uint8_t type;
    bool is_mapped;
    bool is_plain_sample; // It is mapped, it decodes, and its own fields say all there is.
} sc_noted_record;

typedef SC_ARRAY(sc_noted_record) sc_noted_list;

typedef struct {
    const sc_noted_record *items;
    size_t count;
} sc_noted_run;

static inline void sc_noted_record_fill(sc_noted_record *noted, const sc_record *record,
                                        uint64_t time_ns)
{
    noted->time_ns = time_ns;
    noted->body = record->body.data;
    noted->offset = record->offset;
    noted->size = (uint16_t)record->body.size;
    noted->misc = record->misc;
    noted->type = (uint8_t)record->type;
    noted->is_mapped = record->is_mapped;
    noted->is_plain_sample = false;
}

static inline sc_record sc_noted_record_open(const sc_noted_record *noted)
{
    return (sc_record){
        .body = {noted->body, noted->size},
        .offset = noted->offset,
        .type = noted->type,
        .misc = noted->misc,
        .is_mapped = noted->is_mapped,
    };
}

// The number of sorted records that are no later than the time.
size_t sc_noted_records_until(const sc_noted_record *items, size_t count, uint64_t time_ns);
// Sorts by time. Equal times keep their order.
void sc_noted_records_sort(sc_noted_record *items, size_t count, sc_noted_list *scratch);

#endif
