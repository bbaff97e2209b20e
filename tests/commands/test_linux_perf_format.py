"""What Linux perf's records mean, where that differs from simpleperf's."""

from pathlib import Path

import pytest
from support import USER_CONTEXT, Event, Field, LinuxPerf, ReadFormat, random_recording, small_app
from support.encoding import u32, u64
from support.events import BRANCH_HW_INDEX, HARDWARE
from support.recording import KERNEL_CONTEXT, MISC_EXEC, Feature, Record

EVERY_FIELD = Field(sum(field for field in Field if field != Field.WEIGHT))
USER_DEFERRED_CONTEXT = 2**64 - 640


@pytest.mark.parametrize(
    "settings",
    [
        {"pipe": True},
        {"compressed": True},
        {"compressed": True, "piece_size": 11},
        {"compressed": True, "compressed_type": Record.COMPRESSED2, "piece_size": 501},
        {"compressed": True, "pipe": True},
        {"attr_size": 64},
        {"attr_size": 96},
        {"attr_size": 256},
    ],
    ids=str,
)
def test_the_encoding_changes_nothing(scorch, settings):
    recording = random_recording(1, into=LinuxPerf())
    recording.write("plain.data")
    vars(recording).update(settings)
    expected = scorch("script", "plain.data").out
    assert scorch("script", recording.write()).out == expected
    assert scorch("script", "-i", "-", stdin=recording.to_bytes()).out == expected


def test_every_sample_field_is_stepped_over(scorch):
    event = Event(
        fields=EVERY_FIELD,
        read_format=ReadFormat.TIME_ENABLED | ReadFormat.ID | ReadFormat.LOST,
        branch_type=BRANCH_HW_INDEX,
        interrupt_registers=0b101,
    )
    recording = small_app(LinuxPerf(event))
    recording.sample("main;work", period=7, counts=[7], raw=b"12345", branches=[("a", "b")])
    recording.write()
    assert scorch.folded("--strict") == {"app;main;work": 7}
    assert scorch("report", "-b", "--sort", "symbol_from,symbol_to").rows == [["100.00%", "a", "b"]]


def test_events_can_have_different_layouts(scorch):
    bare = Field.IDENTIFIER | Field.IP | Field.TID | Field.TIME
    events = Event("cycles", bare | Field.USUAL), Event("page-faults", bare, fixed_period=50)
    recording = small_app(LinuxPerf(*events), {"main;a": 3})
    recording.sample("main;b", event=1)
    recording.write()
    assert scorch.folded("--event", "cycles") == {"app;main;a": 3}
    assert scorch.folded("--event", "page-faults") == {"app;b": 50}


def test_a_sample_needs_neither_id_nor_time_nor_cpu_nor_period(scorch):
    event = Event(fields=Field.IP | Field.TID, fixed_period=1000, sample_id_all=False, ids=[])
    small_app(LinuxPerf(event), {"a": 1, "b": 1}).write()
    assert scorch.folded() == {"app;a": 1000, "app;b": 1000}


def test_each_member_of_a_group_counts_its_own_increase(scorch):
    layout = dict(fields=Field.USUAL | Field.READ, read_format=ReadFormat.GROUP | ReadFormat.ID)
    recording = small_app(LinuxPerf(Event("cycles", **layout), Event("instructions", **layout)))
    recording.sample("a", counts=[10, 100])
    recording.sample("b", counts=[15, 400])
    recording.write()
    assert scorch.folded("--event", "cycles") == {"app;a": 10, "app;b": 5}
    assert scorch.folded("--event", "instructions") == {"app;a": 100, "app;b": 300}


@pytest.mark.parametrize("rounds", [False, True])
def test_a_sample_stored_before_its_map_is_resolved_in_time_order(scorch, rounds):
    recording = LinuxPerf()
    recording.sample([0x11010], time=5000)
    if rounds:
        recording.finish_round()
    recording.comm(100, "app", time=1000)
    recording.library("/bin/app", ["main"], start=0x10000, time=2000)
    recording.write()
    assert scorch.folded() == {"app;main": 1}


def test_the_buffers_of_several_cpus_are_merged_by_time(scorch):
    recording = small_app(LinuxPerf())
    start, per_round = recording.time + 1000, 300
    for round_number in range(20):
        for cpu in (2, 0, 1):
            for step in range(cpu, per_round, 3):
                rank = round_number * per_round + step + 1
                recording.sample("a", cpu=cpu, time=start + rank, period=rank)
        recording.finish_round()
    recording.write()
    periods = [int(line.split()[-2]) for line in scorch("script").lines if line.endswith(":")]
    assert periods == list(range(1, 20 * per_round + 1))


def test_threads_without_a_name_are_called_as_perf_calls_them(scorch):
    recording = small_app(LinuxPerf())
    recording.kernel(["halt"])
    recording.sample("halt", pid=0)
    recording.sample("halt", pid=1234)
    recording.write()
    assert scorch.folded() == {"swapper;halt": 1, ":1234;halt": 1}


def test_a_dying_thread_with_a_tid_of_0_does_not_rename_the_idle_thread(scorch):
    recording = small_app(LinuxPerf())
    recording.sample([0x10], pid=100, tid=0)
    recording.sample([0x10], pid=0, tid=0)
    recording.write()
    assert scorch.folded() == {"swapper;unknown": 2}


def test_a_child_runs_its_parents_code_until_it_execs(scorch):
    recording = small_app(LinuxPerf())
    address = recording.address("main")
    recording.fork(100, 200)
    recording.sample([address], pid=200)
    recording.comm(200, "tool", exec=True)
    recording.library("/bin/tool", ["tool_main"], start=address & ~0xFFFFF)
    recording.sample([address], pid=200)
    recording.sample([address], pid=100, period=2)
    recording.write()
    assert scorch.folded() == {"app;main": 3, "tool;tool_main": 1}


