#include "recording/container.h"

#include "base/cursor.h"
#include "recording/attrs.h"
#include "recording/features.h"
#include "recording/framer.h"
#include "recording/salvage.h"

enum { EXTENT_SIZE = 16, MOST_SECTION_BYTES = 512 << 20 };

typedef struct {
    uint64_t attr_entry_size;
    sc_extent attrs;
    sc_extent data;
    uint8_t features[SC_FEATURE_COUNT / 8];
} file_header;

static sc_extent read_extent(sc_cursor *cursor)
{
    sc_extent result = {.offset = sc_cursor_u64(cursor)};
    result.size = sc_cursor_u64(cursor);
    return result;
}

static file_header decode_header(sc_span bytes)
{
    sc_cursor cursor = sc_cursor_of(sc_span_skip(bytes, SC_PIPE_HEADER_SIZE));
    file_header header = {.attr_entry_size = sc_cursor_u64(&cursor)};
    header.attrs = read_extent(&cursor);
    header.data = read_extent(&cursor);
    sc_cursor_skip(&cursor, EXTENT_SIZE);
    memcpy(header.features, cursor.at, sizeof header.features);
    return header;
}

static bool has_feature(const file_header *header, unsigned number)
{
    return header->features[number / 8] >> number % 8 & 1;
}

static unsigned count_features(const file_header *header)
{
    unsigned count = 0;
    for (size_t i = 0; i < sizeof header->features; i++)
        count += sc_count_bits(header->features[i]);
    return count;
}

static bool is_inside(const sc_source *source, sc_extent part)
{
    return part.offset <= source->size && part.size <= source->size - part.offset;
}

// As much of `part` as the file holds, in the catalog's memory.
static sc_error *copy_extent(sc_source *source, sc_catalog *catalog, sc_extent part, sc_span *out)
{
    sc_span bytes;
    SC_TRY(sc_source_view(source, part.offset, part.size, &bytes));
    *out = sc_arena_copy_span(&catalog->arena, bytes);
    return NULL;
}

static sc_error *read_attrs(sc_source *source, sc_catalog *catalog, const file_header *header)
{
    uint64_t entry_size = header->attr_entry_size;
    if (entry_size <= EXTENT_SIZE || header->attrs.offset < SC_FILE_HEADER_SIZE ||
        header->attrs.size > MOST_SECTION_BYTES || header->data.offset < SC_FILE_HEADER_SIZE)
        return sc_error_create(SC_ERROR_CORRUPT, "the header is damaged");
    if (!is_inside(source, header->attrs))
        return sc_error_create(SC_ERROR_CORRUPT, "the file is cut short before its first record");
    sc_span table;
    SC_TRY(copy_extent(source, catalog, header->attrs, &table));
    uint64_t id_bytes_left = SC_MIN(source->size, MOST_SECTION_BYTES); // Entries could share ids.
    for (sc_cursor cursor = sc_cursor_of(table); cursor.left >= entry_size;) {
        sc_span attr = sc_cursor_bytes(&cursor, entry_size - EXTENT_SIZE);
        sc_extent id_list = read_extent(&cursor);
        if ((id_list.size && !is_inside(source, id_list)) || id_list.size > id_bytes_left)
            return sc_error_create(SC_ERROR_CORRUPT, "an event's ids lie outside the file");
        id_bytes_left -= id_list.size;
        sc_span ids;
        SC_TRY(sc_source_view(source, id_list.offset, id_list.size, &ids));
        SC_TRY(sc_attrs_add(catalog, attr, ids));
    }
    return NULL;
}

// Sections that run past the end of the file look alike whether the file was cut or their table was
// damaged. It was cut if no whole section reaches its end.
static bool is_cut_in_features(const sc_source *source, sc_cursor table, unsigned count)
{
    if (table.left < (size_t)count * EXTENT_SIZE)
        return true;
    unsigned outside = 0;
    bool reaches_end = false;
    while (table.left) {
        sc_extent section = read_extent(&table);
        if (!is_inside(source, section))
            outside++;
        else if (section.size && section.offset + section.size == source->size)
            reaches_end = true;
    }
    return outside > 1 || (outside && !reaches_end);
}

