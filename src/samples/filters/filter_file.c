#include "samples/filters/filter_file.h"

#include "base/lines.h"

static const char *const scope_words[SC_SCOPE_COUNT] = {"GLOBAL", "PROCESS", "THREAD"};

static sc_error *misread(const char *advice)
{
    return sc_error_create(SC_ERROR_CORRUPT, "%s", advice);
}

static sc_error *add_edge(sc_time_ranges *subject, bool begins, uint64_t time_ns)
{
    if (begins == subject->is_open)
        return NULL;
    subject->is_open = begins;
    if (begins) {
        SC_PUSH(&subject->ranges, (sc_range){time_ns, UINT64_MAX});
        return NULL;
    }
    sc_range *range = &subject->ranges.items[subject->ranges.count - 1];
    if (time_ns <= range->first)
        return misread("the range ends before it begins; give a later end");
    range->last = time_ns - 1;
    return NULL;
}

static sc_error *parse_edge(sc_filter_file *file, sc_scope scope, bool begins, sc_span arguments)
{
    uint64_t id = 0;
    uint64_t time_ns = 0;
    if ((scope != SC_SCOPE_GLOBAL && !sc_span_parse_u64(sc_span_next_word(&arguments), &id)) ||
        id > UINT32_MAX || !sc_span_parse_u64(sc_span_trim(arguments), &time_ns))
        return misread(scope == SC_SCOPE_GLOBAL
                           ? "a time in whole nanoseconds should follow the command"
                           : "an id and a time in whole nanoseconds should follow the command");
    file->uses_scope[scope] = true;
    uint32_t number = sc_map_number(&file->number_of_subject, sc_map_key(scope, (uint32_t)id));
    SC_EXTEND(&file->subjects, number + 1);
    return add_edge(&file->subjects.items[number], begins, time_ns);
}

static sc_error *parse_line(sc_filter_file *file, sc_span line)
{
    line = sc_span_next_field(&line, '#');
    sc_span command = sc_span_next_word(&line);
    if (!command.size || sc_span_starts_with(command, "//"))
        return NULL;
    if (sc_span_is(command, "CLOCK")) {
        sc_span clock = sc_span_next_word(&line);
        if (!clock.size || sc_span_trim(line).size)
            return misread("one name, such as monotonic, should follow CLOCK");
        free(file->clock);
        file->clock = sc_span_copy(clock);
        return NULL;
    }
    sc_span scope_word = sc_span_next_field(&command, '_');
    bool begins = sc_span_is(command, "BEGIN");
    for (size_t scope = 0; scope < SC_SCOPE_COUNT; scope++)
        if (sc_span_is(scope_word, scope_words[scope]) && (begins || sc_span_is(command, "END")))
            return parse_edge(file, (sc_scope)scope, begins, line);
    return misread("not a command; use CLOCK, GLOBAL_BEGIN, GLOBAL_END, PROCESS_BEGIN, "
                   "PROCESS_END, THREAD_BEGIN or THREAD_END, or start a comment with #");
}

sc_error *sc_filter_file_parse(sc_filter_file *file, sc_span text)
{
    sc_span line;
    for (sc_lines lines = sc_lines_of(text); sc_lines_next(&lines, &line);)
        SC_TRY(sc_error_wrap(parse_line(file, line), "line %zu", lines.number));
    for (size_t i = 0; i < file->subjects.count; i++)
        sc_ranges_settle(&file->subjects.items[i].ranges);
    return NULL;
}

void sc_filter_file_deinit(sc_filter_file *file)
{
    for (size_t i = 0; i < file->subjects.count; i++)
        SC_ARRAY_DEINIT(&file->subjects.items[i].ranges);
    SC_ARRAY_DEINIT(&file->subjects);
    sc_map_deinit(&file->number_of_subject);
    free(file->clock);
    file->clock = NULL;
}

bool sc_filter_file_passes(const sc_filter_file *file, uint32_t pid, uint32_t tid, uint64_t time_ns)
{
    const uint32_t ids[SC_SCOPE_COUNT] = {0, pid, tid};
    for (uint32_t scope = 0; scope < SC_SCOPE_COUNT; scope++) {
        if (!file->uses_scope[scope])
            continue;
        const uint32_t *number =
            sc_map_find(&file->number_of_subject, sc_map_key(scope, ids[scope]));
        if (!number || !sc_ranges_contain(&file->subjects.items[*number].ranges, time_ns))
            return false;
    }
    return true;
}
