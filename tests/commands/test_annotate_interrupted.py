"""What annotate leaves when it is cut short."""

import signal
import subprocess
from pathlib import Path

from support import Event, LinuxPerf, jitdump

PID, CODE, SOURCES = 4_900_004, 0x7F0000000000, 400


def test_no_temporary_file_stays(scorch):
    table = jitdump.lines(CODE, [(number, f"{number}.js", 1) for number in range(SOURCES)])
    dump = jitdump.header() + table + jitdump.load(1, CODE, "f", bytes(SOURCES))
    Path(f"jit-{PID}.dump").write_bytes(dump)
    recording = LinuxPerf(Event(clock_id=1))
    recording.comm(PID, "vm", time=1)
    recording.mmap(f"/jit-{PID}.dump", 0x1000, 0x1000, time=2)
    for number in range(SOURCES):
        Path(f"{number}.js").write_text("f();\n")
        recording.sample([CODE + number], time=10 + number)
    recording.write()
    for attempt in range(8):
        folder = Path(f"out{attempt}")
        command = [scorch.path, "annotate", "-o", folder]
        with subprocess.Popen(command, env=scorch.env, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (folder / "summary").exists():
                pass
            process.send_signal(signal.SIGTERM)
        assert (folder / "summary").exists() and not list(folder.glob(".*.tmp"))
