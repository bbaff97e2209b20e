"""Runs integrations/spark on a local cluster of two workers, bound to loopback."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import DEMO, ROOT, Event, Simpleperf

JOB = ROOT / "integrations" / "spark" / "fold_recordings.py"
SETTINGS = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.cores.max": "2",
    "spark.scheduler.minRegisteredResourcesRatio": "1",  # Start only when both workers are up.
    "spark.scheduler.maxRegisteredResourcesWaitingTime": "600s",
    "spark.log.level": "ERROR",
}


@pytest.fixture(scope="module")
def spark_env(tmp_path_factory):
    """The workers write under SPARK_HOME, so that is a folder of links to the real one."""
    found = subprocess.run(
        [ROOT / "packages" / "from-conda", "spark-submit", "pyspark", "openjdk=17"],
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    programs = Path(found.stdout.strip()).resolve().parent
    env = os.environ | {"PATH": f"{programs}:{os.environ['PATH']}"}
    installed = programs.parent
    if not (installed / "jars").is_dir():
        finder = ["python3", programs / "find_spark_home.py"]
        installed = Path(subprocess.check_output(finder, env=env, text=True).strip())
    home = tmp_path_factory.mktemp("spark")
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(installed / name)
    scala = next(home.glob("jars/spark-core_*.jar")).name.split("_")[1].split("-")[0]
    return env | {
        "SPARK_HOME": str(home),
        "SPARK_SCALA_VERSION": scala,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
        "SPARK_LOCAL_DIRS": str(home / "scratch"),
    }


def submit(env, *arguments):
    command = [f"{env['SPARK_HOME']}/bin/spark-submit", "--master", "local-cluster[2,1,1024]"]
    command += [f"--conf={key}={value}" for key, value in SETTINGS.items()]
    return subprocess.run(
        [*command, JOB, *arguments],
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
    )


def write_fleet(folder: Path) -> None:
    for number in range(9):
        recording = Simpleperf(Event("cpu-clock:u", kind=(1, 0)), Event("page-faults"))
        recording.comm(100 + number, f"app;{number % 3}")
        recording.library("/lib/libapp.so", ["main", "a;b", "two\nlines", "naïve"])
        recording.sample(["main", "a;b"], period=2**54 + number)
        recording.sample(["main", "two\nlines", "naïve"], period=number + 1)
        recording.sample("main", event=1, period=1000)
        recording.write(folder / f"device {number}.data")
    shutil.copy(DEMO, folder / "demo.data")


def test_the_cluster_gives_what_one_machine_gives(scorch, spark_env):
    write_fleet(Path("fleet"))
    good = sorted(map(str, Path("fleet").iterdir()))
    bad = ["empty.data", "missing.data", "missing too.data"]
    Path("empty.data").touch()
    # In batches of two: the first is all bad, the second half bad.
    Path("list.txt").write_text("\ufeff" + "\r\n".join(bad + good) + "\r\n\r\n")
    # Each executor has a working folder of its own.
    witness = Path("witness").absolute()
    witness.write_text(f'#!/bin/sh\npwd >>"{witness}.log"\nexec "{scorch.path}" "$@"\n')
    witness.chmod(0o755)

    outputs = ["--parquet", Path("stacks").absolute(), "--folded", "fleet.folded"]
    done = submit(spark_env, "list.txt", *outputs, "--batch", "2", "--scorch", witness)

    assert done.returncode == 0, done.stdout
    one_machine = scorch("stackcollapse", "-i", "fleet", "--event", "cpu-clock:u")
    assert Path("fleet.folded").read_text() == one_machine.out
    assert len(set(Path("witness.log").read_text().splitlines())) == 2
    skipped = [line for line in done.stdout.splitlines() if ": skipped, as" in line]
    assert sorted(Path(line.split(": ")[0]).name for line in skipped) == sorted(bad)
    assert "not page-faults" in done.stdout
    assert any(Path("stacks").glob("*.parquet"))
    scorch("flamegraph", "fleet.folded", "--no_browser", "-o", "fleet.html")
