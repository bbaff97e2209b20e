"""Inputs that ask for too much end quickly and cleanly, in 2 GB of address space and 10 s."""

import os
import resource
import subprocess
from pathlib import Path

import pytest
from support import Event, LinuxPerf, Result, Simpleperf, random_recording, small_app
from support.encoding import pieces, record, u32, u64, zstd
from support.events import TRACEPOINT
from support.recording import Feature, Record
from support.simpleperf import PROT_JIT

COMMANDS = ["report -g", "stackcollapse", "script"]
CPU_SECONDS = 10


@pytest.fixture
def confined(scorch):
    if scorch.is_sanitized:
        pytest.skip("sanitizers need more address space than that")

    def run(command, megabytes=2048):
        def set_limits():
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)

        arguments = [scorch.path, *command.split()]
        done = subprocess.run(
            arguments, env=scorch.env, capture_output=True, preexec_fn=set_limits, timeout=120
        )
        assert done.returncode in (0, 1), done.stderr
        return Result(done.returncode, done.stdout, done.stderr)

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_the_deepest_stack_that_fits_a_record_is_read(confined, command):
    recording = small_app(Simpleperf())
    recording.sample(["main"] + ["a", "b"] * 4080 + ["work"])
    recording.write()
    result = confined(command)
    assert result.status == 0 and "main" in result.out and "work" in result.out


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["x" * 2_000_000, "_Z1fI" + "P" * 300_000 + "iEvv"], ids=len)
def test_an_enormous_name_is_printed_or_refused(confined, command, name):
    recording = Simpleperf()
    recording.library("/lib/libapp.so", [name])
    recording.sample([name])
    recording.write()
    result = confined(command)
    assert name[:1000] in result.out or "limit" in result.err


@pytest.mark.parametrize("field_at", [16, 24, 32, 40, 48])
@pytest.mark.parametrize("value", [0, 1, 2**31, 2**63, 2**64 - 1])
def test_no_size_in_the_header_is_believed(confined, field_at, value):
    data = bytearray(small_app(Simpleperf(), {"a": 1}).to_bytes())
    data[field_at : field_at + 8] = u64(value)
    Path("perf.data").write_bytes(data)
    assert "perf.data" in confined("report").err


@pytest.mark.parametrize("feature", [Feature.CMDLINE, Feature.EVENT_DESC, Feature.FILE])
def test_no_count_in_a_section_is_believed(confined, feature):
    recording = small_app(LinuxPerf(), {"a": 1})
    recording.features[feature] = u32(2**32 - 1) * 4
    recording.write()
    result = confined("stackcollapse")
    assert result.out == "app;a 1\n" and "perf.data" in result.err


def test_more_events_than_sixteen_bits_count_are_read_or_refused(confined):
    small_app(Simpleperf(*[Event()] * 70_000), {"a": 1}).write()
    result = confined("stackcollapse")
    assert result.out == "app;a 1\n" or "events" in result.err


def test_events_that_all_claim_one_long_list_of_ids_are_not_quadratic(confined):
    recording = small_app(Simpleperf(Event(ids=range(1, 500_000)), *[Event(ids=[])] * 3000))
    recording.sample("a")
    data = bytearray(recording.to_bytes())
    entry_size = recording.attr_size + 16
    first_entry_end = recording.data_offset() - 3000 * entry_size
    for end in range(first_entry_end, recording.data_offset() + 1, entry_size):
        data[end - 16 : end] = data[first_entry_end - 16 : first_entry_end]
    Path("perf.data").write_bytes(data)
    result = confined("stackcollapse")
    assert result.out == "app;a 1\n" or "perf.data" in result.err


@pytest.mark.parametrize("recorder, kind", [(Simpleperf, Record.SPLIT), (LinuxPerf, Record.COMM)])
def test_a_decompression_bomb_is_stopped(confined, recorder, kind):
    frame = zstd(record(kind, bytes(65000)) * 500)
    recording = small_app(recorder(), {"a": 1})
    for piece in pieces(frame * 2000, 60000):  # 65 GB.
        recording.add(Record.COMPRESSED, piece)
    recording.write()
    assert "perf.data" in confined("stackcollapse").err


@pytest.mark.parametrize("flag", ["--focus", "--remove-method", "--comm", "--aggregate-threads"])
def test_an_expression_that_explodes_is_an_error(confined, flag):
    name = "a" * 60 + "!"
    recording = Simpleperf()
    recording.comm(100, name)
    recording.library("/lib/libapp.so", [name])
    recording.sample([name])
    recording.write()
    result = confined(f"stackcollapse {flag} (a+)+$")
    assert result.status == 1 and result.out == "" and "(a+)+$" in result.err


