#include "analysis/waits/plumbing.h"

enum {
    IS_KNOWN = 1 << 7,
    PASSES = SC_PLUMBING,
    IDLES = SC_PLUMBING | SC_PLUMBING_IDLES,
    CALLS_OUT = SC_PLUMBING | SC_PLUMBING_CALLS_OUT,
};

// All that comes with a language is plumbing, and so are these, by the start of a file's name.
static const char *const libraries[] = {"libbinder", "libhwbinder", "libhidlbase", "libgomp",
                                        "libomp",    "libtbb",      "libsync.so"};

// By the start of a function's short name.
// clang-format off
static const struct {
    const char *prefix;
    unsigned bits;
} names[] = {
    // C and C++.
    {"futex_wait", PASSES}, {"lll_", CALLS_OUT}, {"__lll_", CALLS_OUT}, {"___pthread_", PASSES},
    {"__gthread_", PASSES}, {"__new_sem_", PASSES}, {"do_futex_wait", PASSES},
    {"_IO_", PASSES}, {"__syscall_cancel", PASSES}, {"__internal_syscall_cancel", PASSES},
    {"absl::", PASSES}, {"AbslInternal", PASSES}, {"boost::mutex", PASSES},
    {"boost::condition_variable", PASSES}, {"boost::unique_lock", PASSES},
    {"folly::detail::futex", PASSES}, {"folly::SharedMutex", PASSES},
    {"QMutex", PASSES}, {"QBasicMutex", PASSES}, {"QWaitCondition", PASSES},
    {"g_mutex_", PASSES}, {"g_cond_", PASSES}, {"g_main_context_poll", IDLES},
    {"uv_mutex_", PASSES}, {"uv_cond_", PASSES}, {"uv_sem_", PASSES}, {"uv__io_poll", IDLES},
    // Rust.
    {"parking_lot", PASSES}, {"lock_api::", PASSES}, {"crossbeam", PASSES}, {"mio::", PASSES},
    {"tokio::runtime::park", PASSES}, {"tokio::runtime::io::driver", IDLES},
    {"tokio::runtime::scheduler::multi_thread::park", IDLES}, {"rayon_core::sleep", IDLES},
    // Go.
    {"runtime.findRunnable", IDLES}, {"runtime.findrunnable", IDLES}, {"runtime.stopm", IDLES},
    {"runtime.stoplockedm", IDLES}, {"runtime.sysmon", IDLES}, {"runtime.templateThread", IDLES},
    // Java and Kotlin.
    {"complete_monitor_locking", CALLS_OUT}, {"_complete_monitor_locking", CALLS_OUT},
    {"monitorenter", CALLS_OUT}, {"ObjectMonitor::enter", CALLS_OUT},
    {"art::Monitor::Lock", CALLS_OUT}, {"JVM_Sleep", CALLS_OUT}, {"java.lang.Thread.sleep", CALLS_OUT},
    {"java.util.concurrent.locks.ReentrantLock.lock", CALLS_OUT},
    {"java.util.concurrent.locks.ReentrantReadWriteLock", CALLS_OUT},
    {"java.util.concurrent.ThreadPoolExecutor.getTask", IDLES},
    {"java.util.concurrent.ForkJoinPool.awaitWork", IDLES},
    {"java.lang.ref.ReferenceQueue.remove", IDLES},
    {"kotlinx.coroutines.BlockingCoroutine", PASSES}, {"kotlinx.coroutines.BuildersKt", PASSES},
    {"kotlinx.coroutines.scheduling.CoroutineScheduler$Worker.park", IDLES},
    {"art::ThreadPool::GetTask", IDLES}, {"art::gc::TaskProcessor::GetTask", IDLES},
    // Binder.
    {"android::IPCThreadState::", PASSES}, {"android::hardware::IPCThreadState::", PASSES},
    {"android::IPCThreadState::waitForResponse", CALLS_OUT},
    {"android::hardware::IPCThreadState::waitForResponse", CALLS_OUT},
    {"android::IPCThreadState::joinThreadPool", IDLES},
    {"android::hardware::IPCThreadState::joinThreadPool", IDLES},
    {"android::Bp", PASSES}, {"android::hardware::Bp", PASSES}, {"AIBinder_transact", PASSES},
    {"android_os_BinderProxy_", PASSES}, {"android::android_os_BinderProxy_", PASSES},
    {"android.os.BinderProxy.", PASSES},
    // The rest of Android.
    {"android.system.Os.", PASSES}, {"android.os.ConditionVariable.", PASSES},
    {"android.os.SystemClock.sleep", PASSES}, {"android::Mutex::", PASSES},
    {"android::Condition::", PASSES}, {"android::RWLock::", PASSES},
    {"android::Fence::wait", PASSES}, {"android::Thread::_threadLoop", PASSES},
    {"android::AndroidRuntime::javaThreadShell", PASSES}, {"thread_data_t::trampoline", PASSES},
    {"android::Looper::poll", IDLES}, {"ALooper_poll", IDLES},
    {"android::NativeMessageQueue::pollOnce", IDLES},
    {"android::android_os_MessageQueue_nativePollOnce", IDLES},
    {"android.os.MessageQueue.nativePollOnce", IDLES},
};
// clang-format on

