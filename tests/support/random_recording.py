"""A varied recording that is the same for the same seed, for property tests."""

import random

from .recording import Recording
from .simpleperf import Simpleperf

LIBRARIES = 3
FUNCTIONS_PER_LIBRARY = 12
KERNEL_FUNCTIONS = ["syscall_entry", "vfs_read", "copy_to_user"]
THREADS = {(100, 100): "app", (100, 101): "render", (100, 102): "io pool", (200, 200): "child"}


def random_recording(seed: int, samples: int = 300, into: Recording | None = None) -> Recording:
    """Fills `into`, by default a Simpleperf. Its `samples` then say what is in it.

    It has the threads of THREADS, recursion, kernel frames and uneven periods, spread over all its
    events. Every frame has a name, and no two functions share one.
    """
    dice = random.Random(seed)
    recording = into or Simpleperf()
    recording.kernel(KERNEL_FUNCTIONS)
    recording.comm(100, "app")
    functions = []
    for library in range(LIBRARIES):
        names = [f"lib{library}_fn{n}" for n in range(FUNCTIONS_PER_LIBRARY)]
        recording.library(f"/system/lib64/lib{library}.so", names)
        functions += names
    for (pid, tid), name in list(THREADS.items())[1:]:
        recording.fork(100, pid, tid=tid)
        recording.comm(pid, name, tid=tid)

    callees = {name: dice.sample(functions, 3) for name in functions}
    for _ in range(samples):
        stack = [dice.choice(functions[:2])]
        while dice.random() < 0.8:
            stack.append(dice.choice(callees[stack[-1]]))
        if dice.random() < 0.2:
            stack += KERNEL_FUNCTIONS[: dice.randint(1, len(KERNEL_FUNCTIONS))]
        pid, tid = dice.choice(list(THREADS))
        recording.sample(
            stack,
            pid=pid,
            tid=tid,
            cpu=dice.randrange(4),
            event=dice.randrange(len(recording.events)),
            period=dice.randint(1, 500_000),
            time=recording.time + dice.randint(1, 500) * 1000,
        )
    return recording
