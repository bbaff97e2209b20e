#include "collect/wanted.h"

#include "analysis/load.h"
#include "base/map.h"

bool sc_wanted_is_file(sc_span path)
{
    static const char *const not_files[] = {"//", "/dev/", "/proc/", "/sys/", "/memfd:"};
    for (size_t i = 0; i < SC_COUNT(not_files); i++)
        if (sc_span_starts_with(path, not_files[i]))
            return false;
    if (!sc_span_starts_with(path, "/") || sc_span_ends_with(path, "/") ||
        sc_span_starts_with(sc_span_base_name(path), "TemporaryFile"))
        return false;
    for (size_t start = 0, end = 0; end <= path.size; end++) {
        if (end < path.size && !strchr(SC_OS_SEPARATORS, path.data[end]))
            continue;
        sc_span part = {path.data + start, end - start};
        if (sc_span_is(part, "..") || sc_span_is(part, "."))
            return false;
        start = end + 1;
    }
    return true;
}

static void add(sc_wanted *wanted, const sc_binary *binary)
{
    sc_span path = sc_name_span(binary->path);
    if (binary->kind == SC_BINARY_KERNEL)
        path = sc_span_of("vmlinux");
    else if (binary->kind == SC_BINARY_JIT_CACHE || !sc_wanted_is_file(path))
        return;
    SC_PUSH(&wanted->list,
            (sc_wanted_file){sc_arena_copy_span(&wanted->arena, path).data, binary->build_id});
}

static int by_path(const void *left, const void *right)
{
    const sc_wanted_file *a = left;
    const sc_wanted_file *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : memcmp(&a->id, &b->id, sizeof a->id);
}

static void add_all(sc_wanted *wanted, const sc_profile *profile)
{
    sc_map seen = {0};
    for (size_t i = 0; i < profile->stacks.count; i++) {
        const sc_stack *stack = &profile->stacks.items[i];
        for (size_t level = 0; level < stack->depth; level++) {
            const sc_binary *binary = sc_stack_frame(profile, stack, level)->binary;
            size_t known = seen.count;
            if (sc_map_number(&seen, (uintptr_t)binary) == known)
                add(wanted, binary);
        }
    }
    sc_map_deinit(&seen);
    SC_SORT(&wanted->list, by_path);
    const char *package = sc_recording_meta(&profile->inputs.items[0].info, "app_package_name");
    if (package)
        wanted->package = sc_arena_copy_span(&wanted->arena, sc_span_of(package)).data;
}

// Warnings about unnamed frames would be about the very files that are to be fetched.
static void pass_on_damage(void *context, sc_log_level level, const char *text)
{
    if (level == SC_LOG_DAMAGE)
        sc_log_message(context, level, "%s", text);
}

sc_error *sc_wanted_read(sc_wanted *wanted, const char *recording, const sc_log *log)
{
    const sc_log quiet = {.message = pass_on_damage, .context = (void *)log};
    const sc_options options = {0};
    sc_session *session;
    SC_TRY(sc_session_create(&options, sc_rules_of_scripts(), &quiet, &session));
    sc_profile *profile;
    sc_error *error =
        sc_profile_load(session, &(sc_text_list){&recording, 1}, (sc_profile_request){0}, &profile);
    if (!error) {
        add_all(wanted, profile);
        sc_profile_destroy(profile);
    }
    sc_session_destroy(session);
    return error;
}

void sc_wanted_deinit(sc_wanted *wanted)
{
    SC_ARRAY_DEINIT(&wanted->list);
    sc_arena_deinit(&wanted->arena);
}
