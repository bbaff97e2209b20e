"""Puts a real recording of the scheduler, by Linux perf, into simpleperf's format."""

import re

from .encoding import u32, u64
from .real_perf import run
from .scheduling import ASLEEP, MS, PREEMPTED, SWITCH, WAKING, DeviceSchedule

HEAD = re.compile(r"\s*(.*?) +(\d+)/(\d+) +(\d+)\.(\d+): +(.*)")
FRAME = re.compile(r"\s+[0-9a-f]+ (.*) \((/.*)\)")


def _event_and_fields(text: str) -> tuple[int, bytes]:
    if switch := re.search(r"prev_pid=(\d+).* prev_state=(\w).* next_pid=(\d+)", text):
        state = PREEMPTED if switch[2] == "R" else ASLEEP
        return SWITCH, u64(0) + u32(int(switch[1]), int(switch[3])) + u64(state)
    if waking := re.search(r" pid=(\d+)", text):
        return WAKING, u64(0) + u32(int(waking[1]))
    return 0, b""


def rewrite_as_simpleperfs(path: str) -> DeviceSchedule:
    """It must have a clock at 1000 Hz and the two tracepoints. Only the user's frames are kept."""
    fields = "comm,pid,tid,time,event,trace,ip,sym,dso"
    flags = "--ns", "--no-inline", "--show-task-events", "-F", fields
    records: list[tuple[re.Match[str], list[str]]] = []
    libraries: dict[str, set[str]] = {}
    for line in run("perf", "script", "-i", path, *flags).decode().splitlines():
        if head := HEAD.match(line):
            records.append((head, []))
        elif frame := FRAME.match(line):
            libraries.setdefault(frame[2], set()).add(frame[1])
            records[-1][1].insert(0, frame[1])
    recording = DeviceSchedule()
    for pid in {int(head[2]) for head, _ in records}:
        recording.comm(pid, "app", time=1)
    for library, names in libraries.items():
        recording.library(library, sorted(names))
    for head, stack in records:
        pid, tid, time = int(head[2]), int(head[3]), int(head[4] + head[5])
        if head[6].startswith("PERF_RECORD_EXIT"):
            recording.exit(pid, tid=tid, time=time)
        elif not head[6].startswith("PERF_RECORD"):
            event, raw = _event_and_fields(head[6])
            recording.comm(pid, head[1], tid=tid, time=time)
            period = 1 if event else MS
            recording.sample(
                stack or "idle", period=period, event=event, time=time, tid=tid, raw=raw
            )
    return recording
