#include "cli/paths.h"

#include "base/file.h"
#include "platform/files.h"
#include "platform/paths.h"
#include "recording/input_format.h"
#include "recording/input_list.h"

// The name serves for folded stacks and damaged recordings, which have no signature.
static bool is_named_like_recording(const char *path)
{
    return sc_input_format_of_name(path) != NULL;
}

bool sc_path_is_recording(const char *path)
{
    if (strcmp(path, "-") == 0)
        return true;
    return is_named_like_recording(path) ? sc_os_exists(path) : sc_input_is_recording(path);
}

bool sc_path_is_meant_as_input(const char *word)
{
    if (sc_os_exists(word)) {
        sc_buffer head = {0};
        sc_source_peek_file(word, strlen("\177ELF"), &head);
        bool is_program = sc_span_is(sc_buffer_span(&head), "\177ELF");
        sc_buffer_deinit(&head);
        return !is_program;
    }
    // Go's names have slashes too, as net/http.Get.
    const char *end = strpbrk(word, SC_OS_SEPARATORS);
    char *first = end ? sc_format("%.*s/", (int)(end - word), word) : NULL;
    bool is_path = first && sc_file_is_folder(first);
    free(first);
    return is_path || strcmp(word, "-") == 0 || is_named_like_recording(word) ||
           strstr(word, "perf.data");
}

bool sc_path_is_perf_data(const char *path)
{
    const sc_input_format *format = sc_input_format_of_signature(path);
    return format && !format->named_reader;
}

static bool is_inside(const char *path, const char *folder)
{
    char *real_path = sc_os_real_path(path);
    char *real_folder = sc_os_real_path(folder);
    bool inside = real_path && real_folder &&
                  sc_span_starts_with(sc_span_of(real_path), real_folder) &&
                  real_path[strlen(real_folder)] == '/';
    free(real_path);
    free(real_folder);
    return inside;
}

// `perf record --threads` writes data.0, data.1 and so on, without a signature.
static bool is_part(const char *path)
{
    sc_span name = sc_span_base_name(sc_span_of(path));
    uint64_t number;
    return sc_span_is(sc_span_next_field(&name, '.'), "data") && sc_span_parse_u64(name, &number);
}

bool sc_path_would_replace(const char *output, const char *input)
{
    sc_os_status written;
    sc_os_status source;
    if (!sc_os_status_of(output, &written) || written.kind != SC_OS_REGULAR)
        return false;
    if (strcmp(input, "-") == 0 ? !sc_os_status_of_open(SC_STANDARD_INPUT, &source)
                                : !sc_os_status_of(input, &source))
        return false;
    if (source.kind == SC_OS_FOLDER)
        return is_inside(output, input) && (sc_path_is_recording(output) || is_part(output));
    return written.device == source.device && written.inode == source.inode;
}
