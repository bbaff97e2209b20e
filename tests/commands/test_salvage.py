"""Every whole record of a damaged recording is used, and the damage is said."""

import gzip
import lzma
import random
import shutil
import subprocess
from itertools import accumulate
from pathlib import Path

import pytest
from support import DEMO, ROOT, Event, LinuxPerf, Simpleperf, random_recording, small_app
from support.encoding import record, u32, u64, zstd
from support.recording import HEADER_SIZE, Feature, Record

COMMANDS = ["report", "stackcollapse", "script", "summary", "export --format jsonl"]
STACKS = {"main;a": 1, "main;b": 2, "main;c": 4, "main;d": 8}


def weight_read(scorch, *arguments, stdin=b""):
    """Checks for one warning, and a failure under --strict. Returns the weight and the warning."""
    assert scorch("stackcollapse", "--strict", *arguments, stdin=stdin, status=1).out == ""
    result = scorch("stackcollapse", *arguments, stdin=stdin)
    (warning,) = [line for line in result.err.splitlines() if "`scorch s" not in line]
    return sum(int(line.split()[-1]) for line in result.lines), warning


def record_ends(recording):
    """Where each record of an uncompressed recording ends in its file."""
    start = recording.to_bytes().index(b"".join(recording.records))
    return list(accumulate(map(len, recording.records), initial=start))[1:]


def read_every_cut(scorch, recording):
    """For each size of the file: the number of samples read, and how that went."""
    command = [scorch.helper("read_every_cut"), recording.write()]
    output = subprocess.run(command, env=scorch.env, stdout=subprocess.PIPE, check=True).stdout
    lines = (line.split() for line in output.decode().splitlines())
    return {int(size): (int(samples), outcome) for size, samples, outcome in lines}


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf, lambda: LinuxPerf(pipe=True)])
def test_a_cut_at_any_offset_keeps_every_whole_sample(scorch, recorder):
    recording = small_app(recorder(), STACKS)
    ends = record_ends(recording)[-len(STACKS) :]
    # Nothing says how long a pipe should be, so one that ends between records looks whole.
    whole_sizes = ends if getattr(recording, "pipe", False) else [len(recording.to_bytes())]
    cuts = read_every_cut(scorch, recording)
    assert len(cuts) == len(recording.to_bytes()) + 1
    for size, (samples, outcome) in cuts.items():
        assert samples == sum(end <= size for end in ends), size
        if samples:
            assert outcome == ("whole" if size in whole_sizes else "damaged"), size
        elif len(whole_sizes) == 1:
            assert outcome == "refused", size


class FlushedOften(Simpleperf):
    """Compressed with a frame for each record, so it is known what a cut leaves readable."""

    def frames(self):
        return [record(Record.COMPRESSED, zstd(plain)) for plain in self.records]

    def data(self):
        return b"".join(self.frames())


