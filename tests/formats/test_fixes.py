"""How an edit of the prose is written in the source."""

import pytest

from corrigo import Category
from tests.formats.support import fixed, replacing


@pytest.mark.parametrize(
    ("format", "source", "old", "new", "expected"),
    [
        ("markdown", "It is **vitl** now.", "vitl", "vital", "It is **vital** now."),
        ("markdown", "See the *the* end.", "the the", "the", "See *the* end."),
        ("markdown", "See *the* the end.", "the the", "the", "See *the* end."),
        ("markdown", "See *a the* the end.", "a the", "the", "See *the* the end."),
        ("markdown", "> See the\n> the end.", "the the", "the", "> See the\n> end."),
        ("markdown", "[Now](u) we go.", "Now", "Now,", "[Now](u), we go."),
        ("markdown", "*however* we go.", "however", "However,", "*However*, we go."),
        ("markdown", "Two *cat* sat.", "cat", "cats", "Two *cats* sat."),
        ("markdown", "We saw [cat](u).", "cat", "a cat", "We saw a [cat](u)."),
        ("markdown", "Use `x` then stop.", "@ then", "@, then", "Use `x`, then stop."),
        ("markdown", "Use `x` , then stop.", " ,", ",", "Use `x`, then stop."),
        ("markdown", "Take a star now.", "star", "*", "Take a \\* now."),
        ("python", "# See the\r\n# the end.\r\n", "the the", "the", "# See the\r\n# end.\r\n"),
        ("python", "# Go with out\n# it.\n", "out it", "it out", "# Go with it\n# out.\n"),
        ("rust", "/// It is any\n/// where.\n", "any where", "anywhere", "/// It is anywhere.\n"),
        ("html", "<p>On it&rsquo;s own.", "it's", "its", "<p>On its own."),
        ("html", "<p>A com&shy;itee.", "comitee", "comitteee", "<p>A com&shy;itteee."),
        ("html", "<p>Tom and Ann.", "and", "&", "<p>Tom &amp; Ann."),
        ("latex", "Some 5 percent.", "5 percent", "5%", "Some 5\\%."),
        ("latex", "A caf\\'es door.", "cafés", "café's", "A caf\\'e's door."),
        ("rst", "Teh end\n=======\n", "Teh", "The", "The end\n=======\n"),
        ("text", "It is deﬁnately so.", "definately", "definitely", "It is definitely so."),
    ],
)
def test_a_fix_leaves_the_markup(format, source, old, new, expected):
    assert fixed(source, format, old, new) == expected


@pytest.mark.parametrize(
    ("format", "source", "old", "new"),
    [
        ("markdown", "See *the* [the](u) end.", "the the", "the"),
        ("markdown", "So - it ends.", "So -", "-"),
        ("typst", "It is any // note\nwhere.", "any where", "anywhere"),
        ("rst", "Instal\n======\n", "Instal", "Install"),
        ("rst", "+------+\n| thee |\n+------+\n", "thee", "the"),
        ("c", "/* Use a or b. */", "a or b", "a*/b"),
    ],
)
def test_an_unsafe_fix_is_withheld(format, source, old, new):
    (found,) = replacing(source, format, old, new, "other")
    assert (found.replacements, found.certain) == ((), False)


def test_a_finding_that_would_change_code_is_dropped():
    assert replacing("Use `x` `x` now.", "markdown", "@ @", "@") == []
    assert replacing("A\\,\\emph{b} c.", "latex", "A b", "Ab", category=Category.SPACING) == []


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("text", "It’s late. I dont care.", "It’s late. I don’t care."),
        ("text", "It’s late.\n\nI dont care.", "It’s late.\n\nI don’t care."),
        ("text", "It’s Ann’s.\n\nIt's late. I dont care.", "It’s Ann’s.\n\nIt's late. I don't care."),
        ("text", "He said ‘no’. I dont care.", "He said ‘no’. I don't care."),
        ("html", "It’s <a href='u'>I dont</a> care.", "It’s <a href='u'>I don’t</a> care."),
    ],
)
def test_a_new_apostrophe_is_the_writers_kind(format, source, expected):
    assert fixed(source, format, "dont care", "don't care") == expected


def test_a_finding_in_a_mass_of_data_has_no_fix():
    data = "e\u0301" * 5000
    [found] = replacing(f"See {data} now.", "text", "é" * 5000, "é" * 5000 + ",")
    assert (found.end - found.start, found.replacements) == (len(data), ())
