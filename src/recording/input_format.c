#include "recording/input_format.h"

#include "base/text_file.h"
#include "base/unpack.h"
#include "recording/file_kind.h"
#include "recording/folded_input.h"
#include "recording/format.h"
#include "recording/script_input.h"
#include "recording/trace_input.h"

// The first that recognizes an input reads it.
static const sc_input_format formats[] = {
    {"perf.data files", ".data", SC_FILE_HEADER_SIZE, sc_file_is_recording, true},
    {"Android Studio traces", ".trace", SC_FILE_HEADER_SIZE, sc_trace_recognize, true,
     &sc_android_studio, &sc_trace_reader},
    {"texts of perf script", ".perf", SC_INPUT_HEAD_SIZE, sc_script_recognize, false,
     &sc_script_printer, &sc_script_reader},
    {"folded stacks", ".folded", SC_INPUT_HEAD_SIZE, sc_folded_recognize, false, &sc_stack_folder,
     &sc_folded_reader},
};

const sc_input_format *sc_input_format_of_head(sc_span head)
{
    for (size_t i = 0; i < SC_COUNT(formats); i++)
        if (formats[i].recognize(head))
            return &formats[i];
    return NULL;
}

const sc_input_format *sc_input_format_of_name(const char *path)
{
    for (size_t i = 0; i < SC_COUNT(formats); i++)
        if (sc_span_ends_with(sc_unpacked_name(sc_span_of(path)), formats[i].extension))
            return &formats[i];
    return NULL;
}

const sc_input_format *sc_input_format_of_signature(const char *path)
{
    sc_buffer head = {0};
    sc_source_peek_file(path, SC_FILE_HEADER_SIZE, &head);
    const sc_input_format *format = sc_input_format_of_head(sc_buffer_span(&head));
    bool is_signed = format && format->has_signature && head.items[0];
    sc_buffer_deinit(&head);
    return is_signed ? format : NULL;
}

static sc_error *recognize(sc_source *source, const sc_input_format **out)
{
    sc_span head = {0};
    for (size_t i = 0; i < SC_COUNT(formats); i++) {
        SC_TRY(sc_source_view(source, 0, formats[i].head_size, &head));
        if (formats[i].recognize(head)) {
            *out = &formats[i];
            return NULL;
        }
    }
    return sc_file_kind_error(head);
}

sc_error *sc_input_format_of_source(sc_source *source, const sc_input_format **out)
{
    sc_span head;
    SC_TRY(sc_source_view(source, 0, SC_FILE_HEADER_SIZE, &head));
    if (sc_is_packed(head)) {
        SC_TRY(sc_source_unpack(source));
        SC_TRY(sc_source_view(source, 0, SC_FILE_HEADER_SIZE, &head));
    }
    if (!sc_is_utf16(head))
        return recognize(source, out);
    SC_TRY(sc_source_decode_utf16(source));
    SC_TRY(recognize(source, out));
    if (!(*out)->has_signature)
        return NULL;
    return sc_error_create(SC_ERROR_CORRUPT,
                           "this was spoilt by being saved as text, as PowerShell's > does; write "
                           "it with -o, or copy it with `adb pull`");
}
