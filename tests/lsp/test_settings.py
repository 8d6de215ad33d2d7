import pytest
from lsprotocol import types

from tests.lsp.editor import start

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "We will recieve the guests tommorow."


async def test_files_of_settings_apply_as_they_change(editor, note):
    configuration = note.with_name("corrigo.toml")
    configuration.write_text('words = ["recieve"]\nseverity = "warning"')
    buffer = editor.open(note, TEXT)
    [diagnostic] = await buffer.shows("tommorow")
    assert diagnostic.severity == types.DiagnosticSeverity.Warning
    configuration.write_text('exclude = ["*.md"]')
    await buffer.shows()
    configuration.unlink()
    await buffer.shows("recieve", "tommorow")


async def test_each_document_pulls_its_own_settings(editor, note):
    buffer, other = editor.open(note, TEXT), editor.open(note.with_name("other.md"), TEXT)
    await buffer.shows("recieve", "tommorow")
    editor.settings |= {
        buffer.uri: {"words": ["recieve"], "dialect": None},
        other.uri: {"words": ["tommorow"]},
    }
    editor.push_settings(None)
    await buffer.shows("tommorow")
    await other.shows("recieve")


@pytest.mark.parametrize("empty", [None, {}, [], {"corrigo": None}, {"corrigo": []}, {"other": {"a": 1}}])
async def test_empty_settings_are_the_defaults(editor, note, empty):
    editor.push_settings({"corrigo": {"words": ["recieve"]}})
    buffer = editor.open(note, TEXT)
    await buffer.shows("tommorow")
    editor.push_settings(empty)
    await buffer.shows("recieve", "tommorow")
    assert not editor.client.messages


async def test_a_bad_setting_is_reported_once_and_the_rest_applies(editor, note):
    editor.push_settings({"corrigo": {"dialect": "[x](command:y)", "words": ["recieve"]}})
    await editor.open(note, TEXT).shows("tommorow")
    await editor.open(note.with_name("other.md"), TEXT).shows("tommorow")
    [message] = await editor.told("dialect")
    assert "](" not in message


async def test_a_client_with_no_capabilities_and_initialization_options(tmp_path, note):
    async with start(tmp_path, offered=types.ClientCapabilities(), options={"words": ["recieve"]}) as editor:
        buffer = editor.open(note, TEXT)
        await buffer.shows("tommorow")
        [edit] = (await buffer.actions(TEXT.index("tommorow")))[0].edit.changes[buffer.uri]
        assert edit.new_text == "tomorrow"
        editor.push_settings({"severity": "hint"})
        [diagnostic] = await buffer.until(lambda found: found[0].severity == types.DiagnosticSeverity.Hint)
        assert buffer.underlined([diagnostic]) == ["tommorow"]


async def test_each_workspace_folder_is_a_project(editor, tmp_path):
    folders = [types.WorkspaceFolder((tmp_path / name).as_uri(), name) for name in ("one", "two")]

    def change(added, removed):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        editor.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    change(folders, [])
    try:
        for name, word, other in [("one", "recieve", "tommorow"), ("two", "tommorow", "recieve")]:
            buffer = editor.open(tmp_path / name / "deep" / "note.md", TEXT)
            await buffer.shows("recieve", "tommorow")
            await buffer.choose(word, "project's dictionary")
            await buffer.shows(other)
            assert (tmp_path / name / "corrigo-words.txt").read_text() == f"{word}\n"
    finally:
        change([], folders)
