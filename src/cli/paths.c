#include "cli/paths.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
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
    return is_named_like_recording(path) ? access(path, F_OK) == 0 : sc_input_is_recording(path);
}

bool sc_path_is_meant_as_input(const char *word)
{
    if (access(word, F_OK) == 0) {
        sc_buffer head = {0};
        sc_source_peek_file(word, strlen("\177ELF"), &head);
        bool is_program = sc_span_is(sc_buffer_span(&head), "\177ELF");
        sc_buffer_deinit(&head);
        return !is_program;
    }
    // Go's names have slashes too, as net/http.Get.
    sc_span folder;
    sc_span rest;
    char *first = sc_span_split(sc_span_of(word), "/", &folder, &rest)
                      ? sc_format("%.*s/", SC_SPAN_ARGS(folder))
                      : NULL;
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
    char *real_path = realpath(path, NULL);
    char *real_folder = realpath(folder, NULL);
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
    struct stat written;
    struct stat source;
    if (stat(output, &written) != 0 || !S_ISREG(written.st_mode))
        return false;
    if ((strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &source) : stat(input, &source)) != 0)
        return false;
    if (S_ISDIR(source.st_mode))
        return is_inside(output, input) && (sc_path_is_recording(output) || is_part(output));
    return written.st_dev == source.st_dev && written.st_ino == source.st_ino;
}
