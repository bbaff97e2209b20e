#include "api/simpleperf/handle.h"

#include <stdio.h>

#include "api/guard.h"
#include "base/utf8.h"

enum { VERBOSE, DEBUG, INFO, WARNING, ERROR, FATAL };
static const char *const severities[] = {"verbose", "debug", "info", "warning", "error", "fatal"};

typedef struct {
    sc_report_lib *lib;
    sc_report_lib_work *work;
    const void *argument;
} guarded_call;

void sc_report_lib_print(const char *label, const char *text)
{
    // It may hold names from the recording, and there may be no memory to spell them out in.
    char line[sizeof(scorch_error){0}.message];
    size_t size = 0;
    for (; text[size] && size + 1 < sizeof line; size++)
        line[size] = (char)((unsigned char)text[size] < ' ' ? '?' : text[size]);
    fprintf(stderr, "scorch: %s: %.*s\n", label, (int)size, line);
}

static void print_message(void *context, scorch_level level, const char *text)
{
    sc_report_lib *lib = context;
    unsigned severity = level == SCORCH_NOTE ? INFO : WARNING;
    size_t printed = lib->printed.list.count;
    if (severity >= lib->quietest_severity &&
        sc_keys_number(&lib->printed, text, strlen(text)) == printed)
        sc_report_lib_print(severities[severity], text);
}

sc_report_lib *CreateReportLib(void)
{
    sc_report_lib *lib = calloc(1, sizeof *lib);
    if (lib) {
        lib->options = (scorch_options){
            .size = sizeof lib->options, .on_message = print_message, .context = lib};
        lib->quietest_severity = INFO;
    }
    return lib;
}

void DestroyReportLib(sc_report_lib *lib)
{
    if (!lib)
        return;
    scorch_reader_close(lib->reader);
    sc_keys_deinit(&lib->printed);
    sc_keys_deinit(&lib->repaired_texts);
    sc_arena_deinit(&lib->arena);
    sc_map_deinit(&lib->known_frame_numbers);
    SC_ARRAY_DEINIT(&lib->events);
    SC_ARRAY_DEINIT(&lib->known_frames);
    SC_ARRAY_DEINIT(&lib->callers);
    SC_ARRAY_DEINIT(&lib->counters);
    SC_ARRAY_DEINIT(&lib->build_ids);
    SC_ARRAY_DEINIT(&lib->symbols);
    sc_buffer_deinit(&lib->raw);
    sc_buffer_deinit(&lib->feature_bytes);
    free(lib);
}

static sc_error *do_work(void *context)
{
    const guarded_call *call = context;
    return call->work(call->lib, call->argument);
}

bool sc_report_lib_run(sc_report_lib *lib, sc_report_lib_work *work, const void *argument)
{
    if (lib->is_abandoned)
        return false;
    scorch_error error;
    scorch_status status = sc_api_guard(do_work, &(guarded_call){lib, work, argument}, &error);
    lib->is_abandoned = status == SCORCH_NO_MEMORY;
    if (status != SCORCH_OK && lib->quietest_severity <= ERROR)
        sc_report_lib_print(severities[ERROR], error.message);
    return status == SCORCH_OK;
}

sc_error *sc_report_lib_error(const scorch_error *outcome)
{
    scorch_status status = outcome->status;
    if (status == SCORCH_OK || status == SCORCH_END || status == SCORCH_NOT_FOUND)
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM, "%s", outcome->message);
}

static sc_error *set_severity(sc_report_lib *lib, const void *word)
{
    for (unsigned i = 0; i < SC_COUNT(severities); i++) {
        if (!strcmp(word, severities[i])) {
            lib->quietest_severity = i;
            return NULL;
        }
    }
    return sc_error_create(SC_ERROR_USAGE,
                           "'%s' is no log severity; use verbose, debug, info, warning, error or "
                           "fatal",
                           (const char *)word);
}

int SetLogSeverity(sc_report_lib *lib, const char *word)
{
    return sc_report_lib_run(lib, set_severity, word);
}

static sc_error *open_recording(sc_report_lib *lib, const char *path)
{
    scorch_reader *reader;
    scorch_error outcome;
    scorch_reader_open(path, &lib->options, &reader, &outcome);
    SC_TRY(sc_report_lib_error(&outcome));
    scorch_reader_close(lib->reader);
    lib->reader = reader;
    lib->options_changed = false;
    lib->path = sc_arena_copy_span(&lib->arena, sc_span_of(path)).data;
    return NULL;
}

sc_error *sc_report_lib_open(sc_report_lib *lib)
{
    if (lib->reader && !lib->options_changed)
        return NULL;
    return open_recording(lib, lib->path ? lib->path : "perf.data");
}

static sc_error *open_once(sc_report_lib *lib, const void *argument SC_UNUSED)
{
    return lib->reader ? NULL : sc_report_lib_open(lib);
}

bool sc_report_lib_try_open(sc_report_lib *lib)
{
    return sc_report_lib_run(lib, open_once, NULL);
}

static sc_error *set_recording(sc_report_lib *lib, const void *path)
{
    if (lib->path)
        return sc_error_create(SC_ERROR_USAGE, "%s is already open; make another ReportLib for %s",
                               lib->path, (const char *)path);
    return open_recording(lib, path);
}

int SetRecordFile(sc_report_lib *lib, const char *path)
{
    return sc_report_lib_run(lib, set_recording, path);
}

const char *sc_report_lib_text(sc_report_lib *lib, const char *text)
{
    sc_span rest = sc_span_of(text);
    for (size_t size; rest.size && (size = sc_utf8_character_size(rest));)
        rest = sc_span_skip(rest, size);
    if (!rest.size)
        return text;
    sc_buffer valid = {0};
    sc_utf8_add(&valid, sc_span_of(text));
    uint32_t number = sc_keys_number(&lib->repaired_texts, valid.items, valid.count);
    sc_buffer_deinit(&valid);
    return lib->repaired_texts.list.items[number].data;
}