static bool is_unused_and_large(unsigned number, sc_extent section)
{
    enum { DEBUG_UNWIND_FILES = 131, ETM_BRANCH_LIST = 133 };
    return (number == DEBUG_UNWIND_FILES || number == ETM_BRANCH_LIST) && section.size > (1 << 20);
}

static sc_error *read_features(sc_source *source, sc_catalog *catalog, const file_header *header,
                               const sc_log *log, sc_container *container)
{
    unsigned count = count_features(header);
    sc_extent table_extent = {container->data_end, (uint64_t)count * EXTENT_SIZE};
    sc_span table_bytes;
    SC_TRY(copy_extent(source, catalog, table_extent, &table_bytes));
    sc_cursor table = sc_cursor_of(table_bytes);
    if (is_cut_in_features(source, table, count)) {
        container->fault = "the file is cut short after its data";
        log = NULL; // One warning will cover every section.
    }
    uint64_t bytes_left = SC_MIN(source->size, MOST_SECTION_BYTES); // Sections could overlap.
    for (unsigned number = 0; number < SC_FEATURE_COUNT; number++) {
        if (!has_feature(header, number))
            continue;
        sc_extent section = read_extent(&table);
        bool is_sound =
            !table.overran && is_inside(source, section) &&
            (!section.size || section.offset >= table_extent.offset + table_extent.size);
        if (is_sound && is_unused_and_large(number, section))
            continue;
        if (is_sound && section.size <= bytes_left) {
            bytes_left -= section.size;
            // Stored symbols can run to many megabytes, and are read where they lie if that is
            // mapped.
            bool stays =
                source->mapping.size && (number == SC_FEATURE_FILE || number == SC_FEATURE_FILE2);
            sc_span *bytes = &catalog->features[number];
            SC_TRY(stays ? sc_source_view(source, section.offset, section.size, bytes)
                         : copy_extent(source, catalog, section, bytes));
            container->has_damaged_feature |= !sc_feature_decode(catalog, number, log);
        } else {
            sc_feature_report_damage(catalog, number, log);
            container->has_damaged_feature = true;
        }
    }
    sc_source_release(source);
    container->lost_features = container->fault != NULL;
    return NULL;
}

// A killed `perf record` leaves a data size of 0, and records where the feature table would be.
static sc_error *is_unfinished(sc_source *source, const file_header *header, bool *out)
{
    sc_span first;
    SC_TRY(sc_source_view(source, header->data.offset, EXTENT_SIZE, &first));
    sc_cursor cursor = sc_cursor_of(first);
    *out = !header->data.size && first.size &&
           (!count_features(header) || !is_inside(source, read_extent(&cursor)));
    return NULL;
}

static sc_error *read_finished_header(sc_source *source, sc_catalog *catalog,
                                      const file_header *header, const sc_log *log,
                                      sc_container *container)
{
    SC_TRY(read_attrs(source, catalog, header));
    if (has_feature(header, SC_FEATURE_HOST_NAME) || has_feature(header, SC_FEATURE_VERSION) ||
        has_feature(header, SC_FEATURE_EVENT_DESCRIPTION))
        catalog->info.recorder = &sc_linux_perf;
    container->has_parts = has_feature(header, SC_FEATURE_FOLDER_FORMAT);
    container->data_offset = header->data.offset;
    bool unfinished = false;
    SC_TRY(is_unfinished(source, header, &unfinished));
    if (unfinished) {
        container->fault = "the recorder was stopped before it finished the file";
    } else if (!is_inside(source, header->data)) {
        container->fault = "the file is cut short";
    } else {
        container->data_end = header->data.offset + header->data.size;
        SC_TRY(read_features(source, catalog, header, log, container));
        if (count_features(header))
            return NULL;
    }
    container->lost_features = container->fault != NULL;
    return sc_salvage_recorder(source, catalog, container->data_offset, container->data_end);
}

static sc_error *read_unwritten_header(sc_source *source, sc_catalog *catalog,
                                       sc_container *container)
{
    file_header header = {.attrs.offset = SC_FILE_HEADER_SIZE};
    SC_TRY(sc_salvage_attr_table(source, &header.attrs.offset, &header.attrs.size,
                                 &header.attr_entry_size));
    header.data.offset = header.attrs.offset + header.attrs.size;
    container->data_offset = header.data.offset;
    container->lost_features = true;
    container->fault = "the recorder was stopped before it finished the file";
    return read_attrs(source, catalog, &header);
}

