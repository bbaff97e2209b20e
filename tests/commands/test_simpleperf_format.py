"""What simpleperf's records mean, from its oldest files to its newest."""

import pytest
from support import KERNEL_CONTEXT, KERNEL_PID, USER_CONTEXT, Event, Field, ReadFormat, Simpleperf
from support import random_recording, small_app
from support.encoding import feature_string, u64
from support.events import TRACEPOINT, tracepoint_format
from support.recording import KERNEL_PATH, KERNEL_START, Feature, Record


@pytest.mark.parametrize(
    "settings",
    [
        {"compressed": True},
        {"compressed": True, "piece_size": 7},
        {"old_file_feature": True},
        {"attr_size": 112},
        {"attr_size": 136},
    ],
    ids=str,
)
def test_the_encoding_changes_nothing(scorch, settings):
    recording = random_recording(1)
    recording.write("plain.data")
    vars(recording).update(settings)
    recording.write()
    assert scorch("script").out == scorch("script", "plain.data").out


def test_unknown_records_are_skipped_whatever_their_size(scorch):
    recording = small_app(Simpleperf(), {"a": 1})
    recording.add(60, bytes(40))
    recording.add(40000, b"odd")
    recording.sample("b")
    recording.write()
    assert scorch.folded("--strict") == {"app;a": 1, "app;b": 1}


@pytest.mark.parametrize("compressed", [False, True])
def test_a_split_record_is_joined(scorch, compressed):
    recording = small_app(Simpleperf(compressed=compressed))
    recording.kallsyms("".join(f"{KERNEL_START + 16 * n:x} T k{n}\n" for n in range(8000)))
    recording.mmap(KERNEL_PATH, KERNEL_START, 1 << 20, pid=KERNEL_PID, old=True)
    recording.sample([KERNEL_START + 16 * 7990])
    recording.write()
    assert scorch.folded() == {"app;k7990": 1}


def test_records_are_taken_in_file_order(scorch):
    recording = small_app(Simpleperf())
    recording.sample("a", time=9000)
    recording.comm(100, "renamed", time=1000)
    recording.sample("b", time=2000)
    recording.write()
    assert scorch.folded() == {"app;a": 1, "renamed;b": 1}


def test_a_newer_map_hides_only_what_it_covers(scorch):
    recording = small_app(Simpleperf(), {"main;work;idle": 1})
    recording.mmap("/lib/libnew.so", recording.address("work") - 0x10, 0x100)
    recording.sample("main;work;idle", period=2)
    recording.write()
    assert scorch.folded("--addrs") == {"app;main;work;idle": 1, "app;main;libnew.so[+10];idle": 2}


def test_an_address_that_was_unmapped_can_become_known(scorch):
    recording = small_app(Simpleperf())
    recording.sample([0x11010])
    recording.library("/lib/liblate.so", ["late"], start=0x10000)
    recording.sample([0x11010])
    recording.write()
    assert scorch.folded() == {"app;unknown": 1, "app;late": 1}


def test_a_child_gets_a_copy_of_its_parents_maps(scorch):
    recording = small_app(Simpleperf())
    recording.fork(100, 200)
    address = recording.address("main")
    recording.sample([address], pid=200)
    recording.library("/bin/tool", ["tool"], pid=200, start=address & ~0xFFFFF)
    recording.sample([address], pid=200)
    recording.sample([address], pid=100)
    recording.write()
    assert scorch.folded("--pid") == {"app-100;main": 1, "app-200;main": 1, "app-200;tool": 1}


def test_a_reused_pid_starts_afresh(scorch):
    recording = small_app(Simpleperf(), {"main": 1})
    recording.exit(100)
    recording.sample("main")
    recording.write()
    assert scorch.folded() == {"app;main": 1, "unknown;unknown": 1}


def test_context_markers_are_not_frames(scorch):
    recording = small_app(Simpleperf())
    recording.kernel(["read"])
    read, work, main = map(recording.address, ["read", "work", "main"])
    recording.sample("read", chain=[KERNEL_CONTEXT, read, USER_CONTEXT, USER_CONTEXT, work, main])
    recording.sample("work", chain=[main])
    recording.sample("work", chain=[USER_CONTEXT, work, work])
    recording.write()
    assert scorch.folded() == {"app;main;work;read": 1, "app;main;work": 1, "app;work;work": 1}


