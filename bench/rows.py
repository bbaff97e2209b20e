"""What is measured, and each target."""

import re
from collections import Counter
from typing import IO

from . import gate
from .browser import time_page
from .growth import GROWTH_CASES
from .large_cpp import DEBUG_FILE
from .measure import Bench, Command, Failed
from .serial import CORES, time_stages
from .tables import Cells, Figure, Row, Table, duration
from .terminal import time_first_screen, time_keys
from .workloads import FLEET_SIZE

ANDROID_SAMPLES = "simpleperf report-sample --show-callchain"
PERF_REPORT = "perf report --stdio --no-children -g none"
FIREFOX = "export --format firefox"
SAMPLY = "samply import --save-only --unstable-presymbolicate -o profile.json {}"
FLAMEGRAPH = "flamegraph --no_browser -o page.html"
SYMBOLIZER = f"llvm-symbolizer --obj={{stem}}.symbols/{DEBUG_FILE} @{{stem}}.addresses"
# The floor reads only the recorded call chains of one event.
WITHOUT_FLOOR = {"linux-dwarf", "linux-switches"}
GRAPH_DRAWING = re.compile(rb"^[ |]*(--)?([\d.]+%--)? ?")


def row_name(arguments: str, workload: str) -> str:
    words = arguments.removesuffix(FLAMEGRAPH.removeprefix("flamegraph")).split()
    return "-".join(word.lstrip("-") for word in words if word != "{}") + "/" + workload


def label(arguments: str) -> str:
    return "`flamegraph`" if arguments == FLAMEGRAPH else f"`{arguments}`"


def scorch(arguments: str, workload: str) -> Command:
    return Command(f"scorch {arguments}", workload)


def over_floor(bench: Bench, ours: Command, at_most: float | None = None) -> Figure:
    floor = Command("floor {}", ours.workload)
    return Figure(bench.seconds(ours) / bench.seconds(floor), "x", at_most=at_most)


def report_content(report: IO[bytes]) -> tuple[list[bytes], Counter[bytes]]:
    """The table's lines, and the functions of the call graphs.

    The graphs' shares and the order of their ties differ on purpose (docs/compatibility.md).
    """
    table: list[bytes] = []
    graphs: Counter[bytes] = Counter()
    with report:
        for line in report:
            if line.startswith(b" "):
                graphs[GRAPH_DRAWING.sub(b"", line)] += 1
            else:
                table.append(line)
    return table, graphs


def workload_row(name: str) -> Row:
    def measure(bench: Bench) -> Cells:
        floor = Command("floor {}", name)
        with bench.output(floor) as output:
            samples, chains = map(int, re.findall(rb"\d+", output.read()))
        size = Figure(bench.workloads.path(name).stat().st_size / 1e6, " MB")
        if name == "linux-dwarf":  # Its chains are not known until they are unwound.
            return [size, f"{samples:,}", "", ""]
        distinct = Figure(100 * chains / samples, "%")
        return [size, f"{samples:,}", distinct, duration(bench.seconds(floor))]

    return Row(name, [name], measure)


def peer_row(
    arguments: str, workload: str, peer: str, ratio: float, megabytes: float | None = None
) -> Row:
    ours, theirs = scorch(arguments, workload), Command(peer, workload)

    def measure(bench: Bench) -> Cells:
        peer_seconds, seconds = bench.seconds(theirs), bench.seconds(ours)
        if peer == f"simpleperf {arguments}":
            if report_content(bench.output(ours)) != report_content(bench.output(theirs)):
                raise Failed(f"the output differs from that of `{peer}`")
        return [
            duration(seconds),
            duration(peer_seconds),
            Figure(peer_seconds / seconds, "x", at_least=ratio),
            "" if workload in WITHOUT_FLOOR else over_floor(bench, ours),
            Figure(bench.megabytes(ours), " MB", at_most=megabytes),
        ]

    labels = [label(arguments), workload, "`samply import`" if peer == SAMPLY else f"`{peer}`"]
    return Row(row_name(arguments, workload), labels, measure)


def debug_info_row(arguments: str, workload: str, ratio: float, megabytes: float) -> Row:
    ours = scorch(f"{arguments} --symdir {{stem}}.symbols", workload)
    theirs = Command(SYMBOLIZER, workload)

    def measure(bench: Bench) -> Cells:
        peer_seconds, seconds = bench.seconds(theirs), bench.seconds(ours)
        return [
            duration(seconds),
            duration(peer_seconds),
            Figure(peer_seconds / seconds, "x", at_least=ratio),
            Figure(bench.megabytes(ours), " MB", at_most=megabytes),
        ]

    return Row(row_name(arguments, workload), [label(arguments), workload], measure)


