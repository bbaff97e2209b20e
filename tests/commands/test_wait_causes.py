"""What summary says of waits: who chose to wait, who ended it, and which matter."""


import pytest
from support import SCHED_SWITCH, Event, Field, Simpleperf, small_app
from support.encoding import u32, u64
from support.events import SCHED_WAKING, tracepoint_format
from support.scheduling import HARD_INTERRUPT, MS, PREEMPTED, SOFT_INTERRUPT, Schedule
from support.waits import summary

LIBC = ["pthread_mutex_lock", "pthread_mutex_unlock", "pthread_cond_wait", "ioctl", "read"]
KERNEL = ["__schedule", "try_to_wake_up", "hrtimer_wakeup", "asm_sysvec_apic_timer_interrupt"]
BINDER = "android::BpBinder::transact(int);android::IPCThreadState::waitForResponse(int*);ioctl"
PLUMBING = {
    "C": "pthread_mutex_lock",
    "static C": "usleep;__nanosleep;__clock_nanosleep",
    "C++": "std::lock_guard<std::mutex>::lock_guard(std::mutex&);std::mutex::lock()",
    "C++ template": "void std::this_thread::sleep_for<long>(long)",
    "Rust": "std::sys::sync::mutex::futex::Mutex::lock_contended;syscall",
    "Rust crate": "parking_lot::raw_mutex::RawMutex::lock_slow;syscall",
    "Go": "os.(*File).Read;internal/poll.(*FD).Read;syscall.read;runtime/internal/syscall.Syscall6",
    "Java": "java.util.concurrent.locks.ReentrantLock.lock;jdk.internal.misc.Unsafe.park",
    "Java queue": "java.util.concurrent.FutureTask.get;sun.misc.Unsafe.park",
    "HotSpot": "void java.util.concurrent.locks.LockSupport.park(java.lang.Object)",
    "Binder": "android::BpGraphicBufferProducer::dequeueBuffer(int*);" + BINDER,
    "Java Binder": "android.os.BinderProxy.transact;android_os_BinderProxy_transact(int);" + BINDER,
}


def schedule(*stacks):
    recording = Schedule()
    recording.library("/lib/libc.so.6", LIBC)
    recording.kernel(KERNEL)
    names = {name for stack in stacks for name in stack.split(";")} - set(recording.addresses)
    recording.library("/bin/program", sorted(names))
    for tid, name in ((101, "second"), (102, "third")):
        recording.comm(100, name, tid=tid)
    return recording


@pytest.mark.parametrize("kind", PLUMBING)
def test_a_wait_is_named_after_the_code_that_chose_to_wait(scorch, kind):
    recording = schedule(PLUMBING[kind])
    recording.wait(f"main;work;{PLUMBING[kind]};__schedule", 0, 50)
    recording.write()
    result = summary(scorch)
    (wait,) = result["waits"]
    assert (wait["name"], wait["call"]) == ("work", PLUMBING[kind].split(";")[0])
    assert [subtree["name"] for subtree in result["threads"][0]["subtrees"]] == ["work"]


def test_blocked_time_is_told_from_preempted_time_in_each_wait(scorch):
    recording = schedule()
    recording.wait("main;a;read;__schedule", 0, 50)
    recording.wait("main;a;__schedule", 50, 58, state=PREEMPTED)
    recording.write()
    (wait,) = summary(scorch)["waits"]
    assert (wait["weight"], wait["preempted_weight"]) == (58 * MS, 8 * MS)


@pytest.mark.parametrize(
    "loop",
    [
        "android::Looper::pollOnce(int)",
        "android::IPCThreadState::joinThreadPool(bool);ioctl",
        "java.util.concurrent.ThreadPoolExecutor.getTask;sun.misc.Unsafe.park",
        "pthread_cond_wait",
    ],
)
def test_a_thread_that_only_idles_comes_last(scorch, loop):
    recording = schedule(loop)
    recording.run("b", 0, 9, tid=101)
    recording.wait(f"b;{loop};__schedule", 9, 900, tid=101)
    recording.wait("main;a;pthread_mutex_lock;__schedule", 0, 50)
    recording.exit(100)
    recording.write()
    assert [(w["name"], w["idle"]) for w in summary(scorch)["waits"]] == [("a", False), ("b", True)]
    threads = summary(scorch, "--trace-offcpu", "off-cpu")["threads"]
    assert [thread["name"] for thread in threads] == ["app", "second"]


def test_a_busy_threads_wait_for_a_signal_or_a_pools_call_is_not_idle(scorch):
    call = "android::IPCThreadState::joinThreadPool(bool);" + BINDER
    recording = schedule(call)
    recording.run("main;work", 0, 20)
    recording.wait("main;a;pthread_cond_wait;__schedule", 20, 70)
    recording.wait(f"b;{call};__schedule", 0, 60, tid=101)
    recording.write()
    assert [wait["idle"] for wait in summary(scorch)["waits"]] == [False, False]


