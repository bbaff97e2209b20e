#include "analysis/summary/app_code.h"

#include <ctype.h>

#include "analysis/summary/recipe.h"

#define LITTLE 0.1

// An app's main thread bears the name of its package, and a further process adds ":name".
static sc_span package_of(const sc_profile *profile, const sc_stack_list *stacks)
{
    sc_recipe recipe = sc_recipe_of(&profile->inputs.items[0].info);
    sc_span name = sc_span_of(recipe.app ? recipe.app : "");
    bool is_one_process = recipe.is_on_android && !recipe.is_system_wide;
    for (size_t i = 0; is_one_process && !name.size && i < stacks->count; i++) {
        const sc_thread *thread = stacks->items[i]->thread;
        sc_span own = sc_name_span(thread->name);
        if (thread->pid == thread->tid && sc_span_contains(own, ".") && !sc_span_contains(own, "/"))
            name = own;
    }
    return sc_span_next_field(&name, ':');
}

static bool is_java(const sc_function *function)
{
    return sc_code_is_android_java(function->kind);
}

static bool is_in_package(const sc_function *function, sc_span package)
{
    sc_span name = sc_name_span(function->short_name);
    return is_java(function) && sc_span_equal(sc_span_head(name, package.size), package) &&
           sc_span_starts_with(sc_span_skip(name, package.size), ".");
}

static bool was_installed_with(const sc_function *function, const char *package)
{
    sc_span path = sc_name_span(function->path);
    return sc_span_contains(path, package) && !sc_function_is_standard(function);
}

static bool is_common_library(const sc_function *function)
{
    static const char *const prefixes[] = {"android.",
                                           "androidx.",
                                           "com.google.android.material.",
                                           "com.google.android.gms.",
                                           "com.google.common.",
                                           "com.google.gson."};
    for (size_t i = 0; i < SC_COUNT(prefixes); i++)
        if (sc_span_starts_with(sc_name_span(function->short_name), prefixes[i]))
            return true;
    return false;
}

// "com.example" for "com.example.shop.debug".
static sc_span maker_of(sc_span package)
{
    sc_span rest = package;
    sc_span_next_field(&rest, '.');
    sc_span_next_field(&rest, '.');
    return rest.size ? sc_span_head(package, package.size - rest.size - 1) : package;
}

// An APK also holds the Java libraries that the app uses, so there the name decides. The code need
// not have the very name of the package, though, and obfuscation leaves it none.
static bool *mark_app_code(const sc_functions *functions, sc_span package)
{
    char *folder = sc_span_copy(package);
    bool *marks = sc_alloc_zeroed(functions->list.count, sizeof *marks);
    for (size_t i = 0; i < functions->list.count; i++) {
        const sc_function *function = &functions->list.items[i];
        bool may_be_own = !is_java(function) || is_in_package(function, maker_of(package)) ||
                          sc_function_is_obfuscated(function);
        marks[i] =
            function->is_named &&
            (is_in_package(function, package) ||
             (may_be_own && was_installed_with(function, folder) && !is_common_library(function)));
    }
    free(folder);
    return marks;
}

// A chain of calls, as from a main loop, would fill the list with one cost.
static void drop_wrappers(sc_app_functions *sorted)
{
    size_t kept = 0;
    for (size_t i = 0; i < sorted->count; i++) {
        const sc_app_function *function = &sorted->items[i];
        uint64_t total = function->cost.total.weight;
        bool is_wrapper = i + 1 < sorted->count &&
                          sc_share(function->last_weight, total) < LITTLE &&
                          sc_share(function[1].cost.total.weight, total) > 1 - LITTLE;
        if (!is_wrapper)
            sorted->items[kept++] = *function;
    }
    sorted->count = kept;
}

static int compare_heaviest_first(const void *left, const void *right)
{
    const sc_app_function *a = left;
    const sc_app_function *b = right;
    int order = SC_COMPARE(b->cost.total.weight, a->cost.total.weight);
    order = order ? order : SC_COMPARE(a->last_weight, b->last_weight);
    return order ? order : sc_function_compare(a->cost.function, b->cost.function);
}

sc_app_functions sc_app_functions_of(const sc_profile *profile, const sc_functions *functions,
                                     const sc_stack_list *stacks, const sc_costs *costs)
{
    sc_app_functions found = {0};
    sc_span package = package_of(profile, stacks);
    if (!package.size)
        return found;
    bool *is_apps = mark_app_code(functions, package);
    uint64_t *last_weights = sc_alloc_zeroed(functions->list.count, sizeof *last_weights);
    for (size_t i = 0; i < stacks->count; i++) {
        const sc_stack *stack = stacks->items[i];
        uint32_t level = 0;
        while (level < stack->depth &&
               !is_apps[sc_function_number(functions, stack->frames[level])])
            level++;
        if (level < stack->depth)
            last_weights[sc_function_number(functions, stack->frames[level])] += stack->weight;
    }
    for (size_t i = 0; i < costs->present.count; i++) {
        uint32_t number = costs->present.items[i];
        if (is_apps[number])
            SC_PUSH(&found, (sc_app_function){costs->of[number], last_weights[number]});
    }
    free(last_weights);
    free(is_apps);
    SC_SORT(&found, compare_heaviest_first);
    drop_wrappers(&found);
    return found;
}

// Their names run a, b, ... z, and then a0 or aa.
static bool is_made_up(sc_span word)
{
    return word.size && word.size <= 2 && isalpha((unsigned char)word.data[0]);
}

bool sc_function_is_obfuscated(const sc_function *function)
{
    bool may_be_java = is_java(function) || !function->library->size ||
                       (function->kind == SC_CODE_GENERATED && !function->origin.runtime);
    sc_span owner;
    sc_span method;
    sc_span package;
    sc_span class_name;
    if (!may_be_java || sc_function_is_standard(function) ||
        !sc_span_split_last(sc_name_span(function->short_name), '.', &owner, &method) ||
        !sc_span_split_last(owner, '.', &package, &class_name))
        return false;
    if (is_made_up(sc_span_next_field(&class_name, '$')))
        return is_made_up(method) || islower((unsigned char)owner.data[package.size + 1]);
    // Loggers have methods such as d and e.
    return method.size == 1 && is_made_up(method) && !sc_span_contains(owner, "Log") &&
           !sc_span_contains(owner, "Slog") && !sc_span_contains(owner, "Timber");
}
