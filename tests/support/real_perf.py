"""Compiles small programs and records them with this machine's perf."""

import functools
import subprocess
from pathlib import Path
from typing import Mapping

import pytest

# Spends its time in `hot`, a static function, which only a full symbol table names.
SPINNER = """
#include <time.h>
static volatile long sink;
__attribute__((noinline)) static void hot(void)
{
    for (long i = 0; i < 1000000; i++)
        sink += i;
}
int main(void)
{
    while (clock() < CLOCKS_PER_SEC / 20)
        hot();
    return 0;
}
"""
RECORD = ["perf", "record", "-q", "--no-bpf-event", "-F", "2000"]


def run(*command: object, env: Mapping[str, str] | None = None) -> bytes:
    words = [str(word) for word in command]
    return subprocess.run(words, stdout=subprocess.PIPE, check=True, env=env, timeout=120).stdout


def build(source: str, *flags: str, compiler: str = "gcc", output: str = "app") -> Path:
    Path("source.c").write_text(source)
    run(compiler, "-O1", "-fno-omit-frame-pointer", "source.c", *flags, "-o", output)
    return Path(output).absolute()


@functools.cache
def may_record(event: str) -> bool:
    command = [*RECORD, "-e", event, "-o", "-", "true"]
    return subprocess.run(command, capture_output=True).returncode == 0


def perf_record(*arguments: object, home: Path, event: str = "cpu-clock:u") -> bytes:
    """Returns perf's standard output. Skips the test where the kernel forbids profiling."""
    if not may_record(event):
        pytest.skip(f"perf may not record {event} here")
    env = {"HOME": str(home), "PATH": "/usr/bin:/bin", "DEBUGINFOD_URLS": ""}
    return run(*RECORD, "-e", event, "-o", "perf.data", *arguments, env=env)