def test_a_recorded_path_that_names_a_fifo_or_a_device_never_blocks(scorch):
    os.mkfifo("fifo")
    recording = small_app(LinuxPerf())
    for start, path in enumerate([Path("fifo").absolute(), "/dev/zero", "/dev/stdin"], 1):
        recording.mmap(str(path), start << 16, 0x1000)
        recording.sample([start << 16])
    recording.write()
    assert scorch.folded() == {"app;unknown": 3}


def test_any_small_amount_of_memory_gives_the_answer_or_a_clean_error(scorch, confined):
    random_recording(1, 2000).write()
    expected = scorch("report", "-g").out
    results = [confined("report -g --jobs 4", megabytes) for megabytes in (24, 32, 48, 64, 512)]
    assert all(result.out == expected or "memory" in result.err for result in results)
    assert results[-1].status == 0


@pytest.mark.parametrize(
    "recorder, command",
    [(Simpleperf, "report -g"), (Simpleperf, "script --comm app"), (LinuxPerf, "stackcollapse")],
)
def test_each_allocation_can_fail(scorch, recorder, command):
    """The answer is whole and right, or there is one line and no file at all."""
    if scorch.is_sanitized:
        pytest.skip("sanitizers bring their own allocator")
    small_app(recorder(compressed=True), {"main;a": 1, "main;b": 2}).write()

    def run(number):
        Path("out").unlink(missing_ok=True)
        env = {"LD_PRELOAD": scorch.helper("libfailing_malloc.so"), "FAIL_ALLOCATION": str(number)}
        return scorch(*command.split(), "--jobs", 1, "-o", "out", env=env, status=None)

    others = set(os.listdir())
    allocations = int(run(0).err)
    expected = Path("out").read_text()
    failures = 0
    for number in range(1, allocations + 1):
        result = run(number)
        if result.status == 0:
            assert Path("out").read_text() == expected, number
        else:
            failures += 1
            assert result.status == 1 and result.err.count("\n") == 1, number
            assert "memory" in result.err and set(os.listdir()) == others, number
    assert failures > allocations // 2


def test_ids_that_are_chosen_to_collide_are_read(confined):
    inverse = pow(0x9E3779B97F4A7C15, -1, 2**64)

    def unhash(value):
        value = (value ^ value >> 32) * inverse % 2**64
        return value ^ value >> 32

    event = Event(ids=[unhash(n << 32) for n in range(1, 300_000)])
    small_app(LinuxPerf(event), {"a": 1}).write()
    assert confined("stackcollapse").out == "app;a 1\n"


def crowded_app(path, count):
    recording = small_app(Simpleperf(), {"a": 1})
    for n in range(count):
        recording.mmap(path, 0x100_0000 + n * 0x2000, 0x1000, prot=PROT_JIT)
    return recording


def test_many_children_can_hide_much_generated_code(confined):
    recording = crowded_app("/data/x_jit_app_cache:0-10", 30_000)
    for child in range(1000, 16_000):
        recording.fork(100, child)
        recording.mmap("/lib/libother.so", 0, 0x6000_0000, pid=child)
    recording.write()
    assert confined("stackcollapse").out == "app;a 1\n"


def test_forking_one_child_again_and_again_is_refused(confined):
    recording = crowded_app("/lib/libother.so", 2000)
    for _ in range(3000):
        recording.fork(100, 200)
    recording.write()
    result = confined("stackcollapse")
    assert result.status == 1 and "perf.data" in result.err and "limit" in result.err


def test_many_events_can_share_an_enormous_name(confined):
    recording = small_app(Simpleperf(*[Event()] * 8000), {"a": 1})
    recording.meta["event_type_info"] = "x" * 300_000 + ",1,0"
    recording.write()
    assert f" 1 {'x' * 1024}:\n" in confined("script").out


def test_an_old_pipe_can_name_many_tracepoints(confined):
    recording = LinuxPerf(*[Event("", kind=(TRACEPOINT, 5))] * 16_000, pipe=True)
    recording.features[Feature.EVENT_DESC] = None
    recording.records += [record(Record.EVENT_TYPE, u64(6) + b"fs:close")] * 500_000
    recording.add(Record.EVENT_TYPE, u64(5) + b"fs:open\0")
    small_app(recording, {"a": 1}).write()
    assert " 1 fs:open:\n" in confined("script").out
