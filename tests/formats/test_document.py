"""What completion asks of a document."""

import pytest

from tests.formats.support import document


@pytest.mark.parametrize(
    ("format", "marked", "expected"),
    [
        ("text", "|", ("", "")),
        ("text", "It’s a\r\nfi|ne day", ("It's a fi", "ne day")),
        ("text", "We went to |", ("We went to ", "")),
        ("text", "One.\n\n|\n\nTwo.", ("", "")),
        ("markdown", "> We *went*\n> |", ("We went ", "")),
        ("markdown", "Run `ma|ke` now", None),
        ("markdown", "See [it](ur|l)", None),
        ("markdown", "```\n|\n```", None),
        ("latex", "We \\emp|", None),
        ("latex", "If $a |$ holds", None),
        ("html", "<p cl|>", None),
        ("python", "# Load the |\nx = 1", ("Load the ", "")),
        ("python", "# Load it\nx = va|", None),
        ("python", "# Load it\n|", None),
    ],
)
def test_around(format, marked, expected):
    assert document(marked.replace("|", ""), format).around(marked.index("|")) == expected


def test_word_counts_leave_out_code():
    counts = document("The cat’s `qq` cat, the cat.\n\n```\nzz\n```", "markdown").word_counts()
    assert counts == {"The": 1, "cat's": 1, "cat": 2, "the": 1}


def test_apostrophe_at():
    assert document("It’s here", "text").apostrophe_at(9) == "’"
    assert document("It's here", "text").apostrophe_at(9) == "'"
