"""Skips, on a machine that is not Linux, each test that reaches for Linux's tools or files."""

import os
from typing import Any

import pytest

# Even where these exist, they neither make nor read ELF files.
TOOLS = """
    c++ cc dwz g++ gcc llvm-dwp llvm-objdump mandoc nm objcopy objdump perf readelf strip tmux
""".split()
FILES = ("/proc/", "/sys/", "/dev/full")
# These use this machine as a phone, or look into ELF libraries.
WHOLE_FILES = ["test_drop_in", "test_library"]
WHOLE_FILES += [f"test_record_{job}" for job in "android binaries flamegraph releases root".split()]


def skip_if_it_needs_linux(event: str, arguments: tuple[Any, ...]) -> None:
    """For sys.addaudithook."""
    if "PYTEST_CURRENT_TEST" not in os.environ:
        return
    if event == "subprocess.Popen" and os.path.basename(arguments[0]) in TOOLS:
        pytest.skip(f"it needs Linux's {arguments[0]}")
    if event == "open" and str(arguments[0]).startswith(FILES):
        pytest.skip(f"it needs Linux's {arguments[0]}")
