"""Runs scorch over many recordings on a Spark cluster. See docs/fleets.md.

Writes every recording's stacks as Parquet, and their sum as folded stacks for `scorch flamegraph`.
"""

import argparse
import os
import subprocess
import sys
from functools import partial
from typing import Iterable, Iterator

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql

# The columns of `scorch export --format jsonl`.
SCHEMA = """
    recording STRING, event STRING, pid LONG, tid LONG, thread STRING, off_cpu BOOLEAN,
    samples LONG, weight LONG, function STRING, binary STRING, address STRING,
    stack ARRAY<STRING>, binaries ARRAY<STRING>, addresses ARRAY<STRING>
"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("list", help="a file of paths, one a line, that every worker can read")
    parser.add_argument("--parquet", required=True, help="a new folder, on shared storage")
    parser.add_argument("--folded", required=True, help="a file on the driver")
    parser.add_argument("--event", help="the event to fold (default: the one with most samples)")
    parser.add_argument("--batch", type=int, default=200, help="recordings for each run of scorch")
    parser.add_argument("--scorch", default="scorch", help="the program, on the workers")
    parser.add_argument("--strict", action="store_true", help="fail on a bad or damaged recording")
    parser.epilog = "Words after -- are options for scorch, such as --symdir DIR."
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_args(words[:end], argparse.Namespace(options=words[end + 1 :]))
    if arguments.batch < 1:
        parser.error("--batch must be at least 1")
    return arguments


def read_list(path: str) -> list[str]:
    try:
        with open(path, encoding="utf-8-sig") as lines:
            return [os.path.abspath(line.strip()) for line in lines if line.strip()]
    except (OSError, UnicodeError) as error:
        sys.exit(f"{path}: cannot read the list of recordings: {error}")


def export_batch(arguments: argparse.Namespace, paths: Iterable[str]) -> Iterator[str]:
    """One run for a whole batch, so that its recordings share their symbol tables."""
    command = [arguments.scorch, "export", "--format", "jsonl", "--jobs", "1", *arguments.options]
    command += ["--strict"] * arguments.strict + ["-i", *paths]
    rows = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as scorch:
        for row in scorch.stdout:
            rows += 1
            yield row
    # Status 1 with no rows is a batch with no good recording, and the driver names those.
    if scorch.returncode and (scorch.returncode != 1 or rows or arguments.strict):
        raise RuntimeError(f"scorch ended with status {scorch.returncode}; see this worker's log")


def choose_event(stacks: DataFrame, wanted: str | None) -> str:
    """Unlike events are never added."""
    counts = stacks.groupBy("event").agg(sql.sum("samples").alias("samples"))
    events = [row.event for row in counts.orderBy(sql.desc("samples"), "event").collect()]
    if not events:
        sys.exit("no recording gave any samples; the workers' logs tell why")
    if wanted and wanted not in events:
        sys.exit(f"no samples of {wanted}; the events are: {', '.join(events)}")
    if not wanted and len(events) > 1:
        others = ", ".join(events[1:])
        print(f"folding {events[0]}, not {others}; choose with --event", file=sys.stderr)
    return wanted or events[0]


def folded_name(name: Column) -> Column:
    return sql.translate(name, ";\n", ": ")


def fold(stacks: DataFrame) -> DataFrame:
    thread = sql.when(sql.col("thread") != "", folded_name(sql.col("thread")))
    line = sql.concat_ws(";", thread, sql.transform("stack", folded_name)).alias("line")
    return stacks.groupBy(line).agg(sql.sum("weight").alias("weight")).orderBy("line")


def write_folded(lines: DataFrame, path: str) -> None:
    partial_path = f"{path}.{os.getpid()}.partial"
    with open(partial_path, "x", encoding="utf-8") as out:
        out.writelines(f"{row.line} {row.weight}\n" for row in lines.toLocalIterator())
    os.replace(partial_path, path)


def export_all(spark: SparkSession, arguments: argparse.Namespace, paths: list[str]) -> DataFrame:
    size = arguments.batch
    batches = [paths[start : start + size] for start in range(0, len(paths), size)]
    rows = spark.sparkContext.parallelize(batches, len(batches))
    rows = rows.flatMap(partial(export_batch, arguments))
    spark.read.json(rows, SCHEMA, mode="FAILFAST").write.parquet(arguments.parquet)
    return spark.read.schema(SCHEMA).parquet(arguments.parquet)


def name_skipped(stacks: DataFrame, paths: list[str]) -> None:
    exported = {row.recording for row in stacks.select("recording").distinct().toLocalIterator()}
    for path in sorted(set(paths) - exported):
        print(f"{path}: skipped, as it gave no samples; a worker's log tells why", file=sys.stderr)


def main() -> None:
    arguments = parse_arguments()
    paths = read_list(arguments.list)
    if not paths:
        sys.exit(f"{arguments.list}: lists no recordings")
    with SparkSession.builder.appName("scorch").getOrCreate() as spark:
        stacks = export_all(spark, arguments, paths)
        name_skipped(stacks, paths)
        event = choose_event(stacks, arguments.event)
        write_folded(fold(stacks.where(stacks.event == event)), arguments.folded)


if __name__ == "__main__":
    main()
