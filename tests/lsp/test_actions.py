import asyncio

import pytest
from lsprotocol import types

from tests.lsp.editor import TIMEOUT

pytestmark = pytest.mark.asyncio(loop_scope="session")

TEXT = "We will recieve the guests.\n\nThey come tommorow."
RULE = """
[[rule]]
id = "house-name"
category = "grammar"
description = "The product is called Widget."
message = "See ![this](x) or <b>."
patterns = "gadget -> Widget"
examples = "Install the {gadget|Widget} first."
"""


@pytest.mark.parametrize("offset", [8, 11, 15])
async def test_the_best_fix_is_first_and_preferred(editor, note, offset):
    buffer = editor.open(note, TEXT)
    await buffer.shows("recieve", "tommorow")
    actions = await buffer.actions(offset, only=["quickfix"])
    assert [action for action in actions if action.is_preferred] == [actions[0]]
    assert {action.kind for action in actions} == {"quickfix"}
    assert {a.command.command for a in actions if a.command} <= {
        *editor.server.execute_command_provider.commands
    }
    await buffer.run(actions[0])
    assert buffer.text == TEXT.replace("recieve", "receive")


async def test_no_action_away_from_a_finding_or_of_another_kind(editor, note):
    buffer = editor.open(note, TEXT)
    await buffer.shows("recieve", "tommorow")
    assert not await buffer.actions(2)
    assert not await buffer.actions(10, only=["refactor", "source.fixAll.eslint"])


async def test_actions_follow_the_text_as_it_is_now(editor, note):
    buffer = editor.open(note, TEXT)
    await buffer.shows("recieve", "tommorow")
    buffer.replace("We will recieve", "Now we will all greet")
    assert not await buffer.actions(10)
    await buffer.shows("tommorow")
    await buffer.choose("tommorow", "tomorrow")
    assert buffer.text == "Now we will all greet the guests.\n\nThey come tomorrow."


@pytest.mark.parametrize("only", [["source.fixAll"], None], ids=["on save", "from the menu"])
async def test_fix_all_applies_what_is_certain_and_not_ignored(editor, note, only):
    buffer = editor.open(note, f"{TEXT}\n\nThe fee (ten euros is definately due.\n")
    await buffer.shows("recieve", "tommorow", "(", "definately")
    await buffer.choose("tommorow", "Ignore")
    await buffer.shows("recieve", "(", "definately")
    expected = buffer.text.replace("recieve", "receive").replace("definately", "definitely")
    [action] = [each for each in await buffer.actions(10, only=only) if each.kind == "source.fixAll.corrigo"]
    await buffer.run(action)
    assert buffer.text == expected


async def test_a_word_goes_to_the_projects_dictionary(editor, note):
    buffer, other = editor.open(note, TEXT), editor.open(note.with_name("other.md"), TEXT)
    outside = editor.open("untitled:outside", TEXT)
    await buffer.shows("recieve", "tommorow")
    await buffer.choose("recieve", "project's dictionary")
    await buffer.shows("tommorow")
    await other.shows("tommorow")
    await outside.shows("recieve", "tommorow")
    assert note.with_name("corrigo-words.txt").read_text() == "recieve\n"


async def test_a_word_goes_to_the_users_dictionary(editor):
    buffer = editor.open("untitled:1", TEXT)
    await buffer.shows("recieve", "tommorow")
    assert not [action for action in await buffer.actions(10) if "project" in action.title]
    await buffer.choose("recieve", "your dictionary")
    await buffer.shows("tommorow")
    assert (editor.home / "config/corrigo/corrigo-words.txt").read_text() == "recieve\n"


@pytest.mark.parametrize("where", ["in this project", "everywhere"])
async def test_a_rule_is_turned_off(editor, note, where):
    buffer = editor.open(note, TEXT)
    await buffer.shows("recieve", "tommorow")
    await buffer.choose("recieve", f"Turn off misspelling {where}")
    await buffer.shows()
    folder = editor.home / "config/corrigo" if where == "everywhere" else note.parent
    assert "misspelling = false" in (folder / "corrigo.toml").read_text()


async def test_a_command_that_fails_says_why(editor, note):
    note.with_name("corrigo-words.txt").mkdir()
    buffer = editor.open(note, TEXT)
    await buffer.shows("recieve", "tommorow")
    await buffer.choose("recieve", "project's dictionary")
    await editor.told("corrigo-words.txt: cannot write")


async def test_hover_explains_with_an_example(editor, checker, note):
    buffer = editor.open(note, TEXT)
    diagnostic, _ = await buffer.shows("recieve", "tommorow")
    rule = next(rule for rule in checker.rules() if rule.id == diagnostic.code)

    def hover(column):
        return editor.client.text_document_hover_async(
            types.HoverParams(buffer.id, types.Position(0, column))
        )

    answer = await hover(10)
    assert answer.range == diagnostic.range
    assert all(part in answer.contents.value for part in (diagnostic.message, rule.wrong, rule.right))
    assert await hover(2) is None


async def test_hover_shows_markup_as_text(editor, note):
    note.with_name("corrigo.toml").write_text('rule-files = ["rules.toml"]')
    note.with_name("rules.toml").write_text(RULE)
    buffer = editor.open(note, "A gadget is here.")
    await buffer.shows("gadget")
    answer = await editor.client.text_document_hover_async(types.HoverParams(buffer.id, types.Position(0, 4)))
    assert r"!\[this\](x) or \<b\>" in answer.contents.value


async def test_fix_all_on_save_waits_for_the_whole_check(editor, note):
    filler = "The train leaves at noon.\n\n" * 1000
    buffer = editor.open(note, f"We recieve guests.\n\n{filler}A fence follows.\n\nThey come tommorow.\n")
    await buffer.shows("recieve", "tommorow")
    buffer.replace("follows.", "follows.\n```")
    [action] = await eventually_offered(buffer)
    await buffer.run(action)
    assert "receive" in buffer.text
    assert "tommorow" in buffer.text


async def test_fix_all_spares_a_word_that_was_just_added(editor, note):
    buffer = editor.open(note, "We recieve guests.\n\n" + "The train leaves at noon.\n\n" * 1000)
    await buffer.shows("recieve")
    await eventually_offered(buffer)
    await editor.execute("corrigo.addToDictionary", buffer.uri, "recieve", "project")
    await editor.execute("corrigo.fixAll", buffer.uri)
    assert "recieve" in buffer.text


async def eventually_offered(buffer):
    """The server will not hold up a save for long, and a busy machine may need longer."""
    async with asyncio.timeout(TIMEOUT):
        while not (actions := await buffer.actions(0, only=["source.fixAll.corrigo"])):
            pass
    return actions
