import shutil

import pytest
import pytest_asyncio

from tests.lsp.editor import start


@pytest.fixture(scope="session", autouse=True)
def compiled(checker):
    """The servers share the cache that this fills."""
    checker.load()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_editor(tmp_path_factory):
    async with start(tmp_path_factory.mktemp("home"), model=True) as editor:
        editor.open("untitled:warm-up", "See you.")
        await editor.loaded()
        yield editor


@pytest_asyncio.fixture(loop_scope="session")
async def editor(shared_editor):
    """One server, with its model loaded, serves most tests."""
    yield shared_editor
    while shared_editor.buffers:
        shared_editor.buffers.popitem()[1].close()
    shared_editor.client.messages.clear()
    shared_editor.push_settings(None)
    shutil.rmtree(shared_editor.home / "config", ignore_errors=True)


@pytest.fixture
def note(tmp_path):
    """The path of a document in a project of its own."""
    (tmp_path / ".git").touch()
    return tmp_path / "note é.md"
