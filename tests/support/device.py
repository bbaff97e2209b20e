"""A stand-in Android device, reached through the stand-in adb in android/.

Commands go through a real shell, so a word that is not quoted does what it would do on a device.
"""

import os
import shutil
from pathlib import Path

STAND_INS = Path(__file__).parent / "android"
APP = "com.example.app"
SHELF = "root/data/local/tmp/scorch"


class Device:
    """Starts as an unrooted phone with a simpleperf of its own, running the debuggable APP.

    The shell user owns the processes 1 to 9.
    """

    def __init__(self, folder: Path, recording: bytes) -> None:
        self.folder = folder
        self.env = {"DEVICE": str(folder), "PATH": f"{STAND_INS}:{os.environ['PATH']}"}
        self.put("attached", "phone\tdevice\n")
        self.put("user", "shell\n")
        self.put("machine", "x86_64\n")
        self.put("owner", "u0_a123\n")
        self.put("own_pids", "".join(f"{pid}\n" for pid in range(1, 10)))
        self.put("private")
        self.put("tracepoints", "sched:sched_switch\nsched:sched_wakeup\nsched:sched_waking\n")
        self.put("recording", recording)
        self.put("properties/ro.build.type", "user\n")
        self.put("properties/ro.build.version.release", "14\n")
        self.put("properties/security.perf_harden", "1\n")
        self.put(f"packages/{APP}", "debuggable")
        self.put(f"processes/{APP}", "4321\n")
        self.put("root/data/local/tmp/perf.data", "someone else's")
        self.put("root/proc/kallsyms", "ffffffff81000000 T _text\n")
        self.put("root/proc/sys/kernel/kptr_restrict", "2\n")
        self.put("root/proc/sys/kernel/perf_event_paranoid", "3\n")
        self.own_simpleperf = self.put("root/system/bin/simpleperf")
        shutil.copy(STAND_INS / "simpleperf", self.own_simpleperf)

    def put(self, name: str, content: str | bytes = "") -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def get(self, name: str) -> str:
        return (self.folder / name).read_text().strip()

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def allow_root(self) -> None:
        self.put("can_root")
        self.put("properties/ro.build.type", "userdebug\n")

    def come_alive(self) -> None:
        """Runs the recorder's script among this machine's processes, with Android's own tools."""
        live = self.folder / "live"
        live.mkdir()
        (live / "sh").symlink_to("/bin/mksh")
        (live / "loadavg").symlink_to("/proc/loadavg")
        for tool in "pidof", "renice", "sleep":
            (live / tool).symlink_to(shutil.which("toybox") or "toybox is not installed")
        surroundings = f"BASH_ENV='{STAND_INS}/tools.bash' PATH=/usr/bin:/bin"
        wrapper = f"#!/bin/sh\n{surroundings} exec '{self.own_simpleperf}' \"$@\"\n"
        self.put("live/simpleperf", wrapper).chmod(0o755)

    def state(self) -> dict[Path, bytes | None]:
        """All that a recording must leave as it was: everything but the shelf."""
        paths = [*self.folder.glob("root/**/*"), *self.folder.glob("properties/*")]
        paths = [path for path in paths if not path.is_relative_to(self.folder / SHELF)]
        paths.append(self.folder / "user")
        return {path: path.read_bytes() if path.is_file() else None for path in paths}

    def recorder_line(self) -> list[str]:
        """simpleperf's words, with the device's paths."""
        return self.get("arguments").replace(f"{self.folder}/root", "").split("\0")[:-1]

    def recorder_options(self) -> str:
        """What follows `simpleperf record -o FILE`."""
        return " ".join(self.recorder_line()[4:])

    def adb_commands(self, *verbs: str) -> list[str]:
        """Those since the last call."""
        lines = self.get("log").splitlines()
        self.put("log")
        return [line for line in lines if line.split()[:1] in [[verb] for verb in verbs]]


def ndk_simpleperf(ndk: str, built_for: int = 160, needs_android: int = 0) -> Path:
    """Puts a stand-in into that NDK. Releases are ten times their number."""
    path = Path(ndk, "simpleperf/bin/android/x86_64/simpleperf")
    path.parent.mkdir(parents=True, exist_ok=True)
    text = (STAND_INS / "simpleperf").read_text()
    settings = f"built_for={built_for}\nneeds_android={needs_android}\n"
    path.write_text(text.replace("built_for=\nneeds_android=\n", settings))
    return path
