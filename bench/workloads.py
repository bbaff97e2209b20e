"""Makes each recording the first time that a row asks for it."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path
from typing import Callable

from . import large_cpp
from . import gate
from .growth import GROWTH_CASES

JDK = Path("/usr/lib/jvm/openjdk-17")
JDK_MODULE = "java.xml"
SYSTEM_PYTHON = "/usr/bin/python3"  # Optimised, with its DWARF in python3-dbg.
PERF_MAPS = Path("/tmp")  # Where JIT runtimes write them, and where perf looks.
FLEET_SIZE = 1000
SWITCH_COUNT = 1_000_000


class Unavailable(Exception):
    """A row needs something that this machine lacks."""


def perf_record(target: Path, options: str, command: list[str], cwd: str | None = None) -> None:
    record = ["perf", "record", "--quiet", "--no-buildid-cache", "-e", "cpu-clock", "-o", target]
    subprocess.run([*map(str, record), *options.split(), "--", *command], cwd=cwd, check=True)


def record_javac(target: Path) -> None:
    """Leaves a copy of the JVM's perf map beside the recording."""
    jvm = ["-XX:+PreserveFramePointer", "-XX:+UnlockDiagnosticVMOptions", "-XX:+DumpPerfMapAtExit"]
    javac = [str(next(JDK.parent.glob("java-17-openjdk-*")) / "bin" / "javac")]
    javac += [f"-J{option}" for option in jvm]
    javac += ["--patch-module", f"{JDK_MODULE}={JDK_MODULE}", "-d", "classes", "@sources"]
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(JDK / "src.zip") as sources:
        names = [name for name in sources.namelist() if name.startswith(f"{JDK_MODULE}/")]
        sources.extractall(scratch, names)
        Path(scratch, "sources").write_text("\n".join(n for n in names if n.endswith(".java")))
        noting_pid = ["sh", "-c", 'echo $$ >pid; exec "$@" 2>log', "sh"]
        perf_record(target, "-F 15000 -g -m 2048", noting_pid + javac, cwd=scratch)
        pid = int(Path(scratch, "pid").read_text())
    shutil.copy(PERF_MAPS / f"perf-{pid}.map", target.parent)


def record_python(target: Path) -> None:
    job = Path(__file__).with_name("python_job.py")
    perf_record(target, "-F 4000 --call-graph dwarf -m 4096", [SYSTEM_PYTHON, "-I", str(job)])


def record_switches(target: Path) -> None:
    """The program stays beside the recording, which names it."""
    program = target.with_name("relay")
    source = Path(__file__).with_name("relay.c")
    subprocess.run(
        ["cc", "-O1", "-fno-omit-frame-pointer", "-pthread", source, "-o", program], check=True
    )
    options = "-e context-switches/period=1/ --switch-events -g -m 8192"
    perf_record(target, options, [str(program), str(SWITCH_COUNT)])
    listing = subprocess.run(["perf", "evlist", "-i", target], capture_output=True, text=True)
    if "context-switches/period=1/" not in listing.stdout.split():
        raise Unavailable("sampling context switches needs root, or perf_event_paranoid below 2")


class Workloads:
    def __init__(self, folder: Path, shared: Path) -> None:
        self.folder = folder
        self.shared = shared
        self.recipes: dict[str, Callable[[Path], object]] = {
            "android-525": self.copy_seed,
            "android-40k": partial(self.lengthen, 40_000),
            "android-400k": partial(self.lengthen, 400_000),
            "android-4m": partial(self.lengthen, 4_000_000),
            "linux-fp": record_javac,
            "linux-dwarf": record_python,
            "linux-switches": record_switches,
            "large-cpp": partial(self.scatter, False),
            "large-cpp-plain": partial(self.scatter, True),
            "fleet": self.copy_fleet,
        }
        for language in gate.BUILDS:
            self.recipes[f"gate-{language}"] = partial(gate.record_trials, language)
        for case in GROWTH_CASES:
            for size in (case.size // 10, case.size):
                self.recipes[f"{case.name}-{size}"] = partial(case.write, size)

    def path(self, name: str) -> Path:
        path = self.folder / f"{name}.data"
        if not path.exists():
            print(f"making {path}", file=sys.stderr)
            self.folder.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(".part")
            self.recipes[name](unfinished)
            unfinished.rename(path)
        self.restore_perf_maps()
        return path

    def restore_perf_maps(self) -> None:
        for saved in self.folder.glob("perf-*.map"):
            if not (PERF_MAPS / saved.name).exists():
                shutil.copy(saved, PERF_MAPS)

    def seed(self) -> Path:
        path = self.shared / "conformance/recordings/simpleperf/perf_display_bitmaps.data"
        if not path.exists():
            raise Unavailable(f"{path} is missing; set SCORCH_SHARED")
        return path

    def copy_seed(self, target: Path) -> None:
        shutil.copyfile(self.seed(), target)

    def lengthen(self, samples: int, target: Path) -> None:
        command = [sys.executable, self.shared / "bench/lengthen", self.seed(), target, samples]
        subprocess.run(list(map(str, command)), check=True)

    def scatter(self, is_plain: bool, target: Path) -> None:
        script = self.shared / "bench/scatter"
        if not script.exists():
            raise Unavailable(f"{script} is missing; set SCORCH_SHARED")
        large_cpp.scatter(script, is_plain, target)

    def copy_fleet(self, target: Path) -> None:
        target.mkdir(exist_ok=True)
        for number in range(FLEET_SIZE):
            self.copy_seed(target / f"{number:04}.data")