def test_a_sample_after_the_exit_record_keeps_its_names(scorch):
    recording = small_app(LinuxPerf())
    recording.exit(100)
    recording.sample("main")
    recording.write()
    assert scorch.folded() == {"app;main": 1}


def test_kernel_symbols_come_and_go(scorch):
    start = 0xFFFFFFFFC0000000
    recording = small_app(LinuxPerf())
    recording.ksymbol("bpf_prog_first", start, 0x100)
    recording.sample([start + 8])
    recording.ksymbol("bpf_prog_first", start, 0x100, unregister=True)
    recording.ksymbol("bpf_prog_second", start, 0x100)
    recording.sample([start + 8])
    recording.write()
    assert scorch.folded() == {"app;bpf_prog_first": 1, "app;bpf_prog_second": 1}


def test_a_deferred_user_chain_completes_the_samples_that_wait_for_it(scorch):
    defer_callchain, cookie = 1 << 38, 0xC00C1E
    recording = small_app(LinuxPerf(Event(more_flags=defer_callchain)))
    recording.kernel(["read", "write"])
    for name in ("read", "write"):
        chain = [KERNEL_CONTEXT, recording.address(name), USER_DEFERRED_CONTEXT, cookie]
        recording.sample(name, chain=chain)
    user = [USER_CONTEXT, recording.address("work"), recording.address("main")]
    recording.add_with_id(Record.CALLCHAIN_DEFERRED, u64(cookie, 3, *user), 2, 100, 100, None)
    recording.write()
    assert scorch.folded() == {"app;main;work;read": 1, "app;main;work;write": 1}


def test_the_event_with_most_samples_is_shown_and_a_dummy_never_counts(scorch):
    recording = small_app(LinuxPerf(Event("dummy"), Event("page-faults"), Event("cycles")))
    for event in (1, 0, 0, 0, 2, 2):
        recording.sample("abc"[event], event=event)
    recording.write()
    result = scorch("stackcollapse")
    assert result.out == "app;c 2\n"
    assert "page-faults" in result.err


def test_the_two_halves_of_a_hybrid_cpu_are_one_event(scorch):
    core, atom = Event("cpu_core/cycles/", kind=(0, 4 << 32)), Event(
        "cpu_atom/cycles/", kind=(0, 0)
    )
    recording = small_app(LinuxPerf(core, atom), {"a": 5})
    recording.sample("a", period=2, event=1)
    recording.write()
    assert scorch.folded() == {"app;a": 7}


def test_lost_samples_are_counted(scorch):
    recording = small_app(LinuxPerf(), {"a": 1})
    recording.add_with_id(Record.LOST_SAMPLES, u64(432), 0, 100, 100, None)
    recording.write()
    assert "432" in scorch("report").err


def test_the_files_of_a_threaded_recording_are_merged_by_time(scorch):
    directory_format = 24
    recording = small_app(LinuxPerf())
    recording.features[directory_format] = u64(1)
    set_up = len(recording.records)
    recording.sample("a")
    recording.comm(100, "renamed")
    recording.sample("b")
    first, renaming, second = recording.records[set_up:]
    del recording.records[set_up:]
    recording.write("threads.data/data")
    Path("threads.data/data.0").write_bytes(first + second)
    Path("threads.data/data.1").write_bytes(renaming)
    folded = scorch.folded("-i", "threads.data", "--symfs", "threads.data/binary_cache")
    assert folded == {"app;a": 1, "renamed;b": 1}

    Path("threads.data/data.1").rename("threads.data/data.2")
    with_a_gap = scorch("script", "-i", "threads.data")
    assert "is missing; recovered 2 samples" in with_a_gap.err
    assert "renamed" in with_a_gap.out


def test_a_compressed_record_that_is_not_zstd_is_damage(scorch):
    recording = small_app(LinuxPerf(), {"a": 1})
    recording.features[Feature.COMPRESSED] = u32(0, 1, 1, 1, 4096)
    recording.add(Record.COMPRESSED, b"this is not zstd")
    recording.write()
    assert "zstd" in scorch("report", "--strict", status=1).err


def test_a_big_endian_file_is_refused_by_name(scorch):
    Path("perf.data").write_bytes(b"PERFILE2"[::-1] + (104).to_bytes(8, "big") + bytes(200))
    assert "big-endian" in scorch.refuses("report")


def test_hybrid_events_are_merged_even_if_their_names_are_lost(scorch):
    cores = [Event(kind=(HARDWARE, pmu << 32), exclude_kernel=True) for pmu in (10, 4)]
    recording = small_app(LinuxPerf(*cores), {"a": 1})
    recording.sample("a", event=1, period=2)
    recording.features[Feature.EVENT_DESC] = None
    recording.write()
    assert scorch.folded("--event", "cycles:u") == {"app;a": 3}
    assert " 2 cpu_core/cycles/:u:" in scorch("script").out


def test_an_existing_process_can_be_reported_after_its_thread(scorch):
    recording = LinuxPerf()
    for parent, tid in [(100, 1000), (1, 100)]:
        body = u32(100, parent, tid, parent) + u64(0)
        recording.add_with_id(Record.FORK, body, MISC_EXEC, 0, 0, 0)
    small_app(recording).comm(100, "worker", tid=1000)
    recording.sample("main;work", tid=1000)
    recording.write()
    assert scorch.folded() == {"worker;main;work": 1}


def test_samples_that_a_filter_of_perf_dropped_are_not_lost(scorch):
    recording = small_app(LinuxPerf(), {"a": 1})
    recording.add_with_id(Record.LOST_SAMPLES, u64(432), 1 << 15, 100, 100, None)
    recording.write()
    assert scorch("report").err == ""
