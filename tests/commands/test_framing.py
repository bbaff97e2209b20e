"""Workers frame a large file from guessed boundaries. No guess may change the result."""

import random
import struct
import zlib
from collections import Counter
from pathlib import Path

import pytest
from support import Event, Field, LinuxPerf, Simpleperf, parse_folded

FUNCTIONS = ["main", "parse", "draw", "send", "decoy"]
WITH_RAW = Event(fields=Event().fields | Field.RAW)


def misleading(recorder, seed, count):
    """Each sample's raw field holds whole, well-formed samples of a function that never ran."""
    rng = random.Random(seed)
    recording = recorder(WITH_RAW)
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", FUNCTIONS)
    recording.sample("main;decoy", period=1000)
    decoy = recording.records.pop()
    expected = Counter()
    name = "app"
    for number in range(count):
        if rng.random() < 0.01:
            name = f"app{number}"
            recording.comm(100, name)
        if recorder is LinuxPerf and rng.random() < 0.005:
            recording.finish_round()
        stack, period = "main;" + rng.choice(FUNCTIONS[1:4]), rng.randrange(1, 9)
        # After the field's own size, four bytes align them. The last ends where the next real
        # record begins, so a wrong walk falls into step with the right one.
        recording.sample(stack, period=period, raw=bytes(4) + decoy * rng.choice([0, 0, 5, 60]))
        expected[f"{name};{stack}"] += period
    return recording, expected


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
def test_records_inside_records_are_never_taken_for_real(scorch, recorder):
    recording, expected = misleading(recorder, 1, 5000)
    assert recording.write().stat().st_size > 5 << 20
    for jobs in (1, 2, 7):
        assert parse_folded(scorch("stackcollapse", "--jobs", jobs).out) == expected


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
@pytest.mark.parametrize("size", [0, 16])
def test_nothing_after_damage_is_used_though_it_was_framed_ahead(scorch, recorder, size):
    recording, _ = misleading(recorder, size, 2500)
    before, (whole, *after) = recording.records[:1500], recording.records[1500:]
    recording.records = before
    expected = scorch("script", recording.write("before.data")).out
    recording.records = [*before, struct.pack("<IHHQ", 9, 2, size, 0), whole, *after]
    recording.write()
    for jobs in (1, 5):
        result = scorch("script", "--jobs", jobs)
        assert result.out == expected and "recovered" in result.err


def test_processors_are_merged_by_time_and_ties_keep_their_order(scorch):
    rng = random.Random(4)
    recording = LinuxPerf(WITH_RAW)
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", FUNCTIONS)
    start, expected = recording.time + 1000, []
    for turn in range(6):
        for cpu in range(5):
            for time in sorted(rng.choices(range(turn * 300, turn * 300 + 400), k=200)):
                period = len(expected) + 1
                recording.sample("main", period=period, time=start + time, cpu=cpu, raw=bytes(900))
                expected.append((time, period))
        recording.finish_round()
    recording.write()
    for jobs in (1, 4):
        headings = [
            line for line in scorch("script", "--jobs", jobs).out.split("\n") if "[" in line
        ]
        assert [int(line.split()[4]) for line in headings] == [p for _, p in sorted(expected)]


def test_a_large_export_is_one_gzip_member_and_the_same_for_any_jobs(scorch):
    recording = LinuxPerf()
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", FUNCTIONS)
    for number in range(20000):
        recording.sample(["main", FUNCTIONS[number % 4]], tid=100 + number % 11 // 10)
    recording.write()
    for form in (["firefox"], ["jsonl", "--samples"]):
        plain = scorch("export", "--format", *form).out.encode()
        for jobs in (1, 3):
            scorch("export", "--format", *form, "--jobs", jobs, "-o", f"{jobs}.gz")
        packed = Path("1.gz").read_bytes()
        assert packed == Path("3.gz").read_bytes()
        assert zlib.decompress(packed, wbits=31) == plain  # Reads only the first member.