def test_a_cut_at_any_offset_of_a_compressed_file_keeps_every_whole_block(scorch):
    recording = small_app(FlushedOften(), STACKS)
    ends = list(accumulate(map(len, recording.frames()), initial=recording.data_offset()))
    starts, ends = ends[-len(STACKS) - 1 : -1], ends[-len(STACKS) :]
    full_size = len(recording.to_bytes())
    for size, (samples, outcome) in read_every_cut(scorch, recording).items():
        assert sum(end <= size for end in ends) <= samples <= sum(at < size for at in starts), size
        assert outcome == ("whole" if size == full_size else "damaged" if samples else "refused")


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
def test_a_cut_inside_a_compressed_record_keeps_the_blocks_before_it(scorch, recorder):
    recording = random_recording(1, 4000, recorder(compressed=True))
    assert len(recording.data()) < 2 * recording.piece_size
    Path("perf.data").write_bytes(recording.to_bytes()[: recording.piece_size * 2 // 3])
    assert weight_read(scorch)[0] > 0


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_reads_a_cut_file_and_points_to_the_lost_symbols(scorch, command):
    Path("cut.data").write_bytes(DEMO.read_bytes()[:100_000])
    result = scorch(*command.split(), "-i", "cut.data")
    assert "render-1" in result.out
    assert "cut.data" in result.err and "--symfs" in result.err
    scorch(*command.split(), "-i", "cut.data", "--strict", status=1)


def test_a_pipe_that_ends_inside_a_record(scorch):
    data = small_app(LinuxPerf(pipe=True), STACKS).to_bytes()
    assert weight_read(scorch, "-i", "-", stdin=data[:-5])[0] == 7


@pytest.mark.parametrize("compressed", [False, True])
def test_a_killed_perf_record(scorch, compressed):
    recording = small_app(LinuxPerf(compressed=compressed), STACKS)
    recording.finish_round()
    data = bytearray(recording.write().read_bytes()[: recording.data_offset()] + recording.data())
    data[48:56] = u64(0)
    Path("perf.data").write_bytes(data)
    assert weight_read(scorch)[0] == 15
    assert scorch.folded() == {f"app;{stack}": weight for stack, weight in STACKS.items()}


@pytest.mark.parametrize("attr_size", [112, 128, 136])
@pytest.mark.parametrize("ids", [[[]], [[7]], [[7, 8, 9], [10, 11, 12]]])
@pytest.mark.parametrize("compressed", [False, True])
def test_a_killed_simpleperf_record(scorch, attr_size, ids, compressed):
    events = [Event(name, ids=own) for name, own in zip(["cpu-clock", "page-faults"], ids)]
    recording = small_app(Simpleperf(*events, compressed=compressed), STACKS)
    recording.attr_size = attr_size
    tables = recording.to_bytes()[HEADER_SIZE : recording.data_offset()]
    Path("perf.data").write_bytes(bytes(HEADER_SIZE) + tables + recording.data())
    weight, warning = weight_read(scorch)
    assert weight == 15 and "--symfs" in warning


@pytest.mark.parametrize(
    "feature, body",
    [
        (Feature.BUILD_ID, record(Record.BUILD_ID, bytes(4))),
        (Feature.ARCH, u32(1000) + b"arm"),
        (Feature.CMDLINE, u32(2**31)),
        (Feature.META_INFO, b"key\0never ends"),
        (Feature.TRACING_DATA, b"\x17\x08\x44tracing0.5\0"),
    ],
)
def test_a_damaged_section_costs_only_that_section(scorch, feature, body):
    recording = small_app(Simpleperf(), {"main;a": 3})
    recording.features[feature] = body
    recording.write()
    assert weight_read(scorch)[0] == 3
    assert scorch.folded() == {"app;main;a": 3}


def test_damaged_stored_symbols_cost_only_the_names(scorch):
    recording = small_app(Simpleperf(), {"main;a": 3})
    recording.features[Feature.FILE2] = u32(2**30) + b"\xff" * 20
    recording.write()
    assert weight_read(scorch)[0] == 3


def test_one_bad_build_id_entry_leaves_the_earlier_ones_in_force(scorch):
    recording = small_app(LinuxPerf(), {"a": 1})
    recording.build_ids["/lib/libapp.so"] = b"another build"
    recording.features[Feature.BUILD_ID] = recording.build_id_records()[0] + u32(67, 3)
    recording.write()
    assert scorch.folded() == {"app;unknown": 1}


BETWEEN_B_AND_C = 1_000_004_500  # A time that puts it in the same place when records are sorted.
DAMAGED_RECORDS = {
    "size zero": u32(Record.SAMPLE, 0),
    "size below the header's": u32(Record.COMM, 4 << 16),
    "size past the end": u32(Record.SAMPLE, 0xFFF0 << 16),
    "sample too short": record(Record.SAMPLE, bytes(16), 2),
    "chain too long": record(
        Record.SAMPLE, u64(1, 100, BETWEEN_B_AND_C, 100, 0, 1, 2**61 + 1), 2
    ),
    "map too short": record(Record.MMAP2, bytes(40), 2),
}


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
@pytest.mark.parametrize("damage", DAMAGED_RECORDS)
def test_a_damaged_record_ends_the_reading_and_its_offset_is_given(scorch, recorder, damage):
    recording = small_app(recorder(), STACKS)
    offset = record_ends(recording)[-3]
    recording.records.insert(-2, DAMAGED_RECORDS[damage])
    recording.write()
    weight, warning = weight_read(scorch)
    assert weight == 3 and f"{offset:#x}" in warning


def test_an_id_for_an_event_that_does_not_exist_is_damage(scorch):
    recording = small_app(Simpleperf(), {"a": 3})
    recording.add(Record.EVENT_ID, u64(1, 99, 777))
    recording.write()
    assert weight_read(scorch)[0] == 3


@pytest.mark.parametrize("command", COMMANDS)
def test_with_nothing_to_recover_there_is_no_empty_report(scorch, command):
    recording = small_app(Simpleperf(), STACKS)
    Path("perf.data").write_bytes(recording.to_bytes()[: record_ends(recording)[1] + 5])
    assert "perf.data" in scorch.refuses(*command.split())


@pytest.mark.parametrize("recorder", [Simpleperf, LinuxPerf])
def test_flipped_bytes_never_crash(scorch, recorder):
    dice = random.Random(1)
    whole = random_recording(1, 10, recorder()).to_bytes()
    for _ in range(40):
        data = bytearray(whole)
        for _ in range(3):
            data[dice.randrange(len(data))] = dice.choice([0, 1, 0x7F, 0x80, 0xFF])
        Path("perf.data").write_bytes(data)
        result = scorch(*dice.choice([["report", "-g"], ["script", "--header"]]), status=None)
        assert result.status == 0 or result.err


def zipped(data):
    Path("inner.data").write_bytes(data)
    return Path(shutil.make_archive("archive", "zip", base_dir="inner.data")).read_bytes()


@pytest.mark.parametrize(
    "pack, words",
    [
        (lambda data: b"", ["empty"]),
        (lambda data: zstd(gzip.compress(data)), ["twice", "unzstd"]),
        (lzma.compress, ["xz"]),
        (zipped, ["zip", "unzip"]),
        (lambda data: (ROOT / "tests/golden/report.txt").read_bytes(), ["text", "report"]),
    ],
)
def test_another_kind_of_file_is_named_as_what_it_is(scorch, pack, words):
    Path("input").write_bytes(pack(small_app(Simpleperf(), STACKS).to_bytes()))
    message = scorch.refuses("report", "-i", "input")
    assert message.count("\n") == 1 and all(word in message for word in ["input", *words])


def test_a_folder_without_recordings_is_named_as_such(scorch):
    Path("photos").mkdir()
    message = scorch.refuses("report", "-i", "photos")
    assert "photos" in message and "folder" in message


def test_a_recording_that_shrinks_while_it_is_read_is_an_error(scorch):
    recording = random_recording(1, 500)
    recording.records += recording.records[-500:] * 400
    path = recording.write()
    command = [scorch.path, "script", "--jobs", "1"]
    pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    with subprocess.Popen(command, env=scorch.env, **pipes) as process:
        process.stdout.read(1)  # It cannot get far ahead of the pipe.
        path.write_bytes(b"")
        message = process.communicate()[1].decode()
    assert process.returncode == 1 and "perf.data" in message
