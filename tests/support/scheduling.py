"""Writes what is recorded of threads that run, wait and wake each other. Times are in ms."""

from .encoding import u32, u64
from .events import SCHED_SWITCH, SCHED_WAKING, Event, Field, tracepoint_format
from .linux_perf import LinuxPerf
from .recording import Recording
from .simpleperf import Simpleperf
from .small_app import small_app

MS = 1_000_000
START = 500_000 * MS
RUNNABLE, ASLEEP, DEAD, PREEMPTED = 0, 1, 16, 256
HARD_INTERRUPT, SOFT_INTERRUPT = 0x08, 0x10
SWITCH, WAKING = 1, 2  # The events.
SWITCH_FIELDS = [("pid_t prev_pid", 4, True), ("pid_t next_pid", 4, True)]
SWITCH_FIELDS += [("long prev_state", 8, True)]
FORMATS = [
    ("sched", tracepoint_format("sched_switch", 91, SWITCH_FIELDS)),
    ("sched", tracepoint_format("sched_waking", 92, [("pid_t pid", 4, True)])),
]


def at(ms: float) -> int:
    return START + round(ms * MS)


class Scheduling(Recording):
    """Of small_app."""

    def __init__(self, *events: Event) -> None:
        super().__init__(*events)
        self.has_records = events[0].context_switch
        self.has_switch_event = len(events) > 1
        self.kernel_tid_offset = 0  # As inside a container.

    def run(self, stack: str, start: float, end: float, tid: int = 100, step: float = 1) -> None:
        """A sample in the middle of each step."""
        for n in range(round((end - start) / step)):
            time = at(start + (n + 0.5) * step)
            self.sample(stack, period=round(step * MS), tid=tid, time=time)

    def leave(
        self, stack: str, ms: float, tid: int = 100, state: int = ASLEEP, to: int = 0
    ) -> None:
        if self.has_switch_event:
            raw = u64(0) + u32(self._kernel_tid(tid), self._kernel_tid(to)) + u64(state)
            self.sample(stack, event=SWITCH, tid=tid, time=at(ms), raw=raw)
        if self.has_records:
            self.switch(out=True, preempted=state in (RUNNABLE, PREEMPTED), tid=tid, time=at(ms))

    def resume(self, ms: float, tid: int = 100) -> None:
        if self.has_records:
            self.switch(out=False, tid=tid, time=at(ms))
        else:
            self.leave("idle", ms, tid=0, state=RUNNABLE, to=tid)

    def wait(
        self, stack: str, start: float, end: float, tid: int = 100, state: int = ASLEEP
    ) -> None:
        self.leave(stack, start, tid, state)
        self.resume(end, tid)

    def wake(self, stack: str, ms: float, *, by: int, woken: int = 100, flags: int = 0) -> None:
        raw = u64(flags << 16) + u32(self._kernel_tid(woken))
        self.sample(stack, event=WAKING, tid=by, time=at(ms), raw=raw)

    def _kernel_tid(self, tid: int) -> int:
        return tid + self.kernel_tid_offset if tid else 0


class Schedule(Scheduling, LinuxPerf):
    """`switches` is the event that gives waits their stacks, if any does."""

    def __init__(
        self, switches: str | None = SCHED_SWITCH, *, records: bool = True, cpu: str = "cpu-clock"
    ) -> None:
        events = [Event(cpu, context_switch=records)]
        for name in [switches, SCHED_WAKING] if switches else []:
            fields = Field.USUAL | Field.RAW if name.startswith("sched:") else Field.USUAL
            events.append(Event(name, fields, fixed_period=1))
        super().__init__(*events)
        self.tracepoints(FORMATS)
        small_app(self)


class DeviceSchedule(Scheduling, Simpleperf):
    """As `scorch record --off-cpu` has simpleperf record an app as root: with no switch records."""

    def __init__(self, tick_ns: int | None = MS) -> None:
        fields = Field.USUAL | Field.RAW
        tracepoints = (Event(name, fields, fixed_period=1) for name in (SCHED_SWITCH, SCHED_WAKING))
        super().__init__(Event("task-clock", fields, fixed_period=tick_ns), *tracepoints)
        rate = f"-c {tick_ns}" if tick_ns else "-f 4000"
        waits = f"-c 1 -e {SCHED_SWITCH},{SCHED_WAKING}"
        self.cmdline[2:] = f"-e task-clock {rate} {waits} -g --app com.example.app".split()
        self.tracepoints(FORMATS)
        small_app(self)
