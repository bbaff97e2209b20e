"""A starting point for tests that care about samples and not about how they are named."""

from string import ascii_lowercase
from typing import TypeVar

from .recording import Recording

AnyRecording = TypeVar("AnyRecording", bound=Recording)
FUNCTIONS = ["main", "work", "idle", *ascii_lowercase[:6]]


def small_app(recording: AnyRecording, stacks: dict[str, int] | None = None) -> AnyRecording:
    """Adds process 100, "app", with FUNCTIONS in /lib/libapp.so, and a sample for each stack."""
    recording.comm(100, "app")
    recording.library("/lib/libapp.so", FUNCTIONS)
    for stack, period in (stacks or {}).items():
        recording.sample(stack, period=period)
    return recording
