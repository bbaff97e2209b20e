#include "symbols/paths.h"

#include "base/memory.h"

bool sc_path_is_anonymous(sc_span path)
{
    static const char *const prefixes[] = {"//anon",    "[anon",   "[heap]",
                                           "[stack",    "/memfd:", "/dev/ashmem",
                                           "/dev/zero", "/SYSV",   "/anon_hugepage"};
    for (size_t i = 0; i < SC_COUNT(prefixes); i++) {
        // Nearly all paths start with a slash, so the second character tells.
        if (path.size > 1 && path.data[1] == prefixes[i][1] &&
            sc_span_starts_with(path, prefixes[i]))
            return true;
    }
    return !path.size;
}

bool sc_path_is_jit_range(sc_span path)
{
    sc_span cache = sc_path_of_jit_cache(path);
    return sc_span_ends_with(cache, "_jit_app_cache:") ||
           sc_span_ends_with(cache, "_jit_zygote_cache:");
}

sc_span sc_path_of_jit_cache(sc_span range)
{
    sc_span cache;
    sc_span offsets;
    return sc_span_head(range,
                        sc_span_split_last(range, ':', &cache, &offsets) ? cache.size + 1 : 0);
}

bool sc_path_has_base_name(sc_span path, const char *prefix, const char *suffix)
{
    return sc_span_ends_with(path, suffix) && sc_span_starts_with(sc_span_base_name(path), prefix);
}

char *sc_path_beside(const char *path, const char *name)
{
    size_t size = strlen(path);
    while (size && !strchr(SC_OS_SEPARATORS, path[size - 1]))
        size--;
    return sc_format("%.*s%s", (int)size, path, name);
}

char *sc_path_below(const char *root, const char *path)
{
    return sc_format("%s%s%s", root, *root && *path != '/' ? "/" : "", path);
}

char *sc_path_apk_of_vdex(sc_span path)
{
    sc_span folder;
    sc_span rest;
    if (!sc_span_ends_with(path, ".vdex") || !sc_span_split(path, "/oat/", &folder, &rest))
        return NULL;
    sc_span name = sc_span_base_name(rest);
    name.size -= strlen(".vdex");
    return sc_format("%.*s/%.*s.apk", SC_SPAN_ARGS(folder), SC_SPAN_ARGS(name));
}
