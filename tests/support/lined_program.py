"""A binary whose line table a test dictates, and a recording that maps it."""

import re
from pathlib import Path

from .real_perf import run
from .recording import Recording
from .simpleperf import Simpleperf

SLOT_SIZE = 16
START = 0x100_0000


def add_lined_program(
    recording: Recording, functions: dict[str, list[str]], name: str = "app"
) -> Path:
    """Each function is a list of "file:line", a slot of code each, and is mapped as /NAME.

    The recording then knows the start of slot 2 of `work` as "work.2".
    """
    files: dict[str, int] = {}
    assembly = [".text"]
    for function, places in functions.items():
        assembly += [f".globl {function}", f".type {function}, %function", f"{function}:"]
        for file, line in (place.rsplit(":", 1) for place in places):
            if file not in files:
                files[file] = len(files) + 1
                assembly.append(f'.file {files[file]} "{file}"')
            assembly += [f".loc {files[file]} {line}", "nop", f".balign {SLOT_SIZE}"]
        assembly.append(f".size {function}, . - {function}")
    binary = Path("binary_cache", name)
    binary.parent.mkdir(parents=True, exist_ok=True)
    Path("lined.s").write_text("\n".join(assembly) + "\n")
    run("gcc", "-shared", "-nostdlib", "-Wl,--build-id", "lined.s", "-o", binary)

    listing = run("readelf", "-nsW", binary).decode()
    recording.build_ids[f"/{name}"] = bytes.fromhex(re.findall(r"Build ID: (\w+)", listing)[0])
    start = START * len(recording.build_ids)
    recording.mmap(f"/{name}", start, 0x100000)
    for vaddr, function in re.findall(r": (\w+) +\d+ FUNC .* (\S+)$", listing, re.M):
        for slot in range(len(functions[function])):
            recording.addresses[f"{function}.{slot}"] = start + int(vaddr, 16) + slot * SLOT_SIZE
    return binary


def record_sources(*sources: str) -> None:
    """Writes perf.data, with a sample in the first line of each."""
    recording = Simpleperf()
    recording.comm(100, "app")
    spelled = [source.replace("\\", "\\\\").replace('"', '\\"') + ":1" for source in sources]
    add_lined_program(recording, {"main": spelled})
    for slot in range(len(sources)):
        recording.sample(f"main.{slot}")
    recording.write()
