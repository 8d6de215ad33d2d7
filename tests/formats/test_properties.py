"""For every format: spans lie within prose, and no fix changes the markup."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrigo import apply_fixes, formats
from corrigo.formats.names import CODE_FORMATS
from corrigo.prose import OPAQUE
from tests.formats.samples import documents
from tests.formats.structure import structure
from tests.formats.support import finding, proposed

MARKUP_FORMATS = [format for format in formats.FORMATS if format not in CODE_FORMATS]
WORD = rf"(?<![\w'])[\w'{OPAQUE}]+"
# A pattern in the prose, and what takes its place.
EDITS = [
    (WORD, "india"),
    (WORD, r"\g<0>s"),
    (WORD, r"\g<0>,"),
    (WORD, r"the \g<0>"),
    (WORD, r"\g<0> of"),
    (WORD, r"\g<0> & x"),
    (rf"{WORD} ", ""),
    (rf" {WORD}", ""),
    (rf"({WORD}) ({WORD})", r"\1"),
    (rf"({WORD}) ({WORD})", r"\2 \1"),
    (rf"({WORD}) ({WORD})", r"\1\2"),
    (rf"({WORD}) ({WORD})", r"\1. \2"),
    (rf"({WORD})[,.]", r"\1"),
    (r"it's", "its"),
]


def for_documents(test):
    """The languages share one reader, so each needs fewer examples than a markup does."""

    @pytest.mark.parametrize("format", formats.FORMATS)
    def run(format):
        examples = settings(max_examples=40 if format in (*MARKUP_FORMATS, "python", "rust") else 4)
        examples(given(source=documents(format), data=st.data())(test))(format=format)

    return run


def words(source, format):
    return " ".join(block.text for block in formats.read(source, format))


@for_documents
def test_spans_lie_within_prose(format, source, data):
    def every_word(_, text):
        return (finding(*match.span()) for match in re.finditer(r"[a-z]{5,}(?!\w)", text))

    assert not re.search("qq|zz", words(source, format), re.IGNORECASE)
    underlined = [source[found.start : found.end] for found in proposed(source, format, every_word)]
    for word in ("bravo", "charlie", "foxtrot"):
        assert underlined.count(word) == source.count(word)


@for_documents
def test_line_ends_and_a_bom_change_nothing(format, source, data):
    line_end = data.draw(st.sampled_from(["\r\n", "\r"]))
    saved = "\ufeff" + source.replace("\n", line_end)

    def mended(text):
        findings = proposed(
            text, format, lambda _, t: [finding(*m.span(), m[1]) for m in re.finditer(r"(\w+) \w+", t)]
        )
        return apply_fixes(text, findings)

    assert words(saved, format) == words(source, format)
    assert mended(saved) == "\ufeff" + mended(source).replace("\n", line_end)


@for_documents
def test_fixes_keep_the_structure_and_give_the_intended_prose(format, source, data):
    blocks = formats.read(source, format)
    edits = [
        (index, finding(*match.span(), match.expand(template)))
        for index, block in enumerate(blocks)
        for pattern, template in EDITS
        for match in re.finditer(pattern, block.text)
    ]
    before = structure(source, format)
    for index, edit in data.draw(st.lists(st.sampled_from(edits), min_size=6, max_size=6)) if edits else ():
        findings = proposed(source, format, lambda at, _, index=index, edit=edit: [edit] * (at == index))
        result = apply_fixes(source, findings)
        assert structure(result, format) == before
        if not any(found.replacements for found in findings):
            assert not any(found.certain for found in findings)
        else:
            text = blocks[index].text
            intended = [block.text for block in blocks]
            intended[index] = text[: edit.start] + edit.replacements[0] + text[edit.end :]
            intended = [text for text in intended if re.search(r"[^\W\d]", text)]
            assert words(result, format).split() == " ".join(intended).split()
