#include "analysis/wait_site.h"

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
    return function->in_kernel || sc_span_is(sc_name_span(function->name), "syscall");
}

static bool is_wrapper(const sc_function *function)
{
    return is_system_call(function) ||
           starts_with_any(function->library, wrapper_libraries, SC_COUNT(wrapper_libraries)) ||
           starts_with_any(function->name, wrapper_names, SC_COUNT(wrapper_names));
}

// The level of the first frame that is not skipped, or the depth.
static uint32_t skip(const sc_functions *functions, const sc_stack *stack,
                     bool (*is_skipped)(const sc_function *))
{
    uint32_t level = 0;
    while (level < stack->depth && is_skipped(sc_function_of(functions, stack->frames[level])))
        level++;
    return level;
}

sc_wait_site sc_wait_site_of(const sc_functions *functions, const sc_stack *stack)
{
    uint32_t level = skip(functions, stack, is_wrapper);
    // A runtime's own thread, or a stack that was cut off, has no caller outside the wrappers.
    if (level == stack->depth)
        level = SC_MIN(skip(functions, stack, is_system_call), stack->depth - 1);
    const sc_function *call = level ? sc_function_of(functions, stack->frames[level - 1]) : NULL;
    return (sc_wait_site){sc_function_of(functions, stack->frames[level]),
                          call && !call->in_kernel ? call : NULL};
}
