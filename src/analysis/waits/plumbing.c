#include "analysis/waits/plumbing.h"

enum {
    IS_KNOWN = 1 << 7,
    WHOLE_NAME = 1 << 8, // Of a rule: a longer name may be the user's.
    NOT_CPP = 1 << 9,    // Likewise a name with parameters.
    PASSES = SC_PLUMBING,
    IDLES = SC_PLUMBING | SC_PLUMBING_IDLES,
    CALLS_OUT = SC_PLUMBING | SC_PLUMBING_CALLS_OUT,
};

typedef struct {
    const char *text;
    unsigned bits;
} rule;

// By the start of a file's name.
static const char *const libraries[] = {
    "libc.so",    "libc-2.",   "libpthread",  "ld-musl",     "libc++",
    "libstdc++",  "[vdso]",    "libart.so",   "libopenjdk",  "libjvm.so",
    "libjava.so", "libbinder", "libhwbinder", "libhidlbase", "libgomp",
    "libomp",     "libtbb",    "libstd-",     "libnio.so",   "libjavacore.so",
};

// By the start of a function's short name.
static const rule names[] = {
    // C and C++, also where they are linked statically or inlined.
    {"__futex_", PASSES},
    {"futex_", PASSES},
    {"__lll_", CALLS_OUT},
    {"lll_", CALLS_OUT},
    {"__pthread_", PASSES},
    {"___pthread_", PASSES},
    {"pthread_", PASSES},
    {"__gthread_", PASSES},
    {"__GI_", PASSES},
    {"__libc_read", PASSES},
    {"__libc_write", PASSES},
    {"__new_sem_", PASSES},
    {"__syscall_cancel", PASSES},
    {"__internal_syscall_cancel", PASSES},
    {"std::", PASSES},
    {"__gnu_cxx::", PASSES},
    {"absl::", PASSES},
    {"AbslInternal", PASSES},
    {"boost::mutex", PASSES},
    {"boost::condition_variable", PASSES},
    {"boost::unique_lock", PASSES},
    {"folly::detail::futex", PASSES},
    {"folly::SharedMutex", PASSES},
    {"QMutex", PASSES},
    {"QBasicMutex", PASSES},
    {"QWaitCondition", PASSES},
    {"g_mutex_", PASSES},
    {"g_cond_", PASSES},
    {"uv_mutex_", PASSES},
    {"uv_cond_", PASSES},
    {"uv_sem_", PASSES},
    {"uv__io_poll", IDLES},
    {"g_main_context_poll", IDLES},
    // Rust.
    {"core::", PASSES | NOT_CPP},
    {"alloc::", PASSES | NOT_CPP},
    {"parking_lot", PASSES},
    {"lock_api::", PASSES},
    {"crossbeam", PASSES},
    {"mio::", PASSES},
    {"tokio::runtime::park", PASSES},
    {"tokio::runtime::io::driver", IDLES},
    {"rayon_core::sleep", IDLES},
    {"tokio::runtime::scheduler::multi_thread::park", IDLES},
    // Go.
    {"runtime.", PASSES},
    {"runtime/internal/", PASSES},
    {"internal/", PASSES},
    {"sync.", PASSES},
    {"syscall.", PASSES},
    {"os.", PASSES},
    {"net.(*", PASSES},
    {"time.Sleep", PASSES},
    {"runtime.findRunnable", IDLES},
    {"runtime.findrunnable", IDLES},
    {"runtime.stopm", IDLES},
    {"runtime.sysmon", IDLES},
    {"runtime.templateThread", IDLES},
    // Java.
    {"java.", PASSES},
    {"jdk.internal.", PASSES},
    {"sun.", PASSES},
    {"libcore.io.", PASSES},
    {"kotlinx.coroutines.BlockingCoroutine", PASSES},
    {"kotlinx.coroutines.BuildersKt", PASSES},
    {"art_jni_trampoline", PASSES},
    {"art_quick_", PASSES},
    {"Interpreter", PASSES | WHOLE_NAME},
    {"_complete_monitor_locking", CALLS_OUT},
    {"complete_monitor_locking", CALLS_OUT},
    {"monitorenter", CALLS_OUT},
    {"java.util.concurrent.ThreadPoolExecutor.getTask", IDLES},
    {"java.util.concurrent.ForkJoinPool.awaitWork", IDLES},
    {"java.lang.ref.ReferenceQueue.remove", IDLES},
    {"kotlinx.coroutines.scheduling.CoroutineScheduler$Worker.park", IDLES},
    // Android.
    {"android::IPCThreadState::", PASSES},
    {"android::hardware::IPCThreadState::", PASSES},
    {"android::IPCThreadState::waitForResponse", CALLS_OUT},
    {"android::hardware::IPCThreadState::waitForResponse", CALLS_OUT},
    {"android::IPCThreadState::joinThreadPool", IDLES},
    {"android::hardware::IPCThreadState::joinThreadPool", IDLES},
    {"android::Bp", PASSES},
    {"android::hardware::Bp", PASSES},
    {"AIBinder_transact", PASSES},
    {"android_os_BinderProxy_transact", PASSES},
    {"android::android_os_BinderProxy_", PASSES},
    {"android.os.BinderProxy.", PASSES},
    {"android.system.Os.", PASSES},
    {"android.os.ConditionVariable.", PASSES},
    {"android.os.SystemClock.sleep", PASSES},
    {"android::Thread::_threadLoop", PASSES},
    {"android::AndroidRuntime::javaThreadShell", PASSES},
    {"thread_data_t::trampoline", PASSES},
    {"android::Mutex::", PASSES},
    {"android::Condition::", PASSES},
    {"android::RWLock::", PASSES},
    {"android::Fence::wait", PASSES},
    {"sync_wait", PASSES | WHOLE_NAME},
    {"android::Looper::poll", IDLES},
    {"ALooper_poll", IDLES},
    {"android::NativeMessageQueue::pollOnce", IDLES},
    {"android::android_os_MessageQueue_nativePollOnce", IDLES},
    {"android.os.MessageQueue.nativePollOnce", IDLES},
    {"art::ThreadPool::GetTask", IDLES},
    {"art::gc::TaskProcessor::GetTask", IDLES},
};

