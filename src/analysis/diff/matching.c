#include "analysis/diff/matching.h"

#include "binary/stable_name.h"

// The stable forms of some names. A zeroed one is empty.
typedef struct {
    sc_map stable_of_name; // Both hold the indexes of names.
    sc_map shown_for_stable;
} spellings;

typedef struct {
    sc_names *names;
    spellings functions;
    spellings libraries;
} matching;

static void note(spellings *known, const sc_name *name, const sc_name *stable)
{
    sc_map_insert(&known->stable_of_name, name->index, stable->index);
    uint32_t *shown = sc_map_get(&known->shown_for_stable, stable->index, name->index);
    *shown = *shown == name->index ? *shown : stable->index;
}

static void note_all(matching *found, const sc_functions *plain)
{
    sc_unstable_parts parts = sc_unstable_parts_compile();
    sc_buffer text = {0};
    for (size_t i = 0; i < plain->list.count; i++) {
        const sc_function *function = &plain->list.items[i];
        if (!sc_map_find(&found->functions.stable_of_name, function->name->index)) {
            text.count = 0;
            sc_stable_function_name(&parts, sc_name_span(function->name), &text);
            note(&found->functions, function->name,
                 sc_name_of(found->names, sc_buffer_span(&text)));
        }
        if (!sc_map_find(&found->libraries.stable_of_name, function->library->index)) {
            text.count = 0;
            sc_stable_library_name(&parts, sc_name_span(function->library), &text);
            note(&found->libraries, function->library,
                 sc_name_of(found->names, sc_buffer_span(&text)));
        }
    }
    sc_buffer_deinit(&text);
    sc_unstable_parts_deinit(&parts);
}

static const sc_name *shown_for(const matching *found, spellings *known, const sc_name *name)
{
    uint32_t stable = *sc_map_get(&known->stable_of_name, name->index, name->index);
    return sc_interner_at(found->names, *sc_map_get(&known->shown_for_stable, stable, stable));
}

static void rename_function(void *context, const sc_frame *frame SC_UNUSED, sc_function *function)
{
    matching *found = context;
    function->name = shown_for(found, &found->functions, function->name);
    // Whether a method is interpreted or compiled, and so which file holds it, changes between
    // runs.
    function->library = sc_code_is_android_java(function->kind)
                            ? sc_name_of_text(found->names, SC_JAVA_LIBRARY)
                            : shown_for(found, &found->libraries, function->library);
}

static void spellings_deinit(spellings *known)
{
    sc_map_deinit(&known->stable_of_name);
    sc_map_deinit(&known->shown_for_stable);
}

void sc_functions_init_across_builds(sc_functions *functions, const sc_session *session)
{
    matching found = {session->names};
    sc_functions_init(functions, session, NULL);
    note_all(&found, functions);
    sc_functions_deinit(functions);
    sc_functions_init(functions, session, &(sc_renaming){rename_function, &found});
    spellings_deinit(&found.functions);
    spellings_deinit(&found.libraries);
}
