#include "symbols/finder.h"

#include "base/file.h"
#include "base/text_file.h"
#include "symbols/finder_state.h"
#include "symbols/paths.h"

static sc_error *check_folder(const char *option, const char *path)
{
    if (sc_file_is_folder(path))
        return NULL;
    return sc_error_create(SC_ERROR_SYSTEM, "%s: not a folder; give %s a folder of binaries", path,
                           option);
}

static sc_error *check_paths(const sc_symbol_options *options)
{
    if (options->symfs)
        SC_TRY(check_folder("--symfs", options->symfs));
    for (size_t i = 0; i < options->symdirs.count; i++)
        SC_TRY(check_folder("--symdir", options->symdirs.items[i]));
    sc_elf *vmlinux = NULL;
    sc_error *error = options->vmlinux ? sc_elf_open(options->vmlinux, &vmlinux) : NULL;
    sc_elf_close(vmlinux);
    return sc_error_wrap(error, "--vmlinux");
}

static sc_error *read_given_kallsyms(sc_finder *finder, const char *path)
{
    sc_buffer text = {0};
    sc_error *error = sc_text_file_read(path, &text);
    sc_kallsyms kallsyms = sc_kallsyms_parse(sc_buffer_span(&text));
    finder->given_kallsyms = kallsyms;
    sc_buffer_deinit(&text);
    if (!error && kallsyms.first_bad_line)
        sc_log_message(finder->log, SC_LOG_WARNING,
                       "%s: line %zu: skipped; write it as /proc/kallsyms does: ADDRESS TYPE NAME",
                       path, kallsyms.first_bad_line);
    if (!error && !kallsyms.table)
        sc_log_message(finder->log, SC_LOG_WARNING,
                       "%s: gives the address of no function; copy /proc/kallsyms as root", path);
    return sc_error_wrap(error, "--kallsyms");
}

sc_error *sc_finder_create(const sc_symbol_options *options, sc_names *names, const sc_log *log,
                           sc_finder **out)
{
    SC_TRY(check_paths(options));
    sc_finder *finder = SC_NEW(sc_finder);
    sc_lock_init(&finder->lock);
    sc_host_files_init(&finder->files);
    sc_shelf_init(&finder->shelf);
    finder->options = options;
    finder->names = names;
    finder->log = log;
    finder->unknown = sc_finder_named_binary(finder, sc_span_of("unknown"), SC_BINARY_UNKNOWN);
    sc_error *error = options->kallsyms ? read_given_kallsyms(finder, options->kallsyms) : NULL;
    if (error)
        sc_finder_destroy(finder);
    else
        *out = finder;
    return error;
}

void sc_finder_destroy(sc_finder *finder)
{
    if (!finder)
        return;
    for (size_t i = 0; i < finder->binaries.count; i++) {
        SC_ARRAY_DEINIT(&finder->binaries.items[i]->attempts);
        free(finder->binaries.items[i]->files);
    }
    for (size_t i = 0; i < finder->roots.count; i++)
        sc_build_index_deinit(&finder->roots.items[i]->listed);
    SC_ARRAY_DEINIT(&finder->binaries);
    SC_ARRAY_DEINIT(&finder->roots);
    sc_keys_deinit(&finder->identities);
    sc_keys_deinit(&finder->root_paths);
    sc_arena_deinit(&finder->arena);
    sc_lock_deinit(&finder->lock);
    sc_shelf_deinit(&finder->shelf);
    sc_host_files_deinit(&finder->files);
    sc_build_index_deinit(&finder->symdirs);
    sc_symbol_table_destroy(finder->given_kallsyms.table);
    free(finder);
}

// "[snd_hda]" for "/lib/modules/6.1/snd-hda.ko.xz".
static const sc_name *kernel_module_name(sc_names *names, sc_span path)
{
    sc_span file_name = sc_span_base_name(path);
    sc_span stem = sc_span_next_field(&file_name, '.');
    char *text = sc_format("[%.*s]", SC_SPAN_ARGS(stem));
    for (char *dash = text; (dash = strchr(dash, '-'));)
        *dash = '_';
    const sc_name *name = sc_name_of_text(names, text);
    free(text);
    return name;
}

static const sc_name *shown_name(sc_names *names, const sc_binary_identity *identity)
{
    sc_span path = sc_name_span(identity->path);
    if (sc_path_is_jit_range(path))
        return sc_name_of_text(names, sc_span_contains(path, "jit_app_cache")
                                          ? "[JIT app cache]"
                                          : "[JIT zygote cache]");
    // Linux perf prints a module's path only if it recorded a build id for it.
    if (identity->os_release && sc_span_contains(path, ".ko") &&
        !sc_build_id_is_set(&identity->build_id))
        return kernel_module_name(names, path);
    return identity->path;
}