// By a part of the name of what is plumbing already.
static const char *const listeners[] = {
    "poll",    "select",        "accept",        "cond_",        "Condition",  "condition_variable",
    "Condvar", "sem_",          "sigwait",       "sigtimedwait", "sigsuspend", "pause",
    "join",    "Object.wait",   "Queue.take",    "mpsc::",       "mpmc::",     "wait4",
    "waitpid", "Monitor::wait", "Monitor::Wait",
};

// By a part of the name of a function of the kernel.
static const char *const interrupts[] = {
    "sysvec_", "common_interrupt",  "do_softirq",       "handle_softirqs",      "irq_exit",
    "el1_irq", "el0_irq",           "el1h_64_irq",      "el0t_64_irq",          "gic_handle_irq",
    "do_IRQ",  "hrtimer_interrupt", "handle_irq_event", "apic_timer_interrupt",
};

static bool contains_any(sc_span name, const char *const *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sc_span_contains(name, parts[i]))
            return true;
    return false;
}

static bool applies(rule tested, sc_span name, bool has_parameters)
{
    if (tested.bits & WHOLE_NAME)
        return sc_span_is(name, tested.text);
    return sc_span_starts_with(name, tested.text) && !((tested.bits & NOT_CPP) && has_parameters);
}

static unsigned bits_by_name(const sc_function *function)
{
    sc_span name = sc_name_span(function->short_name);
    bool has_parameters = sc_span_ends_with(sc_name_span(function->name), ")") ||
                          sc_span_ends_with(sc_name_span(function->name), " const");
    // Rust writes a trait's method as "<Type as Trait>::method".
    name = sc_span_skip(name, sc_span_starts_with(name, "<"));
    unsigned bits = 0;
    for (size_t i = 0; i < SC_COUNT(names); i++)
        bits |= applies(names[i], name, has_parameters) ? names[i].bits % IS_KNOWN : 0;
    return bits;
}

static unsigned classify(const sc_function *function)
{
    sc_span name = sc_name_span(function->short_name);
    if (function->kind == SC_CODE_KERNEL)
        return SC_PLUMBING | SC_PLUMBING_SYSTEM |
               (contains_any(name, interrupts, SC_COUNT(interrupts)) ? SC_PLUMBING_INTERRUPT : 0U);
    if (sc_span_is(name, "syscall"))
        return SC_PLUMBING | SC_PLUMBING_SYSTEM;
    unsigned bits = bits_by_name(function);
    for (size_t i = 0; i < SC_COUNT(libraries); i++)
        bits |= sc_span_starts_with(sc_name_span(function->library), libraries[i]) ? PASSES : 0U;
    if (bits && contains_any(name, listeners, SC_COUNT(listeners)))
        bits |= SC_PLUMBING_LISTENS;
    return bits;
}

unsigned sc_plumbing_of(sc_plumbing *plumbing, const sc_function *function)
{
    SC_EXTEND(&plumbing->known, plumbing->functions->list.count);
    uint8_t *bits = &plumbing->known.items[function - plumbing->functions->list.items];
    if (!*bits)
        *bits = (uint8_t)(classify(function) | IS_KNOWN);
    return *bits & ~(unsigned)IS_KNOWN;
}

void sc_plumbing_deinit(sc_plumbing *plumbing)
{
    SC_ARRAY_DEINIT(&plumbing->known);
}
