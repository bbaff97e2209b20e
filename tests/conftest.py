"""The fixtures that every Python test can use."""

from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")

from support import Scorch  # noqa: E402
from support.environment import forget_the_rest  # noqa: E402

forget_the_rest()


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def scorch(tmp_path_factory: pytest.TempPathFactory) -> Scorch:
    """Runs $SCORCH, or build/scorch, with an empty home folder."""
    return Scorch(tmp_path_factory.mktemp("home"))
