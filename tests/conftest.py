"""The fixtures that every Python test can use."""

import sys
from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")

from support import Scorch  # noqa: E402
from support.device_fixtures import device, run  # noqa: E402, F401
from support.environment import forget_the_rest  # noqa: E402
from support.linux_host import WHOLE_FILES, skip_if_it_needs_linux  # noqa: E402
from support.systems import reason_to_skip  # noqa: E402

forget_the_rest()
if sys.platform != "linux":
    sys.addaudithook(skip_if_it_needs_linux)
    collect_ignore = [f"commands/{name}.py" for name in WHOLE_FILES]


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if reason := reason_to_skip(item.path.stem, item.name):
            item.add_marker(pytest.mark.skip(reason=reason))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def scorch(tmp_path_factory: pytest.TempPathFactory) -> Scorch:
    """Runs $SCORCH, or build/scorch, with an empty home folder."""
    return Scorch(tmp_path_factory.mktemp("home"))
