"""The system that the scorch under test was built for, and the tests that do not apply to it.

$SCORCH_SYSTEM names it where it is not the one that runs the tests: "Windows" under Wine, and
"Darwin" for a build with SCORCH_AS_DARWIN.
"""

import os
import platform
from fnmatch import fnmatchcase

SYSTEM = os.environ.get("SCORCH_SYSTEM", platform.system())
IGNORES_CASE = SYSTEM in ("Darwin", "Windows")

# Reasons, each with patterns for FILE::TEST, less "test_" and ".py".
ONLY_ON_LINUX = {
    "it records this machine, or looks at its kernel or processes": ["record_local::*"],
}
NOT_ON_WINDOWS = {
    "libscorch is not built there, and Linux cannot load the DLL": ["library::*", "drop_in::*"],
}
LEFT_OUT = {"Darwin": ONLY_ON_LINUX, "Windows": ONLY_ON_LINUX | NOT_ON_WINDOWS}


def reason_to_skip(file: str, test: str) -> str | None:
    name = f"{file.removeprefix('test_')}::{test.removeprefix('test_')}"
    for reason, patterns in LEFT_OUT.get(SYSTEM, {}).items():
        if any(fnmatchcase(name, pattern) for pattern in patterns):
            return f"not on {SYSTEM}: {reason}"
    return None
