"""The guides run as they stand, and reach the conclusions that they show."""

import re
from pathlib import Path

import pytest
from support import ROOT, FileType, Simpleperf, Symbol
from support.device import Device
from support.examples import run_examples
from support.real_perf import may_record

MS = 1_000_000


def without_figures(line):
    """Also without what depends on the C library, and on how busy the machine is."""
    return re.sub(r"[+-]?\d[\d.,]*%?|@\S+|Preempted", "", line).split()


def follow(scorch, guide, env=None):
    """Figures differ from run to run, so each shown line must have the words of a printed one."""
    Path("examples").symlink_to(ROOT / "examples")
    for shown, output in run_examples(scorch, ROOT / "docs" / "guides" / guide, env):
        printed = [without_figures(line) for line in output.splitlines()]
        for words in map(without_figures, shown):
            assert words in [[], ["..."], *printed], f"{' '.join(words)} is not in\n{output}"


def janky_app():
    """Draws 60 frames of 8 ms. The 20th also decodes a picture, and the 40th waits for a query."""
    draw = "android.os.Looper.loop;android.view.Choreographer.doFrame;com.example.app.Feed.bind"
    layout, decode = (
        f"{draw};android.view.View.measure",
        f"{draw};com.example.app.Thumbnails.decode",
    )
    query = f"{draw};com.example.app.Store.unreadCount;java.lang.Object.wait"
    idle = "android.os.Looper.loop;android.os.MessageQueue.nativePollOnce"
    methods = sorted({name for stack in (layout, decode, query, idle) for name in stack.split(";")})
    symbols = [Symbol(0x100 * number, 0x100, name) for number, name in enumerate(methods)]
    recording = Simpleperf.off_cpu()
    recording.comm(4321, "com.example.app")
    recording.store_symbols("/data/app/base.vdex", symbols, FileType.DEX)
    recording.mmap("/data/app/base.vdex", 0x9000_0000, 0x1000)

    def sample(stack, after_ms, **fields):
        frames = [0x9000_0010 + 0x100 * methods.index(name) for name in stack.split(";")]
        recording.sample(frames, time=recording.time + after_ms * MS, period=MS, **fields)

    def wait(stack, ms):
        sample(stack, 0, event=1)
        recording.switch(out=True, time=recording.time)
        recording.switch(out=False, time=recording.time + ms * MS)

    for frame in range(1, 61):
        for stack in [layout] * 8 + [decode] * (90 if frame == 20 else 0):
            sample(stack, 1)
        if frame == 40:
            wait(query, 45)
        wait(idle, 8)
    return recording.to_bytes()


def test_an_android_app_janks(scorch, tmp_path_factory):
    follow(scorch, "jank.md", Device(tmp_path_factory.mktemp("device"), janky_app()).env)


@pytest.mark.parametrize(
    "guide, event",
    [("server.md", "sched:sched_switch"), ("gate.md", "cpu-clock:u"), ("names.md", "cpu-clock:u")],
)
def test_a_guide_on_this_machine(scorch, guide, event):
    if not may_record(event):
        pytest.skip(f"perf may not record {event} here")
    follow(scorch, guide)
