import random

import pytest
from lsprotocol import types

from corrigo.document import MAX_CHARACTERS
from tests.lsp.editor import eventually, start

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLEAN = "The train leaves at noon. We will meet you at the station.\n\n"
LONG = CLEAN * 400
PIECES = [
    "😀",
    "\r\n",
    "\n",
    "\n\n",
    "\r",
    "\u2028",
    "\f",
    "é",
    " ",
    " tommorow ",
    " the the ",
    "```\n",
    "`",
    "",
]


async def test_a_finding_is_a_versioned_diagnostic(editor, note):
    buffer = editor.open(note, "😀 I will recieve it tommorow")
    first, last = await buffer.shows("recieve", "tommorow")
    assert first.range == types.Range(types.Position(0, 10), types.Position(0, 17))
    assert last.range.end == types.Position(0, 29)
    assert (first.severity, first.source) == (types.DiagnosticSeverity.Information, "corrigo")
    assert first.code == "misspelling"
    buffer.replace("recieve", "receive")
    await buffer.shows("tommorow")
    buffer.close()
    await buffer.shows()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-32"])
async def test_other_position_encodings(tmp_path, note, encoding):
    async with start(tmp_path, encoding=encoding) as editor:
        assert editor.server.position_encoding == encoding
        buffer = editor.open(note, "A café\u2028😀 is open tommorow.\r\nWe recieve\fguests.")
        await buffer.shows("tommorow", "recieve")
        await buffer.choose("tommorow", "tomorrow")
        await buffer.shows("recieve")
        assert "😀 is open tomorrow.\r\n" in buffer.text


@pytest.mark.parametrize(
    ("seed", "filler"), [(1, ""), (2, LONG), (3, LONG)], ids=["short", "long", "long too"]
)
async def test_random_edits_end_as_a_fresh_check(editor, checker, note, seed, filler):
    chance = random.Random(seed)
    buffer = editor.open(note, f"We recieve guests.\r\n\r\n{CLEAN * 2}{filler}Come tommorow.")
    await buffer.shows("recieve", "tommorow")
    for _ in range(30):
        begin = chance.randrange(150)
        begin, end = (
            min(offset, len(buffer.text)) for offset in (begin, begin + chance.choice([0, 0, 1, 4]))
        )
        # No position lies between a CR and its LF.
        begin, end = (offset - buffer.text[: offset + 1].endswith("\r\n") for offset in (begin, end))
        buffer.edit(begin, end, chance.choice(PIECES), whole=chance.random() < 0.2)
        if chance.random() < 0.5:
            await buffer.first()
    buffer.save()
    fresh = [(buffer.range(f.start, f.end), f.message) for f in checker.check(buffer.text, format="markdown")]
    assert fresh
    await buffer.until(lambda diagnostics: [(d.range, d.message) for d in diagnostics] == fresh)


async def test_an_edit_in_a_long_document_keeps_the_other_underlines(editor, note):
    buffer = editor.open(note, f"We recieve guests.\n\n{LONG}The middle is here.\n\n{LONG}Come tommorow.\n")
    await buffer.shows("recieve", "tommorow")
    buffer.replace("is here.", "is\ndefinately here.")
    assert buffer.underlined(await buffer.first()) == ["recieve", "definately", "tommorow"]


@pytest.mark.parametrize(
    "region", ["```\n\nA line.\n\n```\n", "<!-- corrigo: disable -->\n\nA line.\n"], ids=["code", "disabled"]
)
async def test_no_underline_flashes_where_nothing_is_checked(editor, note, region):
    buffer = editor.open(note, f"Come tommorow.\n\n{LONG}{region}")
    await buffer.shows("tommorow")
    buffer.replace("A line.", "We recieve guests.")
    assert buffer.underlined(await buffer.first()) == ["tommorow"]


async def test_a_long_document_fills_in_from_the_edit(editor, note):
    buffer = editor.open(note, "")
    await buffer.shows()
    middle = "".join(f"Train {number} leaves at noon.\n\n" for number in range(300))
    # No other test has this first sentence, since a cached one would show at once.
    buffer.edit(0, 0, f"We recieve travellers at the station.\n\n{middle}Come tommorow.\n")
    await buffer.shows("recieve", "tommorow")
    assert ["tommorow"] in map(buffer.underlined, buffer.published())


async def test_work_on_an_outdated_version_is_dropped(editor, note):
    buffer = editor.open(note, "".join(f"Bus {number} leaves tommorow.\n\n" for number in range(3000)))
    await buffer.first()
    buffer.edit(0, len(buffer.text), "We recieve guests.\n")
    await buffer.shows("recieve")
    ours = [p for p in editor.publications if p.uri == buffer.uri]
    assert max(len(p.diagnostics) for p in ours) < 3000
    assert [p.version for p in ours] == sorted(p.version for p in ours)


async def test_the_word_being_typed_is_not_underlined(editor, note):
    buffer = editor.open(note, "We recieve guests. Come ")
    buffer.type("tommorow")
    assert "tommorow" not in buffer.underlined(await buffer.first())
    buffer.type(" ")
    assert buffer.underlined(await buffer.first()) == ["recieve", "tommorow"]


async def test_the_last_word_is_underlined_after_a_pause(editor, note):
    buffer = editor.open(note, "# Come ")
    buffer.type("tommorow")
    await buffer.shows("tommorow")


async def test_an_unfinished_sentence_is_not_nagged(editor, note):
    buffer = editor.open(note, "We recieve guests. The fee ")
    buffer.type("(ten euros ")
    assert buffer.underlined(await buffer.first()) == ["recieve"]
    buffer.type("is due today.")
    await buffer.shows("recieve", "(")


@pytest.mark.parametrize(
    ("uri", "language"),
    [
        ("untitled:Untitled-1", "plaintext"),
        ("vscode-scm:git/scm0/input?rootUri=x", "scminput"),
        ("x:/a.md", "?"),
    ],
)
async def test_documents_that_are_not_files(editor, uri, language):
    await editor.open(uri, "Fix the the parser", language).until(len)


async def test_an_unknown_format_is_left_alone(editor, tmp_path):
    assert not await editor.open(tmp_path / "data.csv", "tommorow,recieve", "csv").first()


async def test_a_bad_document_leaves_the_others_working(editor, note):
    assert not await editor.open("untitled:huge", "a" * (MAX_CHARACTERS + 1)).first()
    await editor.told("limit")
    await editor.open("untitled:odd", "\ud800 \0 We recieve guests.").until(len)
    await editor.open(note, "Come tommorow.").shows("tommorow")


async def test_diagnostics_are_pulled_or_pushed_but_never_both(editor, tmp_path, note):
    assert editor.server.diagnostic_provider is None
    async with start(tmp_path, pulls=True) as puller:
        assert puller.server.diagnostic_provider
        buffer, client = puller.open(note, "We recieve guests."), puller.client

        def pull(previous=None):
            params = types.DocumentDiagnosticParams(buffer.id, previous_result_id=previous)
            return client.text_document_diagnostic_async(params)

        buffer.replace("guests", "guests tommorow")
        report = await pull()
        assert buffer.underlined(report.items) == ["recieve", "tommorow"]
        assert (await pull(report.result_id)).kind == "unchanged"
        await buffer.choose("recieve", "your dictionary")
        await eventually(lambda: client.diagnostic_refresh_count)
        assert buffer.underlined((await pull(report.result_id)).items) == ["tommorow"]
        buffer.close()
        assert not (await pull()).items
        assert not puller.publications
