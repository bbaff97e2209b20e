#include "recording/excerpt.h"

#include "base/regex.h"
#include "recording/attrs.h"
#include "recording/container.h"
#include "recording/framer.h"
#include "recording/sample_fields.h"
#include "recording/side_band.h"

typedef struct {
    sc_source source;
    sc_catalog catalog;
    sc_regex_list names;
    sc_map is_wanted; // By pid.
    sc_extent_list dropped;
    bool keeps_a_sample;
} excerpt;

static bool is_wanted(const excerpt *e, uint32_t pid)
{
    const uint32_t *known = sc_map_find(&e->is_wanted, pid);
    return known && *known;
}

static sc_error *note_name(excerpt *e, const sc_record *record)
{
    sc_comm comm;
    SC_TRY(sc_comm_decode(record, &comm));
    if (comm.pid == comm.tid && sc_regex_list_match(&e->names, comm.name))
        *sc_map_get(&e->is_wanted, comm.pid, 0) = true;
    return NULL;
}

static sc_error *note_fork(excerpt *e, const sc_record *record)
{
    sc_task_change fork;
    SC_TRY(sc_task_change_decode(record, &fork));
    bool inherited = is_wanted(e, fork.parent_pid);
    *sc_map_get(&e->is_wanted, fork.pid, 0) = inherited;
    return NULL;
}

static void note_sample(excerpt *e, const sc_record *record, uint64_t end)
{
    sc_sample_fields fields;
    const sc_attr *attr = &e->catalog.info.attrs.items[sc_attrs_owner(&e->catalog, record)];
    sc_sample_head_decode(attr, record->body, &fields);
    if (is_wanted(e, fields.pid))
        e->keeps_a_sample = true;
    else
        SC_PUSH(&e->dropped, (sc_extent){record->offset, end - record->offset});
}

static sc_error *find_others(excerpt *e, sc_framer *framer)
{
    for (sc_record record;;) {
        SC_TRY(sc_framer_next(framer, &record));
        if (!record.type)
            return sc_regex_list_check(&e->names);
        // A trace is indexed by its place in the file.
        if (framer->decompressor.stream || record.type == SC_RECORD_AUXTRACE)
            return sc_error_create(SC_ERROR_UNSUPPORTED,
                                   "it is compressed, or has a hardware trace");
        if (record.type == SC_RECORD_SAMPLE)
            note_sample(e, &record, framer->offset);
        else if (record.type == SC_RECORD_COMM)
            SC_TRY(note_name(e, &record));
        else if (record.type == SC_RECORD_FORK)
            SC_TRY(note_fork(e, &record));
    }
}

static sc_error *copy(excerpt *e, const char *path, const char *pattern, sc_writer *out)
{
    SC_TRY(sc_regex_list_add(&e->names, &(sc_text_list){&pattern, 1}, SC_MATCH_ANYWHERE));
    SC_TRY(sc_source_open(&e->source, path, false));
    sc_container container;
    SC_TRY(sc_container_read(&e->source, &e->catalog, NULL, &container));
    if (container.fault || container.has_damaged_feature || container.data_end == SC_UNTIL_THE_END)
        return sc_error_create(SC_ERROR_CORRUPT, "it is not a whole recording");
    sc_framer framer = sc_framer_of(&e->source, container.data_offset, container.data_end, false);
    sc_error *error = find_others(e, &framer);
    sc_framer_deinit(&framer);
    SC_TRY(error);
    if (!e->keeps_a_sample)
        return sc_error_create(SC_ERROR_UNSUPPORTED, "no sampled process has that name");
    return sc_container_copy_without(&e->source, &e->dropped, out);
}

sc_error *sc_excerpt_keep_processes(const char *path, const char *pattern)
{
    sc_writer out;
    SC_TRY(sc_writer_open(&out, path));
    excerpt e = {.source.fd = -1};
    sc_catalog_init(&e.catalog, path);
    sc_error *error = copy(&e, path, pattern, &out);
    SC_ARRAY_DEINIT(&e.dropped);
    sc_map_deinit(&e.is_wanted);
    sc_regex_list_deinit(&e.names);
    sc_catalog_deinit(&e.catalog);
    sc_source_close(&e.source); // Windows replaces no file that is open.
    return sc_writer_close(&out, error);
}