def test_an_id_that_ends_a_sample_still_chooses_its_event(scorch):
    fields = Field.IP | Field.TID | Field.TIME | Field.ID
    events = Event("cpu-cycles", fields, fixed_period=3), Event("cpu-clock", fields, fixed_period=5)
    recording = small_app(Simpleperf(*events))
    recording.sample("a", event=1)
    recording.write()
    assert scorch("script").lines[0].endswith(" 5 cpu-clock:")


def test_ids_can_be_added_by_a_merged_recording(scorch):
    recording = small_app(Simpleperf(Event("cpu-cycles"), Event("page-faults")))
    recording.add(Record.EVENT_ID, u64(1, 1, 777))
    recording.events[1].ids = [777]
    recording.sample("a", event=1)
    recording.events[1].ids = [101]
    recording.write()
    assert scorch("script").lines[0].endswith(" page-faults:")


def test_a_single_counter_is_read_in_the_kernels_order(scorch):
    times = ReadFormat.TIME_ENABLED | ReadFormat.TIME_RUNNING | ReadFormat.ID
    recording = small_app(Simpleperf(Event(fields=Field.USUAL | Field.READ, read_format=times)))
    recording.sample("main;a", counts=[9], period=9)
    recording.write()
    assert scorch.folded() == {"app;main;a": 9}


def test_tracepoints_are_named_from_the_file_alone(scorch):
    recording = small_app(Simpleperf(Event("?", kind=(TRACEPOINT, 7))))
    recording.meta = {}
    recording.tracepoints([("fs", tracepoint_format("open", 7, []))])
    recording.sample("a")
    recording.write()
    assert "Event: fs:open (type 2, config 7)" in scorch("report").lines
    assert scorch("script").lines[0].endswith(" fs:open:")


def test_an_event_without_a_stored_name_gets_the_built_in_one(scorch):
    recording = small_app(Simpleperf(Event("cache-misses", exclude_kernel=True)), {"a": 1})
    recording.meta = {}
    recording.write()
    assert "Event: cache-misses:u (type 0, config 3)" in scorch("report").lines


def test_an_empty_meta_value_and_an_unknown_architecture_are_harmless(scorch):
    recording = small_app(Simpleperf(), {"a": 1})
    recording.meta["android_version"] = ""
    recording.features[Feature.ARCH] = feature_string("vax")
    recording.write()
    assert scorch("report", "--strict", "--sort", "symbol").rows == [["100.00%", "a"]]


def test_a_whole_recording_without_samples_is_an_empty_report(scorch):
    small_app(Simpleperf()).write()
    assert "Samples: 0" in scorch("report").lines
    assert scorch("stackcollapse").out == ""


@pytest.mark.parametrize("command", ["report", "stackcollapse", "script"])
def test_names_that_are_not_utf8_pass_through(scorch, command):
    recording = Simpleperf()
    recording.comm(100, b"cut\xe2\x82")
    recording.library("/lib/libapp.so", ["caf\udce9"])
    recording.sample("caf\udce9")
    recording.write()
    output = scorch(command).stdout
    assert b"cut\xe2\x82" in output and b"caf\xe9" in output


@pytest.mark.parametrize("command", ["report", "stackcollapse", "script"])
def test_lost_records_are_counted_on_standard_error(scorch, command):
    recording = small_app(Simpleperf(), {"a": 1})
    recording.lost(300)
    recording.lost(21)
    recording.write()
    assert "321" in scorch(command).err


@pytest.mark.parametrize("by_kernel", [0, 300])
def test_samples_that_simpleperf_dropped_itself_are_lost_too(scorch, by_kernel):
    recording = small_app(Simpleperf(), {"a": 1})
    if by_kernel:
        recording.lost(by_kernel)
    recording.meta["record_stat"] = (
        f"sample_record_count=1,kernelspace_lost_records={by_kernel},userspace_lost_samples=21,"
        "userspace_lost_non_samples=0,userspace_truncated_stack_samples=5"
    )
    recording.write()
    assert f": {by_kernel + 21} records were lost" in scorch("report").err
    assert "of the samples were lost" in scorch("summary").out
