"""No reader crashes, hangs or points outside the text."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrigo import formats
from corrigo.errors import InputError
from corrigo.formats.names import CODE_FORMATS
from tests.formats.support import document, finding, proposed

READERS = [format for format in formats.FORMATS if format not in CODE_FORMATS] + [
    "python",
    "rust",
    "ruby",
    "c",
]
PIECES = [
    *"*_`$\\{}[]()<>|#%&~-+=:;.,!@/\"' \t\n\r\0\x0c\x85\u2028\ufeff\ud800\u00ad\u0301\ufffcéﬁא🎉",
    *"``` --- === :: .. // /* */ <!-- --> <![ <p> </p> <code> &amp; &#0; \"\"\"".split(),
    *">>> [^1] ]( {/* */} \x1b[31m #emph[ #let #+begin_src |=== +--+".split(),
    *r"\begin{itemize} \end{document} \footnote{ \emph{ \'e \def \item".split(),
    *["word", "Word ", "a-\nb", "\n\n", "\n    ", "- ", "1. ", "> ", ".. note::"],
    "corrigo: disable-next-line",
]  # fmt: skip
soup = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def assert_sound(source, format):
    blocks = formats.read(source, format)
    assert [block.start for block in blocks] == sorted(block.start for block in blocks)
    for block in blocks:
        assert block.text == block.text.strip() != ""
        assert 0 <= block.start < block.end <= len(source)
        assert all(run.start < run.end and run.text for run in block.runs)
        assert all(one.end <= other.start for one, other in pairwise(block.runs))


@pytest.mark.parametrize("format", READERS)
@settings(max_examples=120)
@given(source=soup, replacement=st.sampled_from(["", "x", "a, b", "'"]))
def test_any_input_gives_spans_inside_the_text(format, source, replacement):
    def everything(_, text):
        return [finding(*match.span(), replacement) for match in re.finditer(r"\w+|\W{1,2}", text)]

    assert_sound(source, format)
    findings = proposed(source, format, everything)
    assert all(0 <= found.start < found.end <= len(source) for found in findings)
    assert all(one.end <= other.start for one, other in pairwise(findings))
    document(source, format).around(len(source) // 2)


@pytest.mark.parametrize("format", READERS)
@pytest.mark.parametrize("unit", ["a", "[", "> ", "\\emph{", "#f[", "<b>", "*a _b ", ".,;!", "\ud800\0"])
def test_long_or_deeply_nested_input_is_read(format, unit):
    assert_sound(unit * 5000 + " The end.", format)


def test_an_unknown_format_is_named():
    with pytest.raises(InputError, match="unknown format 'docx'"):
        formats.read("", "docx")