def relative_row(arguments: str, workload: str, other: str, at_most: float) -> Row:
    ours, theirs = scorch(arguments, workload), Command(other, workload)

    def measure(bench: Bench) -> Cells:
        other_seconds, seconds = bench.seconds(theirs), bench.seconds(ours)
        ratio = Figure(seconds / other_seconds, "x", at_most=at_most)
        return [duration(seconds), duration(other_seconds), ratio]

    labels = [label(arguments.replace(" {}", "")), workload, f"`{other.replace(' {}', '')}`"]
    return Row(row_name(arguments, workload), labels, measure)


def jobs_row(arguments: str, workload: str) -> Row:
    def measure(bench: Bench) -> Cells:
        one, two = (bench.seconds(scorch(f"{arguments} --jobs {n}", workload)) for n in (1, 2))
        at_least = 1.6 if workload.startswith("linux") else None
        return [duration(one), duration(two), Figure(one / two, "x", at_least=at_least)]

    return Row(row_name(arguments, workload), [label(arguments), workload], measure)


def serial_row(arguments: str, workload: str) -> Row:
    has_target = workload in ("android-400k", "linux-fp", "linux-dwarf")

    def measure(bench: Bench) -> Cells:
        stages = time_stages(bench, scorch(f"{arguments} --jobs 2", workload))
        parts = (stages.alone, stages.produce, stages.commit, stages.load, stages.uneven)
        return [
            duration(stages.total),
            *(Figure(100 * part / stages.total, "%") for part in parts),
            Figure(100 * stages.serial_share, "%", at_most=10 if has_target else None),
            Figure(stages.allowed_gain, "x"),
        ]

    return Row(row_name(arguments, workload), [label(arguments), workload], measure)


def page_row(workload: str, kilobytes: float) -> Row:
    def measure(bench: Bench) -> Cells:
        bench.run(bench.arguments(scorch(FLAMEGRAPH, workload)))
        page = bench.scratch / "page.html"
        times = time_page(page)
        return [
            Figure(page.stat().st_size / 1000, " KB", at_most=kilobytes),
            Figure(times.paint, " ms", at_most=1500),
            Figure(times.zoom, " ms", at_most=50),
            Figure(times.key, " ms", at_most=50),
        ]

    return Row(workload, [workload], measure)


def browse_row(workload: str) -> Row:
    def measure(bench: Bench) -> Cells:
        summary_seconds = bench.seconds(scorch("summary", workload))
        arguments = bench.arguments(scorch("browse", workload))
        seconds, keys = time_first_screen(arguments), time_keys(arguments)
        return [
            duration(seconds),
            Figure(seconds / summary_seconds, "x", at_most=1.3),
            Figure(1000 * max(key.answer for key in keys), " ms", at_most=50),
            f"{sum(key.whole > 0.05 for key in keys)} of {len(keys)}",
            duration(max(key.whole for key in keys)),
        ]

    return Row(workload, [workload], measure)


def fleet_row(arguments: str) -> Row:
    def measure(bench: Bench) -> Cells:
        together = scorch(arguments, "fleet")
        seconds = bench.seconds(together)
        *command, folder = bench.arguments(together)
        apart = bench.run(["find", folder, "-type", "f", "-exec", *command, "{}", ";"])
        return [
            duration(seconds),
            duration(apart),
            Figure(seconds / apart, "x", at_most=0.5),
            Figure(bench.megabytes(together), " MB", at_most=200),
        ]

    return Row(arguments, [label(arguments)], measure)


def growth_row(arguments: str, usual: str, tenfold: str) -> Row:
    def measure(bench: Bench) -> Cells:
        small, large = (bench.seconds(scorch(arguments, name)) for name in (usual, tenfold))
        return [
            duration(small),
            duration(large),
            Figure(large / small, "x", at_most=12),
            Figure(bench.megabytes(scorch(arguments, tenfold)), " MB", at_most=150),
        ]

    return Row(row_name(arguments, tenfold), [label(arguments), tenfold], measure)


def gate_row(language: str) -> Row:
    def measure(bench: Bench) -> Cells:
        trials, program = bench.workloads.path(f"gate-{language}"), bench.programs["scorch"]
        alarms, finds = (gate.failures(program, trials, build) for build in ("rebuilt", "slower"))
        return [
            str(gate.TRIALS),
            Figure(100 * alarms / gate.TRIALS, "%", at_most=5),
            Figure(100 * finds / gate.TRIALS, "%", at_least=90),
        ]

    return Row(language, [language], measure)


