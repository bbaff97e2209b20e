#include "analysis/summary/wait_site.h"

static const char *const wrapper_libraries[] = {"libc.so",   "libc-2.",   "libpthread",
                                                "ld-musl",   "libc++",    "[vdso]",
                                                "libstdc++", "libart.so", "libopenjdkjvm.so"};

// For static programs, inlined wrappers and the runtimes of other languages.
static const char *const wrapper_names[] = {
    "__futex_",
    "__pthread_",
    "pthread_",
    "std::__1::condition_variable",
    "std::__ndk1::condition_variable",
    "std::condition_variable",
    "art_jni_trampoline",
    "java.lang.Object.wait",
    "java.lang.Thread.join",
    "java.lang.Thread.sleep",
    "java.util.concurrent.locks.",
    "jdk.internal.misc.Unsafe.park",
    "sun.misc.Unsafe.park",
};

static bool starts_with_any(const sc_name *name, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sc_span_starts_with(sc_name_span(name), prefixes[i]))
            return true;
    return false;
}

static bool is_system_call(const sc_function *function)
{
    return function->kind == SC_CODE_KERNEL || sc_span_is(sc_name_span(function->name), "syscall");
}

static bool is_wrapper(const sc_function *function)
{
    return is_system_call(function) ||
           starts_with_any(function->library, wrapper_libraries, SC_COUNT(wrapper_libraries)) ||
           starts_with_any(function->name, wrapper_names, SC_COUNT(wrapper_names));
}

// The first level from `level` on whose frame is not skipped, or the depth.
static uint32_t skip(const sc_functions *functions, const sc_stack *stack, uint32_t level,
                     bool (*is_skipped)(const sc_function *))
{
    while (level < stack->depth && is_skipped(sc_function_of(functions, stack->frames[level])))
        level++;
    return level;
}

sc_wait_site sc_wait_site_of(const sc_functions *functions, const sc_stack *stack)
{
    uint32_t level = skip(functions, stack, 0, is_wrapper);
    // A runtime's own thread, or a stack that was cut off, has no caller outside the wrappers.
    if (level == stack->depth)
        level = SC_MIN(skip(functions, stack, 0, is_system_call), stack->depth - 1);
    const sc_function *call = level ? sc_function_of(functions, stack->frames[level - 1]) : NULL;
    return (sc_wait_site){sc_function_of(functions, stack->frames[level]),
                          call && call->kind != SC_CODE_KERNEL ? call : NULL};
}

// The number of the first function above `callee` that is no wrapper; false if there is none.
static bool find_caller(const sc_functions *functions, const sc_stack *stack,
                        const sc_function *callee, uint32_t *out)
{
    uint32_t level = 0;
    while (level < stack->depth && sc_function_of(functions, stack->frames[level]) != callee)
        level++;
    level = skip(functions, stack, level, is_wrapper);
    if (level < stack->depth)
        *out = sc_function_number(functions, stack->frames[level]);
    return level < stack->depth;
}

const sc_function *sc_usual_caller_of(const sc_functions *functions, const sc_stack_list *stacks,
                                      const sc_function *callee)
{
    if (!is_wrapper(callee))
        return NULL;
    uint64_t *weights = sc_alloc_zeroed(functions->list.count, sizeof *weights);
    uint64_t whole = 0;
    uint32_t heaviest = 0;
    for (size_t i = 0; i < stacks->count; i++) {
        uint32_t caller;
        if (!find_caller(functions, stacks->items[i], callee, &caller))
            continue;
        whole += stacks->items[i]->weight;
        weights[caller] += stacks->items[i]->weight;
        heaviest = weights[caller] > weights[heaviest] ? caller : heaviest;
    }
    bool is_usual = weights[heaviest] > whole / 2;
    free(weights);
    return is_usual ? &functions->list.items[heaviest] : NULL;
}
