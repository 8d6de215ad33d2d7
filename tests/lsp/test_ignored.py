import json
import shutil
from pathlib import Path

import pytest

from tests.lsp.editor import eventually, start

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "He wrote that they recieve no mail.\n\nWe always recieve our guests.\n"


def stored(home):
    return sorted(home.glob("data/corrigo/ignored/*"))


async def ignoring_the_first(editor, where):
    buffer = editor.open(where, TEXT)
    await buffer.shows("recieve", "recieve")
    await buffer.choose("recieve", "Ignore")
    await only_the_second_shows(buffer)
    return buffer


async def only_the_second_shows(buffer):
    [diagnostic] = await buffer.shows("recieve")
    assert buffer.offset(diagnostic.range.start) == buffer.text.rindex("recieve")


async def test_an_ignored_finding_outlasts_edits_and_a_restart(editor, note):
    before = set(stored(editor.home))
    buffer = await ignoring_the_first(editor, note)
    [file] = set(stored(editor.home)) - before
    buffer.replace("He wrote that they", "A new line.\n\nShe said that we")
    await only_the_second_shows(buffer)
    buffer.save()
    await eventually(lambda: len(json.loads(file.read_text())["hashes"]) == 3)
    buffer.replace("no mail", "few letters")
    await only_the_second_shows(buffer)
    assert not any(word in file.name + file.read_text() for word in ("recieve", "mail", "note"))
    async with start(editor.home) as restarted:
        await only_the_second_shows(restarted.open(note, buffer.text))
    await editor.execute("corrigo.restoreIgnored", buffer.uri)
    await buffer.shows("recieve", "recieve")


async def test_nothing_is_stored_for_an_untitled_document(editor):
    before = stored(editor.home)
    (await ignoring_the_first(editor, "untitled:Untitled-1")).close()
    assert stored(editor.home) == before
    await editor.open("untitled:Untitled-1", TEXT).shows("recieve", "recieve")


async def test_version_1_is_still_read(editor):
    shutil.copytree(
        Path(__file__).with_name("version1"), editor.home / "data/corrigo/ignored", dirs_exist_ok=True
    )
    await only_the_second_shows(editor.open("file:///letters/draft.md", TEXT))


async def test_a_newer_version_is_reported_and_kept(editor, note):
    before = set(stored(editor.home))
    buffer = await ignoring_the_first(editor, note)
    [file] = set(stored(editor.home)) - before
    file.write_text('{"version": 2}')
    await editor.told("newer Corrigo")
    await buffer.shows("recieve", "recieve")
    await buffer.choose("recieve", "Ignore")
    assert file.read_text() == '{"version": 2}'