// The C library's, in a static program. By the whole name, after any underscores.
static const char *const system_calls[] = {
    "accept",       "accept4",     "clock_nanosleep",
    "connect",      "epoll_pwait", "epoll_wait",
    "fcntl64",      "fdatasync",   "flock",
    "fsync",        "ioctl",       "nanosleep",
    "open64",       "pause",       "poll",
    "ppoll",        "pread64",     "pselect",
    "pwrite64",     "read",        "readv",
    "recv",         "recvfrom",    "recvmsg",
    "sched_yield",  "select",      "sem_wait",
    "send",         "sendmsg",     "sendto",
    "sigtimedwait", "sigwait",     "sleep",
    "usleep",       "wait4",       "waitpid",
    "write",        "writev",
};

// By a part of the name of what is plumbing already.
static const char *const listeners[] = {
    "poll",    "select",        "accept",        "cond_",        "Condition",  "condition_variable",
    "Condvar", "sem_",          "sigwait",       "sigtimedwait", "sigsuspend", "pause",
    "join",    "Object.wait",   "Queue.take",    "mpsc::",       "mpmc::",     "wait4",
    "waitpid", "Monitor::wait", "Monitor::Wait",
};

static const char *const blockers[] = {"futex", "wait",     "Wait", "park",
                                       "Park",  "pthread_", "sem_", "syscall"};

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

static unsigned bits_by_name(sc_span name)
{
    // Rust writes a trait's method as "<Type as Trait>::method".
    name = sc_span_skip(name, sc_span_starts_with(name, "<"));
    unsigned bits = 0;
    for (size_t i = 0; i < SC_COUNT(names); i++)
        bits |= sc_span_starts_with(name, names[i].prefix) ? names[i].bits : 0;
    while (sc_span_starts_with(name, "_"))
        name = sc_span_skip(name, 1);
    for (size_t i = 0; i < SC_COUNT(system_calls); i++)
        bits |= sc_span_is(name, system_calls[i]) ? PASSES : 0U;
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
    unsigned bits = bits_by_name(name) | (sc_function_is_standard(function) ? PASSES : 0U);
    for (size_t i = 0; i < SC_COUNT(libraries); i++)
        bits |= sc_span_starts_with(sc_name_span(function->library), libraries[i]) ? PASSES : 0U;
    if (bits && contains_any(name, listeners, SC_COUNT(listeners)))
        bits |= SC_PLUMBING_LISTENS;
    if (bits && contains_any(name, blockers, SC_COUNT(blockers)))
        bits |= SC_PLUMBING_BLOCKS;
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
