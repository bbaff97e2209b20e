#include "analysis/source/warnings.h"

#include "base/buffer.h"
#include "base/map.h"
#include "binary/elf/elf.h"
#include "platform/paths.h"
#include "symbols/binary.h"

enum { MOST_NAMED = 8 };

// One message for many files, which are offered with the costliest first.
typedef struct {
    sc_buffer names;
    size_t count;
} roll;

static void enrol(roll *files, const char *name)
{
    if (++files->count <= MOST_NAMED)
        sc_buffer_printf(&files->names, "%s%s", files->count > 1 ? ", " : "", name);
}

static void warn_of_roll(roll *files, const sc_log *log, const char *trouble)
{
    if (files->count > MOST_NAMED)
        sc_buffer_printf(&files->names, " and %zu more", files->count - MOST_NAMED);
    if (files->count)
        sc_log_message(log, SC_LOG_WARNING, "%s: %s", sc_buffer_text(&files->names), trouble);
    sc_buffer_deinit(&files->names);
}

static bool is_newer_than_binary(const sc_source_file *source, const sc_binary *binary)
{
    sc_os_status built;
    const sc_elf *file = source->is_readable ? sc_binary_debug_file(binary) : NULL;
    return file && sc_os_status_of(sc_binary_debug_path(binary), &built) &&
           source->modified_s > built.modified_s;
}

static void warn_of_newer(roll *sources, const sc_log *log)
{
    warn_of_roll(sources, log,
                 "newer than the binary, so costs may be beside the wrong lines; use the source "
                 "that it was built from");
}

static bool is_unreadable(const sc_binary *binary)
{
    size_t count;
    const sc_attempt *attempts = sc_binary_attempts(binary, &count);
    for (size_t i = 0; i < count; i++)
        if (attempts[i].outcome == SC_TRIED_UNREADABLE)
            return true;
    const sc_elf *file = sc_binary_debug_file(binary);
    return file && sc_elf_holds(file, ".debug_line");
}

static void warn_of_binaries(const sc_cost_rows *binaries, const sc_log *log)
{
    roll unreadable = {0};
    roll bare = {0};
    for (size_t i = 0; i < binaries->count; i++) {
        const sc_frame *frame = binaries->items[i].frame;
        const sc_binary *binary = frame->binary;
        if (binary->kind == SC_BINARY_ELF && !sc_frame_has_line_table(frame))
            enrol(is_unreadable(binary) ? &unreadable : &bare, binary->shown->text);
    }
    warn_of_roll(&unreadable, log,
                 "skipped, for the file or its debug information cannot be read; give a sound copy "
                 "with --symdir");
    warn_of_roll(&bare, log,
                 "no line tables were found; build with -g, and give the unstripped files with "
                 "--symdir or in binary_cache");
}

void sc_source_costs_warn(const sc_source_costs *costs, const sc_log *log)
{
    warn_of_binaries(&costs->binaries, log);
    roll missing = {0};
    roll newer = {0};
    for (size_t i = 0; i < costs->files.count; i++) {
        const sc_file_costs *file = &costs->files.items[i];
        if (!file->source->is_readable)
            enrol(&missing, file->source->path);
        if (is_newer_than_binary(file->source, file->binary))
            enrol(&newer, file->source->path);
    }
    warn_of_roll(&missing, log, "source not found; give its folder with -s or --source-map");
    warn_of_newer(&newer, log);
}

void sc_listings_warn(const sc_listings *listings, const sc_log *log)
{
    roll newer = {0};
    sc_map seen = {0};
    for (size_t i = 0; i < listings->list.count; i++) {
        const sc_listing *listing = &listings->list.items[i];
        for (size_t j = 0; j < listing->passages.count; j++) {
            const sc_source_file *file = listing->passages.items[j].file;
            if (is_newer_than_binary(file, listing->binary) &&
                sc_map_number(&seen, (uintptr_t)file) == newer.count)
                enrol(&newer, file->path);
        }
    }
    sc_map_deinit(&seen);
    warn_of_newer(&newer, log);
}
