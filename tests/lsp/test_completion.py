import asyncio

import pytest
import pytest_asyncio
from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled

from tests.lsp.editor import TIMEOUT

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def loaded(editor, checker):
    checker.load_completion()
    buffer = editor.open("untitled:completion", "Thank you very mu")
    async with asyncio.timeout(TIMEOUT):
        while not (await buffer.complete(len(buffer.text))).items:
            assert not editor.client.messages
            await asyncio.sleep(0.2)


async def test_items_replace_the_prefix_and_keep_the_engines_order(editor, checker, note):
    buffer = editor.open(note, "😀\r\n\r\n😀 A visa is not necc")
    answer, end = await buffer.complete(len(buffer.text)), len(buffer.text)
    words = [word.text for word in checker.complete(buffer.text, end, format="markdown")]
    assert "necessary" in words
    assert [
        item.text_edit.new_text for item in sorted(answer.items, key=lambda item: item.sort_text)
    ] == words
    assert all(item.text_edit.range == buffer.range(end - 4, end) for item in answer.items)
    assert {item.filter_text for item in answer.items} == {"necc"}
    assert answer.is_incomplete


async def test_the_next_word_needs_no_prefix(editor, note):
    buffer = editor.open(note, "Thank you very ")
    assert "much" in [item.label for item in (await buffer.complete(len(buffer.text))).items]


async def test_prose_only(editor, tmp_path):
    buffer = editor.open(tmp_path / "a.py", "# This is not neces\nneces", "python")
    assert (await buffer.complete(buffer.text.index("\n"))).items
    assert not (await buffer.complete(len(buffer.text))).items


async def test_it_can_be_turned_off(editor, note):
    editor.push_settings({"corrigo": {"completion": False}})
    assert await editor.open(note, "Thank you very mu").complete(17) is None


async def test_it_answers_while_a_long_check_runs(editor, note):
    long = editor.open(note, "".join(f"Tram {number} leaves tommorow.\n\n" for number in range(3000)))
    await long.first()
    assert (await long.complete(len("Tram 0 lea"))).items
    assert len(long.published()[-1]) < 3000


async def test_it_can_be_cancelled(editor, note):
    buffer = editor.open(note, "".join(f"Ferry {number} sails at noon.\n\n" for number in range(2000)))
    params = types.CompletionParams(buffer.id, types.Position(0, 10))
    request = editor.client.protocol.send_request(types.TEXT_DOCUMENT_COMPLETION, params, msg_id="doomed")
    editor.client.cancel_request(types.CancelParams("doomed"))
    with pytest.raises(JsonRpcRequestCancelled):
        await asyncio.wrap_future(request)