@pytest.mark.parametrize("flags", [(), ("--tid", 100), ("--focus", "^a$"), ("--jobs", 3)])
def test_a_wait_names_who_most_often_ended_it(scorch, flags):
    recording = schedule()
    for n, (tid, function) in enumerate([(102, "c"), (101, "b"), (101, "b")]):
        recording.leave("main;a;pthread_mutex_lock;__schedule", 100 * n)
        recording.wake(f"{function};pthread_mutex_unlock;try_to_wake_up", 100 * n + 50, by=tid)
        recording.wake("d;try_to_wake_up", 100 * n + 51, by=102, woken=101)
        recording.resume(100 * n + 52)
    recording.wait("main;a;pthread_mutex_lock;__schedule", 300, 301)
    recording.write()
    (wait,) = summary(scorch, *flags)["waits"]
    woken_by = wait["woken_by"]
    assert (woken_by["thread"], woken_by["name"], woken_by["count"]) == ("second", "b", 2)
    assert "second: b" in scorch("summary", *flags).out
    twice = summary(scorch, "perf.data", "perf.data", *flags)
    assert twice["waits"][0]["woken_by"]["count"] == 4


@pytest.mark.parametrize(
    "flags, entry", [(HARD_INTERRUPT, ""), (SOFT_INTERRUPT, ""), (0, KERNEL[-1] + ";")]
)
def test_an_interrupt_is_not_blamed_on_the_thread_that_was_running(scorch, flags, entry):
    recording = schedule()
    recording.leave("main;a;__schedule", 0)
    recording.wake(f"b;{entry}hrtimer_wakeup;try_to_wake_up", 50, by=101, flags=flags)
    recording.resume(51)
    recording.write()
    woken_by = summary(scorch)["waits"][0]["woken_by"]
    assert (woken_by["thread"], woken_by["name"]) == ("[interrupt]", "hrtimer_wakeup")


def test_simpleperfs_waits_have_preemption_and_wakers_too(scorch):
    waking = Event(SCHED_WAKING, Field.USUAL | Field.RAW, fixed_period=1)
    events = Event(context_switch=True), waking, Event(SCHED_SWITCH, fixed_period=1)
    recording = small_app(Simpleperf(*events))
    recording.meta["trace_offcpu"] = "true"
    recording.tracepoints(
        [("sched", tracepoint_format("sched_waking", 92, [("int pid", 4, True)]))]
    )
    for stack, start, preempted in (("a", 1000, False), ("b", 2000, True)):
        recording.sample(stack, event=2, time=start)
        recording.switch(out=True, preempted=preempted, time=start + 1)
        recording.sample("c", event=1, tid=101, time=start + 100, raw=u64(0) + u32(100))
        recording.switch(out=False, time=start + 500)
    recording.write()
    a, b = summary(scorch)["waits"]
    assert (a["weight"], a["preempted_weight"], a["woken_by"]["name"]) == (500, 0, "c")
    assert (b["weight"], b["preempted_weight"], b["woken_by"]) == (500, 500, None)


@pytest.mark.parametrize(
    "name", ["core::Store::flush()", "Interpreter::step()", "net.shop.web.Cart.pay"]
)
def test_the_users_code_is_not_taken_for_plumbing_of_a_like_name(scorch, name):
    recording = schedule(name)
    recording.wait(f"main;{name};read;__schedule", 0, 50)
    recording.write()
    assert [wait["name"] for wait in summary(scorch)["waits"]] == [name]


def test_each_way_in_which_a_function_waits_has_its_own_waker(scorch):
    recording = schedule()
    recording.leave("a;read;__schedule", 0)
    recording.wake("b;try_to_wake_up", 9, by=101)
    recording.resume(10)
    recording.wait("a;ioctl;__schedule", 10, 90)
    recording.write()
    waits = summary(scorch)["waits"]
    assert [(w["call"], bool(w["woken_by"])) for w in waits] == [("ioctl", False), ("read", True)]


def test_a_runtimes_own_thread_is_named_above_what_blocks(scorch):
    recording = schedule()
    recording.library("/lib/libjvm.so", ["CompileQueue::get()", "Monitor::wait(long)"])
    recording.run("work", 0, 50)
    recording.wait("CompileQueue::get();Monitor::wait(long);pthread_cond_wait;__schedule", 50, 90)
    recording.write()
    (wait,) = summary(scorch)["waits"]
    assert (wait["name"], wait["idle"]) == ("CompileQueue::get()", True)