static const sc_name *printable(const sc_finder *finder, const sc_name *name)
{
    return finder->options->printable_names ? sc_name_printable(finder->names, name) : name;
}

const sc_binary *sc_finder_binary(sc_finder *finder, const sc_binary_identity *identity)
{
    sc_lock_acquire(&finder->lock);
    uint32_t number = sc_keys_number(&finder->identities, identity, sizeof *identity);
    if (number == finder->binaries.count) {
        sc_binary_search *added = SC_ARENA_NEW(&finder->arena, sc_binary_search);
        added->binary =
            (sc_binary){identity->path, printable(finder, shown_name(finder->names, identity)),
                        identity->build_id, (sc_binary_kind)identity->kind, added};
        added->finder = finder;
        added->identity = (const void *)finder->identities.list.items[number].data;
        SC_PUSH(&finder->binaries, added);
    }
    const sc_binary *binary = &finder->binaries.items[number]->binary;
    sc_lock_release(&finder->lock);
    return binary;
}

const sc_binary *sc_finder_named_binary(sc_finder *finder, sc_span path, sc_binary_kind kind)
{
    sc_binary_identity identity = {.path = sc_name_of(finder->names, path), .kind = kind};
    return sc_finder_binary(finder, &identity);
}

sc_binary_list sc_finder_list_binaries(const sc_finder *finder)
{
    sc_binary_list binaries = {0};
    for (size_t i = 0; i < finder->binaries.count; i++)
        SC_PUSH(&binaries, &finder->binaries.items[i]->binary);
    return binaries;
}

static const sc_root *root_at(sc_finder *finder, sc_span path)
{
    while (path.size > 1 && sc_span_ends_with(path, "/"))
        path.size--;
    sc_lock_acquire(&finder->lock);
    uint32_t number = sc_keys_number(&finder->root_paths, path.data, path.size);
    if (number == finder->roots.count) {
        sc_root *added = SC_ARENA_NEW(&finder->arena, sc_root);
        added->path = finder->root_paths.list.items[number].data;
        SC_PUSH(&finder->roots, added);
        sc_build_index_add_list(&added->listed, added->path, finder->log);
    }
    const sc_root *root = finder->roots.items[number];
    sc_lock_release(&finder->lock);
    return root;
}

const sc_root *sc_finder_root_for(sc_finder *finder, const char *recording_path)
{
    if (finder->options->symfs)
        return root_at(finder, sc_span_of(finder->options->symfs));
    char *cache = sc_path_beside(recording_path, "binary_cache");
    const sc_root *root = sc_file_is_folder(cache) ? root_at(finder, sc_span_of(cache)) : NULL;
    free(cache);
    return root;
}

const sc_build_index *sc_finder_symdirs(sc_finder *finder)
{
    if (sc_once_begin(&finder->symdirs_once)) {
        for (size_t i = 0; i < finder->options->symdirs.count; i++)
            sc_build_index_add_tree(&finder->symdirs, finder->options->symdirs.items[i]);
        sc_once_end(&finder->symdirs_once);
    }
    return &finder->symdirs;
}

const sc_text_list *sc_finder_mappings(sc_finder *finder)
{
    return &sc_finder_symdirs(finder)->mappings;
}

void sc_binary_note(const sc_binary *binary, const char *path, sc_outcome outcome,
                    const sc_build_id *build_id)
{
    sc_binary_search *search = binary->search;
    sc_attempt attempt = {sc_name_of_text(search->finder->names, path), outcome};
    if (build_id)
        attempt.build_id = *build_id;
    sc_lock_acquire(&search->finder->lock);
    size_t at = 0;
    while (at < search->attempts.count && search->attempts.items[at].path != attempt.path)
        at++;
    if (at == search->attempts.count)
        SC_PUSH(&search->attempts, attempt);
    else if (outcome > search->attempts.items[at].outcome)
        search->attempts.items[at] = attempt;
    sc_lock_release(&search->finder->lock);
}

void sc_binary_note_recording(const sc_binary *binary)
{
    if (!binary->search->named_by_recording) // Threads share the line only while it is not written.
        binary->search->named_by_recording = true;
}

const sc_attempt *sc_binary_attempts(const sc_binary *binary, size_t *out_count)
{
    *out_count = binary->search->attempts.count;
    return binary->search->attempts.items;
}

bool sc_binary_named_by_recording(const sc_binary *binary)
{
    return binary->search->named_by_recording;
}
