"""Writes the golden files again, with simpleperf and perf: remake.py PATH/TO/simpleperf"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
DEMO = HERE.parents[1] / "examples" / "demo" / "perf.data"
LINUX = HERE / "linux"

# The arguments are the same for the original tool and for scorch.
REPORTS = {
    "report": "report",
    "report-children": "report --children -n --sort dso,symbol",
    "report-csv": "report --csv --sort comm,dso",
    "report-callers": "report -g --sort symbol --percent-limit 10",
    "report-callees": "report -g callee --sort symbol --percent-limit 10 --max-stack 2",
}
PERF_SCRIPT = "script -F comm,pid,tid,time,period,event,ip,sym,symoff,dso"
PERF_REPORT = "report --stdio --quiet --children -g none -n --sort sym"
SAMPLES_KEPT = 20


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def values(sample, key):
    return re.findall(rf"^ +{key}: (.*)$", sample, re.MULTILINE)


def folded(samples):
    weights = Counter()
    for sample in samples:
        stack = values(sample, "thread_name") + values(sample, "symbol")[::-1]
        weights[";".join(stack)] += int(values(sample, "event_count")[0])
    return "".join(f"{stack} {weight}\n" for stack, weight in sorted(weights.items()))


def sample_line(sample):
    """Thread, its id, microseconds, period, event, and then the frames."""
    keys = ("thread_name", "thread_id", "time", "event_count", "event_type")
    name, tid, time, period, event = (values(sample, key)[0] for key in keys)
    frames = map("{} ({})".format, values(sample, "symbol"), values(sample, "file"))
    return "\t".join([name, tid, str(int(time) // 1000), period, event, *frames]) + "\n"


def from_simpleperf(simpleperf):
    for name, arguments in REPORTS.items():
        (HERE / f"{name}.txt").write_text(run(simpleperf, *arguments.split(), "-i", DEMO))
    text = run(simpleperf, "report-sample", "--show-callchain", "--remove-gaps", "0", "-i", DEMO)
    samples = text.split("\nsample:\n")[1:]
    samples.sort(key=lambda sample: int(values(sample, "time")[0]))
    (HERE / "stackcollapse.txt").write_text(folded(samples))
    (HERE / "samples.txt").write_text("".join(map(sample_line, samples[:SAMPLES_KEPT])))


def from_perf():
    with tempfile.TemporaryDirectory() as root:
        recorded_folder = Path(root, "tmp", "golden")
        shutil.copytree(LINUX, recorded_folder)
        for name, arguments in (("script", PERF_SCRIPT), ("report", PERF_REPORT)):
            where = ["--symfs", root, "-i", recorded_folder / "linux.data"]
            (LINUX / f"{name}.txt").write_text(run("perf", *arguments.split(), *where))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    from_simpleperf(sys.argv[1])
    from_perf()
