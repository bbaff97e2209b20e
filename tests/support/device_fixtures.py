"""What the tests of `scorch record` on a stand-in device share."""

import os
from pathlib import Path
from typing import Callable

import pytest

from .device import APP, Device
from .elf import elf_file
from .recording import Symbol
from .running import Result, Scorch
from .simpleperf import Simpleperf

APP_TARGET = f"--app {APP} --add-meta-info app_versioncode=42"
DEFAULTS = "-e task-clock:u -f 1000 -g --duration 10"
LIBRARY = "/data/app/lib/libapp.so"
BUILD_ID = bytes(range(1, 21))
SYMBOLS = [Symbol(0x1000, 0x100, "main"), Symbol(0x1100, 0x100, "work")]
Run = Callable[..., Result]


def recording_of(*paths: str) -> bytes:
    recording = Simpleperf()
    recording.comm(4321, "app")
    for number, path in enumerate(paths):
        recording.library(path, [f"function{number}"])
        recording.sample(f"function{number}")
    recording.build_ids[LIBRARY] = BUILD_ID
    return recording.to_bytes()


@pytest.fixture
def device(tmp_path_factory: pytest.TempPathFactory) -> Device:
    device = Device(tmp_path_factory.mktemp("device"), recording_of(LIBRARY))
    device.put("root" + LIBRARY, elf_file(SYMBOLS, BUILD_ID))
    return device


@pytest.fixture
def run(scorch: Scorch, device: Device) -> Run:
    """Runs scorch, and checks that the device is left as it was found."""

    def run(*arguments: object, status: int = 0) -> Result:
        before = device.state()
        result = scorch(*arguments, status=status, env=device.env)
        assert device.state() == before
        return result

    return run


def failure(run: Run, *arguments: object) -> str:
    message = run("record", *arguments, status=1).err.splitlines()[-1]
    assert os.listdir() == []
    return message


def cached_files() -> list[str]:
    cache = Path("binary_cache")
    return sorted(str(path.relative_to(cache)) for path in cache.rglob("*") if path.is_file())
