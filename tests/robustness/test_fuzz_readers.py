"""No reader crashes or points outside the text, whatever it reads and whatever fix it has to place."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrigo import apply_fixes, formats
from corrigo.errors import InputError
from corrigo.formats.names import CODE_FORMATS
from corrigo.prose import OPAQUE, Run
from tests.formats.support import document, finding, proposed
from tests.robustness.fragments import ANYWHERE, OWN

# What is underlined, and what takes its place.
EDITS = [
    (r"\w+|\W{1,2}", ""),
    (r"\w+|\W{1,2}", "a, b"),
    (r".", "'"),
    (r".", r"\g<0>s"),
    (r"(\S+) (\S+)", r"\2 \1"),
    (r"(.)..(.)", r"\1\2"),
    (r"\S+", rf"the {OPAQUE} & \g<0>"),
]


def soups(format):
    return st.lists(st.sampled_from(OWN[format]) | st.sampled_from(ANYWHERE), max_size=30).map("".join)


def assert_within(source, findings):
    assert all(0 <= found.start < found.end <= len(source) for found in findings)
    assert all(one.end <= other.start for one, other in pairwise(findings))
    apply_fixes(source, findings)


def assert_sound(source, format, edit):
    blocks = formats.read(source, format)
    assert [block.start for block in blocks] == sorted(block.start for block in blocks)
    for block in blocks:
        assert block.text == block.text.strip() != ""
        assert 0 <= block.start < block.end <= len(source)
        runs = [Run(*fields) for fields in block.runs]
        assert all(run.start < run.end and run.text for run in runs)
        assert all(one.end <= other.start for one, other in pairwise(runs))

    def propose(_, text):
        return [finding(*match.span(), match.expand(edit[1])) for match in re.finditer(edit[0], text)]

    assert_within(source, proposed(source, format, propose))
    read = document(source, format)
    assert all(0 <= start < end <= len(source) for start, end in read.sentence_spans())
    read.around(len(source) // 2)


@pytest.mark.parametrize("format", formats.FORMATS)
def test_any_input_gives_spans_inside_the_text(format):
    @settings(max_examples=20 if format in CODE_FORMATS else 120)
    @given(source=soups(format), edit=st.sampled_from(EDITS))
    def run(source, edit):
        assert_sound(source, format, edit)

    run()


@given(data=st.data(), format=st.sampled_from(["text", "markdown", "latex"]))
def test_the_detectors_take_any_input(checker, data, format):
    source = data.draw(soups(format))
    assert_within(source, checker.check(source, format=format))


def test_an_unknown_format_is_named():
    with pytest.raises(InputError, match="unknown format 'docx'"):
        formats.read("", "docx")
