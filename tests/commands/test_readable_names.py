"""Names read well in every output, and can steer neither a terminal nor a spreadsheet."""

import csv
import gzip
import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from support import Simpleperf
from support.exports import READERS

TEXT_COMMANDS = ["summary", "report", "report -g", "report --csv", "script", "stackcollapse"]
COMMANDS = TEXT_COMMANDS + ["flamegraph perf.data"] + [f"export --format {f}" for f in READERS]


def write_stack(*names, thread="app", library="/data/app/base.vdex"):
    recording = Simpleperf()
    recording.cmdline = ["simpleperf", "record", thread]
    recording.comm(100, thread)
    recording.library(library, names)
    recording.sample(names)
    recording.write()


def written(scorch, command, *flags):
    out = Path("out.svg" if "flamegraph" in command else "out")
    scorch(*command.split(), *flags, "-o", out)
    return (gzip.decompress if "pprof" in command else bytes)(out.read_bytes())


def on_terminal(scorch, command):
    terminal, device = pty.openpty()
    env = scorch.env | {"TERM": "xterm", "NO_COLOR": "1"}
    shown = b""
    with subprocess.Popen([scorch.path, *command.split()], stdout=device, stderr=device, env=env):
        os.close(device)
        with suppress(OSError):  # How Linux ends a terminal's output.
            while piece := os.read(terminal, 65536):
                shown += piece
    os.close(terminal)
    return shown.replace(b"\r\n", b"\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_rusts_default_symbols_lose_their_escapes_and_hash(scorch, command):
    write_stack("_ZN3app4main28_$u7b$$u7b$closure$u7d$$u7d$17h5be0c3a9417d62f8E", library="/app")
    text = written(scorch, command)
    assert b"app::main::{{closure}}" in text and b"::h5be0" not in text


@pytest.mark.parametrize("command", COMMANDS)
def test_an_ambiguous_r8_name_shows_every_method(scorch, command):
    write_stack("k9.a")
    Path("mapping.txt").write_text("Worker -> k9:\n    void load() -> a\n    void save() -> a\n")
    assert b"Worker.load|save" in written(scorch, command, "--proguard-mapping-file", "mapping.txt")


@pytest.mark.parametrize(
    "command",
    TEXT_COMMANDS + ["report --callers red", "export --format csv", "script --cpu 9", "symbols"],
)
def test_control_characters_do_not_reach_a_terminal(scorch, command):
    write_stack("red\x1b[31m", "bell\a\b\x9b", thread="t\x1b[5m", library="/l\x1b[7m.so")
    shown = on_terminal(scorch, command)
    assert not set(shown) & {0x1B, 0x07, 0x08, 0x9B}
    assert rb"\x1b[" in shown or command == "symbols"


@pytest.mark.parametrize("command", TEXT_COMMANDS + ["script --header", "report --header-only"])
def test_a_name_cannot_start_a_line_on_a_terminal(scorch, command):
    write_stack("main", "one\nforged", thread="t\nforged", library="/l\nforged.so")
    shown = on_terminal(scorch, command)
    assert b"forged" in shown and b"\nforged" not in shown


def test_a_filter_keeps_the_same_threads_on_a_terminal(scorch):
    write_stack("main", thread="a\tb")
    assert b"main 1" in on_terminal(scorch, r"stackcollapse --comm a\sb")


def test_a_file_gets_the_recorded_bytes(scorch):
    write_stack("red\x1b[31m")
    assert scorch.folded() == {"app;red\x1b[31m": 1}


@pytest.mark.parametrize(
    "name, cell",
    [("=cmd()", "'=cmd()"), (" +1", "' +1"), ('@f("a",1)', '"\'@f(""a"",1)"'), ("@plt", "@plt")],
)
def test_a_csv_report_guards_formulas(scorch, name, cell):
    write_stack(name)
    assert scorch("report", "--csv", "--sort", "symbol").lines[-1].startswith(f"100.00%,{cell},1,")


@pytest.mark.parametrize("name", ["a,=cmd()", "a\n =cmd()", 'a,"=cmd()"', "=cmd()"])
def test_nor_is_there_a_formula_in_its_heading_or_graphs(scorch, name):
    write_stack("main", "work", name, thread=name)
    scorch("report", "--csv", "-g", "--full-callgraph", "-o", "out")
    with open("out", newline="") as report:
        cells = [cell.strip() for row in csv.reader(report) for cell in row]
    assert any("cmd()" in cell for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)
