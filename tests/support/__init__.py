"""What the command tests share: builders of recordings, and a way to run scorch.

    def test_callers_come_first(scorch):
        recording = Simpleperf()  # or LinuxPerf()
        recording.comm(100, "app")
        recording.library("/lib/libapp.so", ["main", "work"])
        recording.sample("main;work", period=7)
        recording.write("perf.data")  # Each test starts in an empty folder.
        assert scorch("stackcollapse").out == "app;main;work 7\\n"
"""

from .elf import elf_file
from .events import SCHED_SWITCH, Event, Field, ReadFormat
from .linux_perf import LinuxPerf
from .random_recording import random_recording
from .recording import KERNEL_CONTEXT, KERNEL_PID, USER_CONTEXT, Recording, Symbol
from .running import DEMO, ROOT, Result, Scorch, parse_folded, wait_until
from .simpleperf import FileType, Simpleperf
from .small_app import small_app

__all__ = [
    "DEMO",
    "KERNEL_CONTEXT",
    "KERNEL_PID",
    "ROOT",
    "SCHED_SWITCH",
    "USER_CONTEXT",
    "Event",
    "Field",
    "FileType",
    "LinuxPerf",
    "ReadFormat",
    "Recording",
    "Result",
    "Scorch",
    "Simpleperf",
    "Symbol",
    "elf_file",
    "parse_folded",
    "random_recording",
    "wait_until",
    "small_app",
]
