import pytest

from corrigo.config import Resolver


@pytest.fixture
def user(tmp_path, monkeypatch):
    """The user's configuration folder, not yet made."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "corrigo"


@pytest.fixture
def project(tmp_path, user):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture
def resolver(checker, user):
    return Resolver(checker)


@pytest.fixture
def write():
    def write(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
