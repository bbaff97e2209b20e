"""Each address is named by the mapping of its own time, whatever the caches have seen."""

import random
from collections import Counter
from pathlib import Path

import pytest
from support import LinuxPerf, Symbol, elf_file

PIDS = (4_900_001, 4_900_002)  # Above the kernel's largest, so none has left a perf map.
CODE = 0x7F0000000000
PAGE = 0x1000
PAGES = 12
FUNCTION_SIZE = 0x400


def write_perf_map(pid):
    starts = range(CODE, CODE + PAGES * PAGE, FUNCTION_SIZE)
    lines = [f"{start:x} {FUNCTION_SIZE:x} jit_{pid}_{start:x}\n" for start in starts]
    Path(f"perf-{pid}.map").write_text("".join(lines))


def write_library(name):
    starts = range(PAGE, (PAGES + 1) * PAGE, FUNCTION_SIZE)
    symbols = [Symbol(start, FUNCTION_SIZE, f"{name}_{start:x}") for start in starts]
    Path("binary_cache").mkdir(exist_ok=True)
    Path("binary_cache", f"{name}.so").write_bytes(elf_file(symbols))


def name_in(pages, pid, address):
    """`pages` has, for each mapped page, its library and that one's bias, or None for JIT code."""
    start = address - address % FUNCTION_SIZE
    if address // PAGE not in pages:
        return "unknown"
    library = pages[address // PAGE]
    return f"{library[0]}_{start - library[1]:x}" if library else f"jit_{pid}_{start:x}"


@pytest.mark.parametrize("seed", range(6))
def test_libraries_and_generated_code_that_cover_one_another(scorch, seed):
    chance = random.Random(seed)
    recording = LinuxPerf()
    spaces = {pid: {} for pid in PIDS}
    for pid in PIDS:
        recording.comm(pid, "vm")
        write_perf_map(pid)
    for library in ("left", "right"):
        write_library(library)
    expected = Counter()
    for _ in range(4000):
        pid = chance.choice(PIDS)
        if chance.random() < 0.02:
            first = chance.randrange(PAGES)
            start, size = CODE + first * PAGE, chance.randint(1, min(3, PAGES - first)) * PAGE
            library = chance.choice([None, None, None, "left", "right"])
            path = f"/{library}.so" if library else "[anon:jit]"
            recording.mmap(path, start, size, offset=PAGE if library else 0, pid=pid)
            for page in range(start // PAGE, (start + size) // PAGE):
                spaces[pid][page] = library and (library, start - PAGE)
        stack = [CODE + chance.randrange(8, PAGES * PAGE, 0x200) for _ in range(3)]
        recording.sample(stack, pid=pid)
        expected[";".join(["vm"] + [name_in(spaces[pid], pid, at) for at in stack])] += 1
    recording.write()
    for jobs in (1, 3):
        assert scorch.folded("--jobs", jobs) == expected
        script = scorch("script", "--jobs", jobs).out
        samples = [sample.splitlines()[:0:-1] for sample in script.strip().split("\n\n")]
        stacks = [["vm"] + [line.split()[1] for line in lines] for lines in samples]
        named = [["unknown" if "[+" in name else name for name in stack] for stack in stacks]
        assert Counter(map(";".join, named)) == expected


def test_a_table_large_enough_for_several_workers(scorch):
    """Of two names for one function the first is shown, so the sort must keep their order."""
    chance = random.Random(1)
    starts = [PAGE + 16 * number for number in range(20_000)] * 2
    chance.shuffle(starts)
    symbols = [Symbol(start, 16, f"f{place:05}") for place, start in enumerate(starts)]
    first_names = {symbol.vaddr: symbol.name for symbol in reversed(symbols)}
    Path("binary_cache").mkdir()
    Path("binary_cache/large.so").write_bytes(elf_file(symbols))
    recording = LinuxPerf()
    recording.comm(100, "app")
    recording.mmap("/large.so", CODE, 0x100000)
    sampled = chance.sample(sorted(first_names), 3000)
    for start in sampled:
        recording.sample([CODE + start + 4])
    recording.write()
    for jobs in (1, 2, 5):
        assert scorch.folded("--jobs", jobs) == {f"app;{first_names[at]}": 1 for at in sampled}
