#include "symbols/companions.h"

#include "platform/paths.h"
#include "symbols/paths.h"
#include "symbols/search.h"

typedef struct {
    const sc_companion_owner *owner;
    sc_finder *finder;
    const sc_root *root; // May be NULL.
    sc_companion_taker taker;
    bool is_done;
} search;

SC_PRINTF(2, 3) static void offer(search *state, const char *format, ...)
{
    if (state->is_done)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *path = sc_vformat(format, arguments);
    va_end(arguments);
    const sc_elf *elf = sc_host_file_elf(sc_host_files_find(&state->finder->files, path));
    state->is_done = elf && state->taker.take(state->taker.context, elf);
    if (state->is_done)
        sc_binary_note(&state->owner->binary->binary, path, SC_TRIED_MATCHES, sc_elf_build_id(elf));
    free(path);
}

// A path of the machine that was recorded, or that built the program.
static void offer_in_systems(search *state, const char *path)
{
    if (state->root)
        offer(state, "%s%s%s", state->root->path, *path == '/' ? "" : "/", path);
    if (!sc_os_is_remote(path))
        offer(state, "%s", path);
}

static void offer_beside(search *state, const char *neighbour, const char *path)
{
    char *joined = sc_path_beside(neighbour, path);
    offer(state, "%s", joined);
    free(joined);
}

static void offer_near_owner(search *state, const char *path)
{
    const char *name = sc_span_base_name(sc_span_of(path)).data;
    sc_host_file *files[] = {state->owner->debug, state->owner->code};
    for (size_t i = 0; i < SC_COUNT(files) && files[i]; i++) {
        if (!sc_os_root_size(path))
            offer_beside(state, sc_host_file_path(files[i]), path);
        offer_beside(state, sc_host_file_path(files[i]), name);
    }
    const sc_text_list *symdirs = &state->finder->options->symdirs;
    for (size_t i = 0; i < symdirs->count; i++)
        offer(state, "%s/%s", symdirs->items[i], name);
}

static void offer_indexed(search *state, const sc_build_index *index, const sc_build_id *id,
                          const char *suffix)
{
    for (const sc_indexed_path *entry = sc_build_index_find(index, id); entry; entry = entry->next)
        offer(state, "%s%s", entry->path, suffix);
}

static void offer_by_build_id(search *state, const sc_build_id *id)
{
    sc_build_id_text text = sc_build_id_format_unpadded(id);
    char *link = sc_format(SC_DEBUG_FOLDER "/.build-id/%.2s/%s.debug", text.hex, text.hex + 2);
    offer_in_systems(state, link);
    free(link);
    if (state->root)
        offer_indexed(state, &state->root->listed, id, "");
    offer_indexed(state, sc_finder_symdirs(state->finder), id, "");
    if (state->is_done || !sc_debuginfod_urls())
        return;
    char *fetched = sc_debuginfod_fetch(&state->finder->debuginfod, SC_FETCH_DEBUG_FILE, text.hex,
                                        state->finder->log);
    if (fetched)
        offer(state, "%s", fetched);
    free(fetched);
}

// A relative link counts from where the debug file really is, and .build-id holds links to those.
static void offer_beside_target(search *state, const char *path)
{
    char *target = sc_os_real_path(sc_host_file_path(state->owner->debug));
    if (target)
        offer_beside(state, target, path);
    free(target);
}

static void search_shared(search *state, const sc_companion *wanted)
{
    if (sc_os_root_size(wanted->path))
        offer_in_systems(state, wanted->path);
    else
        offer_beside_target(state, wanted->path);
    offer_near_owner(state, wanted->path);
    if (!state->is_done && sc_build_id_is_set(&wanted->build_id))
        offer_by_build_id(state, &wanted->build_id);
}

static void search_package(search *state)
{
    offer(state, "%s.dwp", sc_host_file_path(state->owner->debug));
    if (state->owner->code)
        offer(state, "%s.dwp", sc_host_file_path(state->owner->code));
    const char *recorded = state->owner->binary->binary.path->text;
    char *path = sc_format("%s.dwp", recorded);
    char *installed = sc_format(SC_DEBUG_FOLDER "/%s.dwp", recorded + (*recorded == '/'));
    offer_near_owner(state, path);
    offer_in_systems(state, path);
    offer_in_systems(state, installed);
    offer_indexed(state, sc_finder_symdirs(state->finder),
                  sc_elf_build_id(sc_host_file_elf(state->owner->debug)), ".dwp");
    free(path);
    free(installed);
}

static void search_split(search *state, const sc_companion *wanted)
{
    char *path = sc_companion_path(wanted);
    offer_in_systems(state, path);
    free(path);
    offer_near_owner(state, wanted->path);
}

static void search_for(const void *context, const sc_companion *wanted, sc_companion_taker taker)
{
    const sc_companion_owner *owner = context;
    search state = {owner, owner->binary->finder, owner->binary->identity->root, taker};
    if (wanted->kind == SC_COMPANION_SHARED)
        search_shared(&state, wanted);
    else if (wanted->kind == SC_COMPANION_PACKAGE)
        search_package(&state);
    else
        search_split(&state, wanted);
}

sc_companion_finder sc_companions_of(const sc_companion_owner *owner)
{
    return (sc_companion_finder){search_for, owner};
}
