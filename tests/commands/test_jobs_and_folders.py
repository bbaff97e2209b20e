"""The output depends neither on the number of threads nor on how samples are spread over files."""

from collections import Counter
from pathlib import Path

import pytest
from support import LinuxPerf, Simpleperf, random_recording

COMMANDS = ["report", "report -g callee --sort comm,symbol", "stackcollapse --tid", "script"]
RECORDERS = {
    "simpleperf": Simpleperf,
    "off-cpu": Simpleperf.off_cpu,
    "compressed perf": lambda: LinuxPerf(compressed=True),
}


@pytest.fixture(scope="module", params=RECORDERS)
def long_recording(request, tmp_path_factory):
    """Many batches long, with maps and names that change under the workers' feet."""
    recording = random_recording(1, 2000, RECORDERS[request.param]())
    samples = recording.records[-2000:]
    start = recording.address("lib1_fn0") & ~0xFFFFF
    for turn in range(15):
        time = recording.samples[turn * 100].time
        recording.comm(100, f"render {turn % 3}", tid=101, time=time)
        names = [f"turn{turn % 4}_fn{n}" for n in range(12)]
        recording.library(f"/lib/libturn{turn % 4}.so", names, start=start)
        recording.records += samples
    return recording.write(tmp_path_factory.mktemp("long") / "perf.data")


@pytest.mark.parametrize("command", COMMANDS)
def test_any_number_of_jobs_prints_the_same_bytes(scorch, long_recording, command):
    flags = [*command.split(), "--aggregate-threads", "render.*|io.*", "-i", long_recording]
    one, *others = (scorch(*flags, "--jobs", jobs) for jobs in (1, 2, 8))
    assert len(one.stdout) > 1000
    assert all(other == one for other in others)


def test_stacks_that_recur_are_summed_whole_by_any_number_of_jobs(scorch):
    """So many that each worker keeps sums of its own, and that those displace one another."""
    recording = random_recording(2, 5000)
    once = scorch.folded(recording.write("once.data"))
    recording.records += recording.records[-5000:] * 9
    recording.write()
    comparisons = set()
    for jobs in (1, 2, 4):
        assert scorch.folded("--jobs", jobs) == {stack: 10 * once[stack] for stack in once}
        rows = scorch("report", "-n", "--sort", "symbol", "--jobs", jobs).rows
        assert sum(int(row[1]) for row in rows) == 50_000
        comparisons.add(scorch("diff", "once.data", "perf.data", "--json", "--jobs", jobs).out)
    assert len(comparisons) == 1


@pytest.fixture
def fleet(scorch):
    """A folder of recordings, and the sum of their stacks."""
    total = Counter()
    for seed in range(6):
        total.update(scorch.folded(random_recording(seed, 60).write(f"fleet/{seed}.data")))
    return dict(total)


@pytest.mark.parametrize("jobs", [1, 4])
def test_a_folder_is_the_sum_of_its_recordings(scorch, fleet, jobs):
    assert scorch.folded("-i", "fleet", "--jobs", jobs) == fleet
    assert scorch.folded("-i", *sorted(Path("fleet").iterdir()), "--jobs", jobs) == fleet
    assert f"Event count: {sum(fleet.values())}" in scorch("report", "fleet", "--jobs", jobs).lines


@pytest.mark.parametrize("command", COMMANDS)
def test_a_folder_prints_the_same_bytes_for_any_number_of_jobs(scorch, fleet, command):
    one, many = (scorch(*command.split(), "-i", "fleet", "--jobs", jobs) for jobs in (1, 8))
    assert one.out == many.out != ""


def test_a_bad_file_in_a_folder_is_named_and_skipped(scorch, fleet):
    Path("fleet/3-bad.data").write_bytes(b"PERFILE2" + bytes(50))
    assert scorch.folded("-i", "fleet") == fleet
    assert "3-bad.data" in scorch("stackcollapse", "-i", "fleet").err
    assert "3-bad.data" in scorch.refuses("stackcollapse", "-i", "fleet", "--strict")


def test_a_folder_with_no_good_file_is_a_failure(scorch):
    Path("fleet").mkdir()
    for name in "ab":
        Path(f"fleet/{name}.data").write_bytes(b"PERFILE2" + bytes(50))
    assert "a.data" in scorch.refuses("report", "-i", "fleet")
