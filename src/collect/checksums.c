#include "collect/checksums.h"

#include "base/file.h"
#include "base/lines.h"
#include "collect/cache_folder.h"

#define LIST_PATH "%spulled.md5"

void sc_checksums_read(const char *folder, sc_buffer *out)
{
    char *path = sc_format(LIST_PATH, folder);
    sc_error_destroy(sc_file_read_regular(path, out));
    free(path);
}

sc_error *sc_checksums_write(const char *folder, const sc_buffer *list)
{
    char *path = sc_format(LIST_PATH, folder);
    sc_error *error = list->count ? sc_cache_write(path, sc_buffer_span(list)) : NULL;
    free(path);
    return error;
}

static sc_span sum_for(sc_span line, const char *path)
{
    sc_span sum = sc_span_next_word(&line);
    return sc_span_is(sc_span_trim(line), path) ? sum : (sc_span){0};
}

sc_span sc_checksums_find(const sc_buffer *list, const char *path)
{
    sc_span sum = {0};
    sc_lines lines = sc_lines_of(sc_buffer_span(list));
    for (sc_span line; !sum.size && sc_lines_next(&lines, &line);)
        sum = sum_for(line, path);
    return sum;
}

void sc_checksums_set(sc_buffer *list, const char *path, const char *sum)
{
    sc_buffer updated = {0};
    sc_lines lines = sc_lines_of(sc_buffer_span(list));
    for (sc_span line; sc_lines_next(&lines, &line);)
        if (!sum_for(line, path).size)
            sc_buffer_printf(&updated, "%.*s\n", SC_SPAN_ARGS(line));
    if (*sum && !strchr(path, '\n'))
        sc_buffer_printf(&updated, "%s  %s\n", sum, path);
    sc_buffer_deinit(list);
    *list = updated;
}