# scorch's arguments, the workload, the peer, how many times faster, and the most megabytes.
PEER_TARGETS = [
    ("report", "android-400k", "simpleperf report", 35, 100),
    ("report --children", "android-40k", "simpleperf report --children", 200, None),
    ("report -g", "android-40k", "simpleperf report -g", 50, None),
    ("stackcollapse", "android-400k", ANDROID_SAMPLES, 120, None),
    ("script", "android-400k", ANDROID_SAMPLES, 80, 100),
    (FLAMEGRAPH, "android-400k", ANDROID_SAMPLES, 30, None),
    ("report", "linux-fp", PERF_REPORT, 8, 300),
    ("stackcollapse", "linux-fp", "perf script", 35, 300),
    ("script", "linux-fp", "perf script", 25, 300),
    (FIREFOX, "linux-fp", SAMPLY, 12, None),
    (FLAMEGRAPH, "linux-fp", "perf script", 10, None),
    ("summary", "linux-switches", "perf script", 10, 200),
    ("stackcollapse", "linux-dwarf", "perf script --no-inline", 12, 300),
    ("stackcollapse --inline", "linux-dwarf", "perf script", 40, 300),
    (FIREFOX, "linux-dwarf", SAMPLY, 5, None),
    ("annotate", "linux-dwarf", "perf script", 15, 400),
]
GROWTH_PAIRS = [("android-400k", "android-4m")] + [
    (f"{case.name}-{case.size // 10}", f"{case.name}-{case.size}") for case in GROWTH_CASES
]

TABLES = [
    Table(
        "workloads",
        "Workloads",
        ["workload", "size", "samples", "distinct raw chains", "floor"],
        [workload_row(name) for name in ("android-40k", "android-400k", "linux-fp", "linux-dwarf")],
    ),
    Table(
        "peers",
        "Beside the peers",
        ["scorch", "workload", "peer", "time", "peer's time", "faster by", "over floor", "memory"],
        [peer_row(*target) for target in PEER_TARGETS],
    ),
    Table(
        "debug-info",
        "Large debug information, beside llvm-symbolizer",
        ["scorch", "workload", "time", "peer's time", "faster by", "memory"],
        [
            debug_info_row(arguments, *target)
            for target in (("large-cpp", 6, 800), ("large-cpp-plain", 12, 250))
            for arguments in ("stackcollapse --inline", "annotate")
        ],
    ),
    Table(
        "startup",
        "Start-up",
        ["scorch", "workload", "beside", "time", "its time", "ratio"],
        [relative_row("report", "android-525", "simpleperf report", 1)]
        + [
            relative_row(arguments, "android-525", "simpleperf report", 4)
            for arguments in ("report --children", "report -g", "stackcollapse", "script")
        ],
    ),
    Table(
        "relative",
        "Beside the floor and other commands",
        ["scorch", "workload", "beside", "time", "its time", "ratio"],
        [
            relative_row("report --children", "android-400k", "floor {}", 3),
            relative_row("report --children", "linux-fp", "floor {}", 3),
            relative_row("summary", "linux-fp", "scorch stackcollapse", 1.3),
            relative_row("diff {} {}", "linux-fp", "scorch stackcollapse", 2.5),
        ],
    ),
    Table(
        "jobs",
        "From one job to two",
        ["scorch", "workload", "one job", "two jobs", "gain"],
        [jobs_row(arguments, workload) for arguments, workload, *_ in PEER_TARGETS],
    ),
    Table(
        "serial",
        "Work that only one thread can do",
        ["scorch", "workload", "processor time", "alone", "replay", "commit", "load", "uneven"]
        + ["serial share", f"allows on {CORES} cores"],
        [serial_row(arguments, workload) for arguments, workload, *_ in PEER_TARGETS],
    ),
    Table(
        "page",
        "The flame graph page",
        ["workload", "size", "first paint", "slowest zoom", "slowest key in search"],
        [page_row("android-525", 250), page_row("android-400k", 8000), page_row("linux-fp", 8000)],
    ),
    Table(
        "browse",
        "The terminal browser",
        ["workload", "first screen", "beside `summary`", "slowest answer"]
        + ["keys that work on past 50 ms", "longest work"],
        [browse_row("android-400k"), browse_row("linux-fp")],
    ),
    Table(
        "gate",
        f"`diff --fail-above {gate.LIMIT_PERCENT}`, with {gate.RUNS} alternating runs a side",
        ["program", "trials", "rebuilds that fail", "slower builds that fail"],
        [gate_row(language) for language in gate.BUILDS],
    ),
    Table(
        "fleet",
        f"A folder of {FLEET_SIZE:,} recordings",
        ["scorch", "one run", "a run for each", "ratio", "memory"],
        [fleet_row("report"), fleet_row("stackcollapse")],
    ),
    Table(
        "growth",
        "Growth",
        ["scorch", "workload", "a tenth of it", "all of it", "ratio", "memory"],
        [growth_row(command, *pair) for pair in GROWTH_PAIRS for command in ("report", "script")]
        + [
            growth_row("report -g --full-callgraph", f"{name}-400", f"{name}-4000")
            for name in ("depth", "recursion")
        ]
        + [growth_row("export --format pprof", "events-400", "events-4000")],
    ),
]
