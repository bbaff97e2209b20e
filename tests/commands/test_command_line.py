"""The parser, and all that is generated from the option tables."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
from support import ROOT, Simpleperf

COMMANDS = (
    "summary browse report flamegraph diff annotate stackcollapse script export symbols"
    " record archive help"
).split()


@pytest.fixture(autouse=True)
def recordings(in_empty_folder):
    """Processes 1 to 3 weigh 1, 10 and 100 in perf.data, and a thousand times that in "other"."""
    for path, scale in ("perf.data", 1), ("other", 1000):
        recording = Simpleperf()
        for pid in 1, 2, 3:
            recording.comm(pid, f"app{pid}")
            recording.library("/lib/libapp.so", ["main", "work"])
            recording.sample("main;work", period=scale * 10 ** (pid - 1))
        recording.write(path)


def flags_of(scorch, command):
    options = re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)", scorch(command, "--help").out, re.MULTILINE)
    return {flag for names in options for flag in names.split(", ")}


@pytest.mark.parametrize(
    "line, weight",
    [
        ("", 111),
        ("--pids 1,2", 11),
        ("--include-pid 1 2", 11),
        ("--include_pid=1 --include-pid 0x3", 101),
        ("--include-pid 1 other", 1000),
        ("--include-pid 1 -- other", 1000),
        ("--comm app1 app3 other", 101000),
        ("--exclude-thread-name -x --", 111),
        ("-i other perf.data", 111111),
        ("--record_file other -i perf.data", 111111),
        ("other --jobs 0x2 perf.data", 111111),
        ("-iother -j1", 111000),
        ("-i=other --log debug", 111000),
        ("--no-show_art_frames --show-art-frames --no-inline -o -", 111),
    ],
)
def test_the_spellings_of_both_upstream_parsers(scorch, line, weight):
    assert sum(scorch.folded(*line.split()).values()) == weight


def test_standard_input(scorch):
    assert sum(scorch.folded("-i", "-", stdin=Path("other").read_bytes()).values()) == 111000


def test_a_file_named_like_a_flag(scorch):
    Path("other").rename("--help")
    assert sum(scorch.folded("--", "--help").values()) == 111000


def test_a_command_keeps_its_own_meaning_of_a_flag(scorch):
    assert "app1-1;main;work" in scorch.folded("--pid")
    assert "app2" not in scorch("script", "--pid", "1").out


def test_g_takes_only_its_own_words(scorch):
    callers = scorch("report", "-g", "caller", "other").out
    assert scorch("report", "-g", "other").out == callers
    assert scorch("report", "-g", "callee", "other").out != callers


def test_a_file_alone_is_summarised(scorch):
    summary = scorch("summary", "other", "--pids", "1").out
    assert scorch("other", "--pids", "1").out == scorch("--pids", "1", "other").out == summary
    assert "absent.data" in scorch.refuses("absent.data")


def test_general_options_may_precede_the_command(scorch):
    assert scorch("--log", "error", "script").out == scorch("script").out
    assert scorch("--help", "report").out == scorch("help", "report").out


@pytest.mark.parametrize(
    "line, message",
    [
        ("reprot", "did you mean 'report'?"),
        ("flame --help", "did you mean 'flamegraph'?"),
        ("inferno", "did you mean 'flamegraph'?"),
        ("xyzzy", "see 'scorch --help'"),
        ("report --srot comm", "did you mean --sort?"),
        ("report --child", "did you mean --children?"),
        ("report -ignore x", "did you mean --ignore?"),
        ("report --xyzzy", "see 'scorch report --help'"),
        ("report --symfs", "--symfs needs a value"),
        ("report --focus --inline", "--focus needs a value"),
        ("report --strict=yes", "--strict takes no value"),
        ("report --jobs 0", "from 1 to 256"),
        ("report --jobs 1k", "from 1 to 256"),
        ("report --max-stack 4g", "whole number"),
        ("report --max-stack -1", "whole number"),
        ("report --percent-limit nan", "not a number"),
        ("report --percent-limit 1x", "not a number"),
        ("report --log loud", "not one of verbose|"),
        ("report --trace-offcpu sideways", "on-cpu"),
    ],
)
def test_usage_errors(scorch, line, message):
    error = scorch.refuses(*line.split(), status=2)
    assert message in error and error.count("\n") == 1


def test_no_arguments_lists_the_commands(scorch):
    listing = scorch(status=2).out.split("Commands:\n")[1].split("\n\n")[0]
    assert re.findall(r"^  (\w+)", listing, re.MULTILINE) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_help_opens_with_examples_that_use_real_flags(scorch, command):
    result = scorch(command, "--xyzzy", "-h")
    assert result.out.startswith("Examples:\n") and max(map(len, result.lines)) <= 100
    examples = re.findall(
        rf"scorch {command} (.*?)(?:  |(?<!\S)-- | \| |$)", result.out, re.MULTILINE
    )
    used = {word for line in examples for word in line.split() if re.fullmatch(r"--?\w\S*", word)}
    assert {flag.replace("_", "-") for flag in used} <= {
        flag.replace("_", "-") for flag in flags_of(scorch, command)
    }


def test_version_names_the_optional_parts(scorch):
    lines = scorch("--version", env={"PATH": "."}).lines
    assert re.fullmatch(r"scorch \d+\.\d+\.\d+.*", lines[0])
    parts = {line.split()[0]: line for line in lines[2:]}
    assert parts.keys() == {"debuginfod", "llvm-objdump", "adb", "perf", "ncursesw"}
    assert parts["perf"].endswith("not found")
    assert parts["ncursesw"].endswith(("built in", "left out"))
    assert any(line.endswith("/perf") for line in scorch("report", "--version").lines)


def test_the_docs_name_every_shared_option(scorch):
    page = (ROOT / "docs" / "options.md").read_text().replace("_", "-")
    shared = flags_of(scorch, "script") & flags_of(scorch, "symbols")
    assert len(shared) > 30
    assert [flag for flag in shared if not re.search(rf"`{flag}[` ]", page)] == []


def test_manual_pages(scorch):
    scorch("help", "--manuals", "man/man1")
    pages = sorted(Path("man/man1").iterdir())
    assert {page.stem for page in pages} == {"scorch", *(f"scorch-{name}" for name in COMMANDS)}
    lint = subprocess.run(["mandoc", "-Tlint", "-Wwarning", *pages], capture_output=True, text=True)
    assert [line for line in lint.stdout.splitlines() if "missing date" not in line] == []
    shown = subprocess.check_output(["mandoc", "-Tascii", "man/man1/scorch-report.1"], text=True)
    assert flags_of(scorch, "report") <= set(re.split(r"[\s,]+", re.sub(".\b", "", shown)))


@pytest.mark.parametrize(
    "line, offers",
    [
        ("re", "record report"),
        ("ot", "other"),
        ("help di", "diff"),
        ("report --so", "--sort"),
        ("report -g calle", "callee caller"),
        ("script --trace_offcpu of", "off-cpu"),
        ("script -i ot", "other"),
        ("script --symfs f", "folder"),
        ("script --jobs ot", ""),
    ],
)
def test_bash_completion(scorch, line, offers):
    Path("folder").mkdir()
    words = ["scorch", *line.split()]
    script = scorch("help", "--completions", "bash").out
    script += f"COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}\n"
    script += f'_scorch scorch {words[-1]} {words[-2]}; echo "${{COMPREPLY[@]}}"'
    offered = subprocess.check_output(["bash"], input=script, text=True)
    assert sorted(offered.split()) == offers.split()


def test_zsh_completion(scorch):
    """Types at a real zsh, which completes each line and then runs it."""
    Path("_scorch").write_text(scorch("help", "--completions", "zsh").out)
    session = r"""
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D'
        zpty -w shell 'scorch() { echo "$*" >> typed }; echo re""ady'
        zpty -r shell seen '*ready*'
        for line in "$@"; do zpty -w shell "scorch $line"$'\t'; done
        zpty -w shell 'echo fini""shed'
        zpty -r shell seen '*finished*'
    """
    lines = ["stackc", "report --print-ev", "script --trace-offcpu mix", "record --call-graph=f"]
    subprocess.run(["zsh", "-fc", session, "zsh", *lines], check=True, timeout=60)
    assert Path("typed").read_text().splitlines() == [
        "stackcollapse",
        "report --print-event-count",
        "script --trace-offcpu mixed-on-off-cpu",
        "record --call-graph=fp",
    ]