static sc_error *read_file(sc_source *source, sc_catalog *catalog, const sc_log *log,
                           sc_container *container)
{
    SC_TRY(sc_source_spool(source));
    sc_span bytes;
    SC_TRY(sc_source_view(source, 0, SC_FILE_HEADER_SIZE, &bytes));
    if (bytes.size < SC_FILE_HEADER_SIZE)
        return sc_error_create(SC_ERROR_CORRUPT, "the file is cut short inside its header");
    if (!bytes.data[0])
        return read_unwritten_header(source, catalog, container);

    file_header header = decode_header(bytes);
    return read_finished_header(source, catalog, &header, log, container);
}

sc_error *sc_container_read(sc_source *source, sc_catalog *catalog, const sc_log *log,
                            sc_container *out)
{
    sc_container container = {.data_end = SC_UNTIL_THE_END};
    sc_span start;
    SC_TRY(sc_source_view(source, 0, SC_PIPE_HEADER_SIZE, &start));
    catalog->info.modified_s = source->modified_s;
    catalog->info.recorder = &sc_simpleperf; // Until something shows otherwise.
    if (start.size == SC_PIPE_HEADER_SIZE && sc_load_u64(start.data + 8) == SC_PIPE_HEADER_SIZE) {
        catalog->info.recorder = &sc_linux_perf;
        container.is_piped = true;
        container.data_offset = SC_PIPE_HEADER_SIZE;
    } else {
        SC_TRY(read_file(source, catalog, log, &container));
        SC_TRY(sc_attrs_check(catalog));
        if (container.lost_features)
            sc_salvage_facts(catalog);
    }
    *out = container;
    return NULL;
}

static sc_error *copy_between(sc_source *source, uint64_t start, uint64_t end, sc_writer *out)
{
    enum { PIECE_SIZE = 1 << 20 };
    for (; start < end; start += PIECE_SIZE) {
        sc_span piece;
        SC_TRY(sc_source_view(source, start, SC_MIN(end - start, PIECE_SIZE), &piece));
        sc_buffer_add(&out->buffer, piece);
        sc_writer_drain(out);
    }
    return NULL;
}

// Copies up to the 64-bit number at `offset`, and then that less `amount`. Moves `*at` past it.
static sc_error *copy_lowering(sc_source *source, uint64_t *at, uint64_t offset, uint64_t amount,
                               sc_writer *out)
{
    SC_TRY(copy_between(source, *at, offset, out));
    sc_span bytes;
    SC_TRY(sc_source_view(source, offset, sizeof amount, &bytes));
    sc_cursor cursor = sc_cursor_of(bytes);
    uint64_t lowered = sc_cursor_u64(&cursor) - amount;
    sc_buffer_add_bytes(&out->buffer, &lowered, sizeof lowered);
    *at = offset + sizeof lowered;
    return NULL;
}

sc_error *sc_container_copy_without(sc_source *source, const sc_extent_list *records,
                                    sc_writer *out)
{
    enum { DATA_SIZE_OFFSET = 48 };
    sc_span bytes;
    SC_TRY(sc_source_view(source, 0, SC_FILE_HEADER_SIZE, &bytes));
    file_header header = decode_header(bytes);
    if (header.attrs.offset > header.data.offset)
        return sc_error_create(SC_ERROR_UNSUPPORTED, "its events are listed after its records");
    uint64_t removed = 0;
    for (size_t i = 0; i < records->count; i++)
        removed += records->items[i].size;

    uint64_t at = 0;
    SC_TRY(copy_lowering(source, &at, DATA_SIZE_OFFSET, removed, out));
    for (size_t i = 0; i < records->count; i++) {
        SC_TRY(copy_between(source, at, records->items[i].offset, out));
        at = records->items[i].offset + records->items[i].size;
    }
    uint64_t table = header.data.offset + header.data.size;
    for (uint64_t i = 0; i < count_features(&header); i++)
        SC_TRY(copy_lowering(source, &at, table + i * EXTENT_SIZE, removed, out));
    return copy_between(source, at, source->size, out);
}
