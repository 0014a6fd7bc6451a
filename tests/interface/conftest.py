import os

import pytest

from .support import CUBE, FLAGS, KERNEL, VECTOR, git, write


@pytest.fixture(autouse=True)
def workdir(tmp_path, tmp_path_factory, monkeypatch):
    """Run each test in an empty folder, away from the user's cache, git settings and CI variables."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_")) or name in ("NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    folder = tmp_path.resolve() / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def project():
    """A correct kernel for the 950 whose handshake spans two headers."""
    write("op/arch35/relay.asc", KERNEL)
    write("op/arch35/flags.h", FLAGS)
    write("op/arch35/cube.h", CUBE)
    write("op/arch35/vector.h", VECTOR)


@pytest.fixture
def repository(project):
    git("init", "-q", "-b", "main")
    git("add", ".")
    git("commit", "-qm", "Start")
